// Runs in the test page: rows of one animated avatar, in Babylon and in three.js with three-vrm.
import { VRMUtils } from "@pixiv/three-vrm";
import * as THREE from "three";
import { clone } from "three/examples/jsm/utils/SkeletonUtils.js";
import { loadInThree } from "../support/page/mtoonThree.js";

const url = "/assets/vrm0/Godette.vrm";
const toSun = [0.4, 0.5, -1];
const sky = 0.2;

const placesOf = ({ columns, rows }) =>
  Array.from({ length: columns * rows }, (_, index) => [
    1.1 * ((index % columns) - (columns - 1) / 2),
    1.45 * (Math.floor(index / columns) - (rows - 1) / 2),
    0,
  ]);

/** Every joint sways about its rest pose. */
function swayer(quaternions, multiply, turn) {
  const rests = quaternions.map((quaternion) => quaternion.clone());
  let frame = 0;
  return () => {
    const angle = 0.01 * Math.sin(frame++ / 5);
    turn.set(0, 0, Math.sin(angle), Math.cos(angle));
    quaternions.forEach((quaternion, index) => multiply(rests[index], turn, quaternion));
  };
}

export async function babylonCrowd(stage, input) {
  const { scene, camera } = stage;
  scene.clearColor = new B.Color4(0.5, 0.5, 0.5, 1);
  camera.target = new B.Vector3(0, input.height, 0);
  Object.assign(camera, { alpha: -Math.PI / 2, beta: Math.PI / 2, radius: input.distance });
  stage.sun(toSun, 0.8 * Math.PI);
  const hemisphere = new B.HemisphericLight("sky", B.Vector3.Up(), scene);
  Object.assign(hemisphere, { intensity: sky, groundColor: B.Color3.White() });

  CM.RegisterMToonLoader();
  const container = await B.LoadAssetContainerAsync(url, scene);
  const joints = placesOf(input).flatMap((place) => {
    const { rootNodes, skeletons } = container.instantiateModelsToScene();
    rootNodes[0].position.fromArray(place);
    return skeletons[0].bones.map((bone) => bone.getTransformNode().rotationQuaternion);
  });
  scene.onBeforeAnimationsObservable.add(swayer(joints, (a, b, to) => a.multiplyToRef(b, to), new B.Quaternion()));
}

export async function threeCrowd({ engine, camera: view }, input) {
  const renderer = new THREE.WebGLRenderer({ antialias: false, stencil: true });
  renderer.setSize(engine.getRenderWidth(), engine.getRenderHeight());
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0.5, 0.5, 0.5).convertSRGBToLinear();
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(view.fov), 1, view.minZ, view.maxZ);
  camera.position.set(0, input.height, -input.distance);
  camera.lookAt(0, input.height, 0);
  const sun = new THREE.DirectionalLight(0xffffff, 0.8 * Math.PI);
  sun.position.fromArray(toSun);
  scene.add(sun, new THREE.HemisphereLight(0xffffff, 0xffffff, sky * Math.PI));

  const { scene: avatar } = await loadInThree(url);
  const joints = new Set();
  // These two are what three-vrm's examples advise for speed.
  VRMUtils.removeUnnecessaryVertices(avatar);
  for (const place of placesOf(input)) {
    const copy = clone(avatar);
    copy.traverse((node) => node.isBone && joints.add(node.quaternion));
    VRMUtils.combineSkeletons(copy);
    copy.position.fromArray(place);
    scene.add(copy);
  }
  const sway = swayer([...joints], (a, b, to) => to.multiplyQuaternions(a, b), new THREE.Quaternion());
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  return {
    canvas: renderer.domElement,
    render: () => {
      sway();
      renderer.render(scene, camera);
    },
    finish: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel),
    dispose: () => renderer.dispose(),
  };
}

// Runs in the test page: a file in three.js with three-vrm's materials, to compare ours with.
import { MToonMaterialLoaderPlugin, VRMLoaderPlugin } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

let renderer;

/** @param source a URL, or a glTF as JSON */
export function loadInThree(source) {
  const loader = new GLTFLoader().register((parser) => {
    // Materials only: the fixtures have no humanoid.
    new VRMLoaderPlugin(parser).materialsV0CompatPlugin.beforeRoot();
    return new MToonMaterialLoaderPlugin(parser);
  });
  return typeof source === "string" ? loader.loadAsync(source) : loader.parseAsync(JSON.stringify(source), "");
}

export const loadInBabylon = ({ scene }, source) =>
  B.ImportMeshAsync(typeof source === "string" ? source : `data:${JSON.stringify(source)}`, scene);

/** Brings three-vrm back to the specification where a property can do it. */
function undoDepartures(material, isVrm0) {
  if (!isVrm0) {
    if (material.outlineWidthMode === "screenCoordinates") material.outlineWidthFactor *= 2;
    return;
  }
  material.emissive.fromArray(material.emissive.toArray().map((value) => value ** (1 / 2.2)));
  material.rimLightingMixFactor = 1;
}

/** Directions are in glTF's space, for a model that faces +z. An intensity of 1 shows the base colour. */
const rigs = {
  front: { sun: [0.4, 0.5, 1], sunColor: [1, 1, 1] },
  side: { sun: [-1, 0.3, 0.1], sunColor: [0.8, 0.7, 0.55], sky: [0.15, 0.18, 0.25], ground: [0.15, 0.18, 0.25] },
  back: { sun: [0.5, 0.6, -1], sunColor: [0.3, 0.3, 0.4], lamp: [0.9, 0.5, 0.3] },
  sky: { sun: [1, 1, 0.3], sunColor: [0.1, 0.1, 0.1], sky: [0.7, 0.8, 0.9], ground: [0.2, 0.1, 0.05] },
};

/**
 * Draws a file in both engines under each rig of lights. Materials that are not MToon take the background's colour.
 * @returns { rig: [ours, theirs] }
 */
export async function compareWithThree(stage, { source, turn = 0.3, zoom = 1, height = 0.5, time = 0, facesBack }) {
  CM.RegisterMToonLoader();
  const [ours, theirs] = await Promise.all([loadInBabylon(stage, source), loadInThree(source)]);
  const { scene, camera, engine } = stage;
  const mirror = scene.useRightHandedSystem ? 1 : -1;
  const front = facesBack ? -1 : 1;
  const toThree = (vector) => new THREE.Vector3(mirror * vector.x, vector.y, vector.z);
  const place = ([x, y, z]) => new B.Vector3(mirror * front * x, y, front * z);

  scene.clearColor = new B.Color4(0, 1, 0, 1);
  const backdrop = stage.material([0, 1, 0], { unlit: true, backFaceCulling: false });
  const plugins = [];
  for (const mesh of ours.meshes.filter((each) => each.material && !each.isAnInstance)) {
    const plugin = mesh.material.pluginManager.getPlugin("MToonPlugin");
    if (plugin) plugins.push(Object.assign(plugin, { uvAnimationTime: time }));
    else mesh.material = backdrop;
  }
  const size = stage.frame(ours.meshes[0], { zoom, height, tilt: 0.1 });
  camera.alpha = Math.PI / 2 + mirror * (turn + (facesBack ? Math.PI : 0));
  camera.getViewMatrix(true);
  const sun = stage.sun();
  const lamp = new B.PointLight("lamp", place([-0.6, 0.2, 1.2]).scale(size).add(camera.target), scene);
  lamp.intensity = Math.PI * size ** 2;
  const sky = new B.HemisphericLight("sky", B.Vector3.Up(), scene);

  renderer ??= new THREE.WebGLRenderer();
  renderer.setSize(engine.getRenderWidth(), engine.getRenderHeight());
  const world = new THREE.Scene();
  world.background = new THREE.Color(0, 1, 0);
  const eye = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(camera.fov), 1, camera.minZ, camera.maxZ);
  eye.position.copy(toThree(camera.position));
  eye.lookAt(toThree(camera.target));
  const theirSun = new THREE.DirectionalLight(0, Math.PI);
  const theirLamp = new THREE.PointLight(0, lamp.intensity);
  theirLamp.position.copy(toThree(lamp.position));
  const theirSky = new THREE.HemisphereLight(0, 0, Math.PI);
  world.add(theirs.scene, theirSun, theirLamp, theirSky);
  for (const material of theirs.userData.vrmMToonMaterials) {
    undoDepartures(material, !!theirs.parser.json.extensions?.VRM);
    material.update(time);
  }
  theirs.scene.traverse((node) => {
    if (!node.material || [node.material].flat()[0].isMToonMaterial) return;
    node.material = new THREE.MeshBasicMaterial({ color: 0x00ff00, side: THREE.DoubleSide });
  });

  const pictures = {};
  for (const [name, rig] of Object.entries(rigs)) {
    const colors = [rig.sunColor, rig.lamp, rig.sky, rig.ground].map((color) => color ?? [0, 0, 0]);
    [sun.diffuse, lamp.diffuse, sky.diffuse, sky.groundColor].forEach((color, at) => color.fromArray(colors[at]));
    [theirSun.color, theirLamp.color, theirSky.color, theirSky.groundColor].forEach((color, at) =>
      color.fromArray(colors[at]),
    );
    sun.direction = place(rig.sun).normalize().negate();
    theirSun.position.copy(toThree(place(rig.sun)));
    // three-vrm ignores giEqualizationFactor, which shows only under an uneven sky.
    if (name === "sky") for (const plugin of plugins) plugin.giEqualizationFactor = 0;
    const picture = await stage.capture();
    renderer.render(world, eye);
    pictures[name] = [picture, stage.readCanvas(renderer.domElement)];
  }
  return pictures;
}

// Each test file brings its own copy to a shared page, and three.js would warn of the second.
delete window.__THREE__;

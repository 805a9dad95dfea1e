// Runs in the test page: the same moving avatars in both runtimes, updated and not drawn.
import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

/** One period of the motion, in frames that are a little uneven, as a browser's are. */
const frames = Array.from({ length: 30 }, (_, frame) => (1 + 0.1 * Math.sin(frame * 0.4 * Math.PI)) / 60);
const phases = frames.map((_, frame) => Math.sin((2 * Math.PI * frame) / frames.length));
const swayed = ["spine", "head", "leftUpperArm", "rightUpperLeg"];

const bytesOf = async ({ url }) => (await fetch(url)).arrayBuffer();

/**
 * A subject whose frame is `periods` of the motion for every avatar. Its picture shows where the joints end up.
 * @param avatars each with `pose(phase)`, `update(seconds)` and `places()`
 */
function subjectOf(avatars, { periods }) {
  return {
    render() {
      for (let frame = 0; frame < periods * frames.length; frame++) {
        for (const avatar of avatars) {
          avatar.pose(phases[frame % frames.length]);
          avatar.update(frames[frame % frames.length]);
        }
      }
    },
    finish() {},
    get canvas() {
      const context = new OffscreenCanvas(128, 128).getContext("2d");
      context.fillRect(0, 0, 128, 128);
      context.fillStyle = "white";
      for (const { x, y } of avatars.at(-1).places()) context.fillRect(62 + 60 * x, 122 - 60 * y, 4, 4);
      return context.canvas;
    },
  };
}

export async function threeAvatars(input) {
  const bytes = await bytesOf(input);
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const target = new THREE.Object3D();
  target.position.set(1, 1.5, 0.5);
  const avatars = [];
  const { warn } = console;
  console.warn = () => {};
  while (avatars.length < input.count) {
    const { vrm } = (await loader.parseAsync(bytes, "")).userData;
    // The clean-up that its manual recommends.
    VRMUtils.combineSkeletons(vrm.scene);
    VRMUtils.combineMorphs(vrm);
    vrm.lookAt.target = target;
    const bones = swayed.map((name) => vrm.humanoid.getNormalizedBoneNode(name).quaternion);
    const facing = vrm.meta.metaVersion === "0" ? -1 : 1;
    const nodes = [...Object.values(vrm.humanoid.rawHumanBones), ...(vrm.springBoneManager?.joints ?? [])];
    avatars.push({
      pose(phase) {
        for (const bone of bones) bone.set(0, 0, 0.1 * facing * phase, Math.sqrt(1 - 0.01 * phase * phase));
        vrm.expressionManager.setValue("aa", 0.5 + 0.4 * phase);
      },
      update: (seconds) => vrm.update(seconds),
      places: () => nodes.map(({ node, bone }) => (node ?? bone).getWorldPosition(new THREE.Vector3())),
    });
  }
  console.warn = warn;
  return subjectOf(avatars, input);
}

/** @param readsBounds adds the work that culling would ask for, which three-vrm does not do */
export async function babylonAvatars({ scene }, input, readsBounds) {
  CM.RegisterVrmLoader();
  const bytes = new Uint8Array(await bytesOf(input));
  const container = await B.LoadAssetContainerAsync(bytes, scene, { pluginExtension: ".glb" });
  const target = new B.TransformNode("target", scene);
  target.position.set(1, 1.5, 0.5);
  const turn = new B.Quaternion();
  const avatars = Array.from({ length: input.count }, () => {
    const avatar = CM.VrmAvatar.Get(container.instantiateModelsToScene().rootNodes[0]);
    avatar.autoUpdate = false;
    avatar.lookAt.target = target;
    const meshes = readsBounds ? avatar.root.getChildMeshes() : [];
    const nodes = [...avatar.humanoid.names.map((name) => avatar.bone(name)), ...(avatar.springs?.nodes ?? [])];
    return {
      pose(phase) {
        turn.set(0, 0, 0.1 * phase, Math.sqrt(1 - 0.01 * phase * phase));
        for (const name of swayed) avatar.humanoid.setRotation(name, turn);
        avatar.expressions.set("aa", 0.5 + 0.4 * phase);
      },
      update(seconds) {
        avatar.update(seconds);
        for (const mesh of meshes) mesh.getBoundingInfo();
      },
      places: () => nodes.map((node) => node.computeWorldMatrix(true).getTranslation()),
    };
  });
  return subjectOf(avatars, input);
}

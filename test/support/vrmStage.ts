// Loads avatars without a GPU: ours on NullEngine, and three-vrm's beside them.
import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { afterAll, expect } from "@jest/globals";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy } from "@pixiv/three-vrm-animation";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { RegisterVrmLoader, VrmAvatar } from "../../plugins/vrm/index.js";
import { editGlb } from "./vrmFiles.js";

Logger.LogLevels = Logger.NoneLogLevel;
RegisterVrmLoader();

// A scene that waits for its textures polls for ever, and may still be importing shaders.
afterAll(async () => {
  for (const engine of [...EngineStore.Instances]) engine.dispose();
  await new Promise((resolve) => setTimeout(resolve, 200));
});

export const asGlb = { pluginExtension: ".glb" };

export const closeTo = (numbers, digits = 4) => Array.from(numbers, (number: number) => expect.closeTo(number, digits));

/** Ry · Rx · Rz, in degrees. */
export const turn = (...angles) => Quaternion.FromEulerAngles(...angles.map((angle) => (angle * Math.PI) / 180));

export function emptyScene(isRightHanded = false) {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = isRightHanded;
  return scene;
}

export async function loadAvatar(bytes, scene = emptyScene()) {
  const { meshes } = await ImportMeshAsync(bytes, scene, asGlb);
  return Object.assign(VrmAvatar.Get(meshes[0]), { autoUpdate: false });
}

/** Where a node is, in the file's right-handed axes. */
export function placeOf(node) {
  const { x, y, z } = node.computeWorldMatrix(true).getTranslation();
  return [node.getScene().useRightHandedSystem ? x : -x, y, z];
}

/** Node decodes no images. */
export const withoutImages = (bytes) =>
  editGlb(bytes, (json) => {
    const isMap = (name) => /Texture$|^textureProperties$/.test(name);
    const strip = (part) => JSON.parse(JSON.stringify(part ?? []), (name, value) => (isMap(name) ? undefined : value));
    Object.assign(json, { materials: strip(json.materials), images: [], textures: [] });
    const { VRM } = json.extensions;
    if (VRM) VRM.materialProperties = strip(VRM.materialProperties);
  });

/** @returns the `vrm` or the `clip`, and the file's nodes by index */
export async function loadWithThree(bytes) {
  const loader = new GLTFLoader()
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser));
  // Some files give their extended colliders no version, and three-vrm then ignores them or fails.
  bytes = editGlb(bytes, (json) => {
    json.extensionsRequired = [];
    for (const collider of json.extensions.VRMC_springBone?.colliders ?? []) {
      Object.assign(collider.extensions?.VRMC_springBone_extended_collider ?? {}, { specVersion: "1.0" });
    }
  });
  // three.js checks the buffer's class, and Jest has its own.
  const buffer = new ArrayBuffer(bytes.length);
  new Uint8Array(buffer).set(bytes);
  const { userData, parser } = await loader.parseAsync(buffer, "");
  const { vrm, vrmAnimations } = userData;
  if (vrm?.lookAt) vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: "gaze proxy" }));
  return { vrm, clip: vrmAnimations?.[0], nodes: await parser.getDependencies("node") };
}

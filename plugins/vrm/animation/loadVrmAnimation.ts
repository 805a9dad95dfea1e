// VRMC_vrm_animation 1.0: https://github.com/vrm-c/vrm-specification
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { IGLTF } from "@babylonjs/loaders/glTF/2.0/index.js";
import { sceneFor } from "../../../src/arguments.js";
import { CharacterMaterialError, describeValue } from "../../../src/errors.js";
import { isIndex, PropertyReader, type Json } from "../../../src/gltf/propertyReader.js";
import { localMatrixOf } from "../../../src/motion/rig.js";
import { choice } from "../../../src/parameters/parameter.js";
import { groupOf } from "../expressionNames.js";
import { boneEntriesOf, expressionEntriesOf } from "../file/readVrm1.js";
import { isRole, type VrmBoneName } from "../roles.js";
import { findKeys, normalize, rotationIn } from "./normalize.js";
import { mapKeys, type VrmAnimation } from "./vrmAnimation.js";

const owner = "LoadVrmAnimationAsync";
const extensionName = "VRMC_vrm_animation";

/** Leaves Babylon only the first animation and the bare nodes, each named by its index. */
function strip(gltf: IGLTF): void {
  const nodes = (gltf.nodes ?? []).map(({ children, matrix, translation, rotation, scale }, index) => {
    return { name: String(index), index, children, matrix, translation, rotation, scale };
  });
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const animations = gltf.extensions?.[extensionName] ? gltf.animations?.slice(0, 1) : undefined;
  for (const animation of animations ?? []) {
    animation.channels = animation.channels.filter(({ target }) => ["rotation", "translation"].includes(target.path));
  }
  const scenes = [{ nodes: [...nodes.keys()].filter((index) => !children.has(index)) }];
  const extensionsRequired = gltf.extensionsRequired?.filter((name) => !name.startsWith("VRM"));
  Object.assign(gltf, {
    nodes,
    scenes,
    scene: 0,
    animations,
    extensionsRequired,
    extensions: {},
    materials: undefined,
  });
}

function readClip(name: string, file: PropertyReader, container: AssetContainer): VrmAnimation {
  const group = container.animationGroups.at(0);
  if (!file.has(extensionName) || !group?.targetedAnimations.length) {
    const remedy = "Pass a .vrma file. For a Mixamo file, pass its AnimationGroup to avatar.retarget.";
    throw new CharacterMaterialError(owner, `"${name}" holds no VRM animation. ${remedy}`);
  }
  const extension = file.child(extensionName);
  extension.value("specVersion", choice("1.0", "1.0-draft"));
  const byIndex = new Map(container.transformNodes.map((node) => [node.name, node]));
  const nodeOf = (entry: PropertyReader) =>
    isIndex(entry.json.node, byIndex.size)
      ? byIndex.get(String(entry.json.node))!
      : entry.fail("node", `the index of one of ${byIndex.size} nodes`);

  const nodes = new Map<VrmBoneName, TransformNode>();
  for (const [role, bone] of boneEntriesOf(extension)) if (isRole(role)) nodes.set(role, nodeOf(bone));
  // Below the loader's root, which mirrors the model for a left-handed scene.
  const restOf = (node?: TransformNode): Matrix =>
    node?.parent ? localMatrixOf(node).multiply(restOf(node.parent as TransformNode)) : Matrix.Identity();
  const hips = nodes.get("hips");
  const height = restOf(hips).getTranslation().y;
  const clip = normalize(name, group, {
    nodes,
    restOf: (role) => ({
      own: rotationIn(restOf(nodes.get(role))),
      parent: rotationIn(restOf(nodes.get(role)!.parent as TransformNode)),
    }),
    toNormal: Matrix.Identity(),
    fromHipsParent: restOf(hips?.parent as TransformNode).multiply(Matrix.Scaling(1 / height, 1 / height, 1 / height)),
  });
  if (clip.hips && !(height > 1e-3)) {
    throw new CharacterMaterialError(
      owner,
      `the hips of "${name}" rest on the floor. Export it from a standing T-pose.`,
    );
  }

  for (const [expression, entry] of expressionEntriesOf(extension)) {
    const keys = findKeys(group, nodeOf(entry), "position");
    // Gaze has a track of its own.
    if (keys && groupOf(expression) !== groupOf("lookUp")) {
      clip.expressions.set(
        expression,
        mapKeys(keys, ({ x }: Vector3) => x),
      );
    }
  }
  const lookAt = extension.child("lookAt");
  clip.gaze = lookAt.has("node") ? findKeys(group, nodeOf(lookAt), "rotation") : undefined;
  return clip;
}

/**
 * Reads the first animation of a `.vrma` file. Nothing is added to the scene.
 * @param source an address, a file that the user picked, or the file's bytes
 */
export async function LoadVrmAnimationAsync(
  source: string | File | ArrayBuffer | ArrayBufferView,
  scene?: Scene | null,
): Promise<VrmAnimation> {
  const data = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  const path = typeof data === "string" ? data : ArrayBuffer.isView(data) ? "" : data?.name;
  if (typeof path !== "string") {
    throw new CharacterMaterialError(owner, `needs an address, a File or bytes, not ${describeValue(source)}.`);
  }
  const fileName = (!/^(data|blob):/.test(path) && /([^/?#]*)([?#].*)?$/.exec(path)?.[1]) || "animation";
  const name = fileName.replace(/\.\w+$/, "");

  let extensions: Json = {};
  const onParsed = ({ json }: { json: object }) => {
    extensions = (json as IGLTF).extensions ?? {};
    strip(json as IGLTF);
  };
  const container = await LoadAssetContainerAsync(data, sceneFor(owner, scene), {
    name: fileName,
    pluginExtension: /\.gltf$/i.test(fileName) ? ".gltf" : ".glb",
    // 0 is GLTFLoaderAnimationStartMode.NONE.
    pluginOptions: { gltf: { onParsed, animationStartMode: 0 } },
  }).catch((error: Error) => {
    const remedy = "Check that it is a .vrma file, and that RegisterVrmLoader was called.";
    throw new CharacterMaterialError(owner, `cannot read "${fileName}": ${error.message.slice(-200)}. ${remedy}`);
  });
  try {
    return readClip(name, new PropertyReader({ owner, name: `"${fileName}"`, textureCount: 0 }, extensions), container);
  } finally {
    container.dispose();
  }
}

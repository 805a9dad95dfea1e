import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { addSceneSaver } from "../../src/babylon/sceneSaver.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { parseCollider, serializeCollider, type FullCollider, type SavedCollider } from "../../src/motion/collider.js";
import { nodeFinder, nodeSaver, type NodeReference } from "../../src/motion/nodeReferences.js";
import type { RigNode } from "../../src/motion/rig.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { HairMotion, HairMotionOptions } from "./hairMotion.js";
import { guideOptions, motionName, motionSettings } from "./parameters.js";

interface SavedScene {
  hairMotions?: {
    format: number;
    mesh: NodeReference;
    parameters: Record<string, unknown>;
    colliders: SavedCollider<NodeReference | null>[];
  }[];
}

/** Guides are found again on loading, so only settings and colliders are saved. @returns a function that ends this */
export function saveWithScene({ mesh, parameters, guideOptions, colliders }: HairMotion): () => void {
  const scene = mesh.getScene();
  return addSceneSaver(scene, (saved: SavedScene) => {
    const save = nodeSaver(scene);
    const referenceOf = (node: RigNode) => save(node, mesh);
    const reference = referenceOf(mesh);
    if (!reference) return;
    (saved.hairMotions ??= []).push({
      format: formatVersion,
      mesh: reference,
      parameters: { ...parameters.serialize(), ...guideOptions.serialize() },
      colliders: colliders.map((collider) => serializeCollider(collider as FullCollider, referenceOf)),
    });
  });
}

export function parseMotions(
  saved: SavedScene,
  container: AssetContainer,
  create: (mesh: Mesh, options: HairMotionOptions) => HairMotion,
): void {
  if (!saved.hairMotions) return;
  const find = nodeFinder(container);
  const nodeOf = (reference: NodeReference | null) => (reference ? find(reference) : undefined);
  for (const motion of saved.hairMotions) {
    readSaved(motionName, motion.format, () => {
      // Only some meshes of the file may have been saved or asked for.
      const mesh = nodeOf(motion.mesh) as Mesh | undefined;
      if (!mesh) return;
      const colliders = motion.colliders
        .filter(({ node, tailNode }) => nodeOf(node) && nodeOf(tailNode))
        .map((collider) => parseCollider(collider, (reference) => nodeOf(reference)!));
      const options = new ParameterSet(motionName, { ...motionSettings, ...guideOptions });
      options.parse(motion.parameters, container.scene, "");
      create(mesh, { ...options.values, colliders });
    });
  }
}

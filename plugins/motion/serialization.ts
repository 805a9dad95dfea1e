import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { parseCollider, serializeCollider, type FullCollider, type SavedCollider } from "../../src/motion/collider.js";
import { nodeFinder, nodeSaver, type NodeReference } from "../../src/motion/nodeReferences.js";
import { driverOf, type RigNode } from "../../src/motion/rig.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { addSceneSaver } from "../../src/babylon/sceneSaver.js";
import { springsName, type Joint } from "./joints.js";
import { springParameters } from "./parameters.js";
import type { SpringBones } from "./springBones.js";

type Reference = NodeReference | null;
type Json = Record<string, unknown>;

interface SavedJoint extends Record<"tail" | "rest" | "down", number[]> {
  node: Reference;
  center: Reference;
  chainLength: number;
  settings: Json;
  colliders: number[];
}

interface SavedScene {
  springBones?: {
    format: number;
    root: Reference;
    parameters: Json;
    colliders: SavedCollider<Reference>[];
    joints: SavedJoint[];
  }[];
}

const only = <T extends object>(values: T, given: object) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in given));

/** The same joints on other nodes. */
export function copyJoints(joints: readonly Joint[], nodeOf: (node: RigNode) => RigNode): Joint[] {
  const copies = new Map<FullCollider, FullCollider>();
  for (const collider of new Set(joints.flatMap((joint) => joint.colliders))) {
    copies.set(collider, { ...collider, node: nodeOf(collider.node), tailNode: nodeOf(collider.tailNode) });
  }
  return joints.map((joint) => ({
    ...joint,
    node: nodeOf(joint.node),
    rest: joint.rest.clone(),
    center: joint.center && nodeOf(joint.center),
    colliders: joint.colliders.map((collider) => copies.get(collider)!),
  }));
}

function serializeSprings(scene: Scene, all: Iterable<SpringBones>, saved: SavedScene): void {
  const save = nodeSaver(scene);
  for (const { root, joints, parameters, isSaved } of all) {
    const referenceOf = (node: RigNode) => save(node, root);
    if (!isSaved || !referenceOf(root)) continue;
    // What hangs on a node that is not saved is left out with it.
    const kept = joints.filter(({ node }) => referenceOf(node));
    const colliders = [...new Set(kept.flatMap((joint) => joint.colliders))].filter(
      ({ node, tailNode }) => referenceOf(node) && referenceOf(tailNode),
    );
    (saved.springBones ??= []).push({
      format: formatVersion,
      root: referenceOf(root),
      parameters: parameters.serialize(),
      colliders: colliders.map((collider) => serializeCollider(collider, referenceOf)),
      joints: kept.map((joint) => ({
        node: referenceOf(joint.node),
        center: joint.center && referenceOf(joint.center),
        tail: joint.tail.asArray(),
        rest: joint.rest.asArray(),
        down: joint.down.asArray(),
        chainLength: joint.chainLength,
        settings: only(new ParameterSet(springsName, springParameters, joint.settings).serialize(), joint.settings),
        colliders: joint.colliders.map((collider) => colliders.indexOf(collider)).filter((index) => index >= 0),
      })),
    });
  }
}

const saving = /* @__PURE__ */ new WeakMap<Scene, Set<SpringBones>>();

/** @returns a function that ends this */
export function saveWithScene(springs: SpringBones): () => void {
  const scene = springs.root.getScene();
  const all = saving.get(scene) ?? new Set();
  if (!saving.has(scene)) addSceneSaver(scene, (saved) => serializeSprings(scene, all, saved));
  saving.set(scene, all.add(springs));
  return () => all.delete(springs);
}

export function parseSprings(
  saved: SavedScene,
  container: AssetContainer,
  create: (root: RigNode, joints: Joint[]) => SpringBones,
): void {
  if (!saved.springBones) return;
  const find = nodeFinder(container);
  const nodeOf = (reference: Reference) => {
    const node = reference && find(reference);
    if (node) return driverOf(node);
    throw new CharacterMaterialError(springsName, `the saved scene lacks the node "${reference?.[1]}". Save it again.`);
  };
  for (const { format, root, parameters, ...parts } of saved.springBones) {
    readSaved(springsName, format, () => {
      // Only some meshes of the file may have been asked for.
      if (!root || !find(root)) return;
      const colliders = parts.colliders.map((collider) => parseCollider(collider, nodeOf));
      const joints = parts.joints.map((joint) => {
        const settings = new ParameterSet(springsName, springParameters);
        settings.parse(joint.settings, container.scene, "");
        return {
          node: nodeOf(joint.node),
          center: joint.center && nodeOf(joint.center),
          tail: Vector3.FromArray(joint.tail),
          rest: Quaternion.FromArray(joint.rest),
          down: Vector3.FromArray(joint.down),
          chainLength: joint.chainLength,
          settings: only(settings.values, joint.settings),
          colliders: joint.colliders.map((index) => colliders[index]),
        };
      });
      create(nodeOf(root), joints).parameters.parse(parameters, container.scene, "");
    });
  }
}

// Nodes and bones as one hierarchy.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

/** What has a position, a rotation and a scaling of its own. */
export type RigNode = TransformNode | Bone;

export const isBone = (node: Node): node is Bone => "getSkeleton" in node;

export const isRigNode = (value: unknown): value is RigNode =>
  typeof value === "object" && !!value && "getScene" in value && "scaling" in value;

/** A bone that is linked to a node, as those of a glTF file are, only copies that node. */
export const driverOf = <T extends Node>(node: T): T | TransformNode =>
  (isBone(node) && node.getTransformNode()) || node;

/** The node whose space `node` lies in. For a skeleton's top bone that is its mesh, by preference one within `root`. */
export function spaceOf(node: Node, root: Node): Node | null {
  if (node.parent) return driverOf(node.parent);
  if (!isBone(node)) return null;
  const wears = (mesh: Node) => (mesh as AbstractMesh).skeleton === node.getSkeleton();
  return [root, ...root.getChildMeshes(), ...root.getScene().meshes].find(wears) ?? null;
}

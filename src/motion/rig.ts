// Nodes and bones as one hierarchy.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3, type Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { rotationOf } from "./frames.js";

/** What has a position, a rotation and a scaling of its own. */
export type RigNode = TransformNode | Bone;

export const isBone = (node: Node): node is Bone => "getSkeleton" in node;

export const isRigNode = (value: unknown): value is RigNode =>
  typeof value === "object" && !!value && "getScene" in value && "scaling" in value;

/** A bone that is linked to a node, as those of a glTF file are, only copies that node. */
export const driverOf = <T extends Node>(node: T): T | TransformNode =>
  (isBone(node) && node.getTransformNode()) || node;

export const childrenOf = (node: RigNode): RigNode[] =>
  isBone(node) ? node.children : node.getChildren().filter(isRigNode);

/** A mesh that has the bone's skeleton, by preference one within `root`. */
export function wearerOf(bone: Bone, root: Node): AbstractMesh | null {
  const meshes = [root as AbstractMesh, ...root.getChildMeshes(), ...root.getScene().meshes];
  return meshes.find((mesh) => mesh.skeleton === bone.getSkeleton()) ?? null;
}

/** The node whose space `node` lies in. For a skeleton's top bone that is its mesh. */
export function spaceOf(node: Node, root: Node): Node | null {
  return node.parent ? driverOf(node.parent) : isBone(node) ? wearerOf(node, root) : null;
}

export const localMatrixOf = (node: RigNode): Matrix => Matrix.Compose(node.scaling, rotationOf(node), node.position);

/** Where `node` lies in the space of `ancestor`, or null if it is not below that. */
export function offsetOf(node: RigNode, ancestor: RigNode, root: Node): Vector3 | null {
  let offset = Vector3.Zero();
  for (let at: Node | null = node; at !== ancestor; at = spaceOf(at, root)) {
    if (!isRigNode(at)) return null;
    offset = Vector3.TransformCoordinates(offset, localMatrixOf(at));
  }
  return offset;
}

/** Sets a local rotation, and keeps the form that it has: Euler angles stay Euler angles. */
export function setRotation(node: RigNode, rotation: Quaternion): void {
  const own = node.rotationQuaternion;
  // Assigning tells Babylon that its cached matrices are stale.
  if (own) node.rotationQuaternion = own.copyFrom(rotation);
  else node.rotation = rotation.toEulerAnglesToRef(node.rotation);
}

import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "../errors.js";
import { choice, flag, float, optional, vector3, type Values } from "../parameters/parameter.js";
import { ParameterSet } from "../parameters/parameterSet.js";
import { isRigNode, type RigNode } from "./rig.js";

/** A shape that hair and spring bones stay out of. Its lengths are in the space of its node, and scale with it. */
export interface Collider {
  /** What carries the shape. */
  node: TransformNode | Bone;
  /** By default a capsule if there is a `tail` or `tailNode`, a plane if there is a `normal`, and else a sphere. */
  shape?: "sphere" | "capsule" | "plane";
  /** A sphere's centre, a capsule's first end, or a point of a plane. By default the node's origin. */
  offset?: Vector3;
  /** Of a sphere or capsule. */
  radius?: number;
  /** A capsule's second end, in the space of `tailNode`. */
  tail?: Vector3;
  /** What carries a capsule's second end. By default `node`. */
  tailNode?: TransformNode | Bone;
  /** A capsule's radius at its second end. By default `radius`. */
  tailRadius?: number | null;
  /** Keeps points inside a sphere or capsule instead. */
  inside?: boolean;
  /** Points to the free side of a plane. By default +z. */
  normal?: Vector3;
}

const length = /* @__PURE__ */ float(0, [0, 1], [0, Infinity]);
const shapeTable = {
  shape: /* @__PURE__ */ choice("sphere", "capsule", "plane"),
  offset: /* @__PURE__ */ vector3(),
  radius: length,
  tail: /* @__PURE__ */ vector3(),
  tailRadius: /* @__PURE__ */ optional(length),
  inside: /* @__PURE__ */ flag(false),
  normal: /* @__PURE__ */ vector3(0, 0, 1),
};

/** A collider with every default filled in. */
export type FullCollider = Readonly<Values<typeof shapeTable> & { node: RigNode; tailNode: RigNode }>;

/** @param name of the option that holds the node */
export function checkRigNode(owner: string, name: string, node: unknown, scene?: Scene): asserts node is RigNode {
  if (!isRigNode(node)) {
    throw new CharacterMaterialError(owner, `${name} must be a TransformNode or Bone, not ${describeValue(node)}.`);
  }
  if (node.getScene() === scene && !node.isDisposed()) return;
  throw new CharacterMaterialError(owner, `${name} "${node.name}" is disposed or in another scene. Pass a live node.`);
}

/** Checks a user's colliders, and copies them with their defaults. */
export function readColliders(owner: string, colliders: readonly Collider[], scene: Scene): FullCollider[] {
  if (!Array.isArray(colliders)) {
    throw new CharacterMaterialError(owner, `colliders must be an array, not ${describeValue(colliders)}.`);
  }
  return colliders.map((collider: Collider | null, index) => {
    const name = `colliders[${index}]`;
    const { node, tailNode = node, ...options } = collider ?? ({} as Partial<Collider>);
    checkRigNode(owner, `${name}.node`, node, scene);
    checkRigNode(owner, `${name}.tailNode`, tailNode, scene);
    options.shape ??= options.tail || tailNode !== node ? "capsule" : options.normal ? "plane" : "sphere";
    const shape = new ParameterSet(`${owner}: ${name}`, shapeTable, options).copy() as Values<typeof shapeTable>;
    if (shape.shape === "plane" ? !shape.normal.length() : options.radius === undefined) {
      const missing = shape.shape === "plane" ? "a normal that is not zero" : "a radius";
      throw new CharacterMaterialError(owner, `${name} is a ${shape.shape}, and needs ${missing}.`);
    }
    return { ...shape, node, tailNode };
  });
}

/** A collider as JSON, with each node as a `Reference`. */
export type SavedCollider<Reference> = { node: Reference; tailNode: Reference; shape: Record<string, unknown> };

export function serializeCollider<Reference>(
  { node, tailNode, ...shape }: FullCollider,
  referenceOf: (node: RigNode) => Reference,
): SavedCollider<Reference> {
  const saved = new ParameterSet("Collider", shapeTable, shape).serialize();
  return { node: referenceOf(node), tailNode: referenceOf(tailNode), shape: saved };
}

export function parseCollider<Reference>(
  saved: SavedCollider<Reference>,
  nodeOf: (reference: Reference) => RigNode,
): FullCollider {
  const node = nodeOf(saved.node);
  const shape = new ParameterSet("Collider", shapeTable);
  shape.parse(saved.shape, node.getScene(), "");
  return { ...shape.values, node, tailNode: nodeOf(saved.tailNode) };
}

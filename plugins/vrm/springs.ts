import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { offsetOf } from "../../src/motion/rig.js";
import { SpringBones, type Collider, type SpringChain } from "../motion/index.js";
import type { Joint } from "./description.js";
import type { Model } from "./model.js";

/** In metres: how far the last bone of a 0.x chain reaches. */
const leafLength = 0.07;

/** The model must be at rest. @returns null if nothing swings */
export function createSprings({ root, nodes, description }: Model): SpringBones | null {
  const colliders = description.colliders.map(
    ({ node: index, offset, tail, normal, ...shape }): Collider | undefined => {
      const node = nodes[index];
      const vectors = {
        offset: Vector3.FromArray(offset),
        tail: Vector3.FromArray(tail),
        normal: Vector3.FromArray(normal),
      };
      return node && { node, ...shape, ...vectors };
    },
  );
  function tailOf(node: TransformNode, { next }: Joint): Vector3 | null {
    if (next === null) return node.position.normalizeToNew().scale(leafLength);
    return nodes[next] ? offsetOf(nodes[next], node, root) : null;
  }
  // The file's world is right-handed. Babylon mirrors it in x for a left-handed scene.
  const mirror = new Vector3(root.getScene().useRightHandedSystem ? 1 : -1, 1, 1);

  const chains = description.joints.flatMap((joint): SpringChain | [] => {
    const node = nodes[joint.node];
    const tail = node && tailOf(node, joint);
    if (!tail?.lengthSquared()) return [];
    const { stiffness, dragForce, gravityPower, hitRadius } = joint;
    const gravityDir = Vector3.FromArray(joint.gravityDir).multiply(mirror);
    return {
      joints: [{ node: node!, tail, stiffness, dragForce, gravityPower, hitRadius, gravityDir }],
      center: nodes[joint.center ?? -1],
      colliders: joint.colliders.flatMap((index) => colliders[index] ?? []),
    };
  });
  if (!chains.length) return null;
  // Avatars are tuned to the specification's algorithm as it stands.
  const springs = new SpringBones(root, { chains, droop: 0, collisionPasses: 1 });
  // The avatar updates its springs, and makes them again when it is copied or loaded.
  return Object.assign(springs, { autoUpdate: false, isSaved: false });
}

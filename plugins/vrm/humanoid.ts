import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { rotationOf } from "../../src/motion/frames.js";
import { localMatrixOf, setRotation } from "../../src/motion/rig.js";
import { avatarName } from "./description.js";
import type { Model } from "./model.js";
import { isRole, parentRoles, type VrmBoneName } from "./roles.js";

/** Normalised rotations by bone, and the place of the hips. It fits any avatar. */
export type VrmPose = { [Name in VrmBoneName]?: Quaternion } & {
  /** In the axes of the rotations, and in heights of the hips at rest. */
  hipsPosition?: Vector3;
};

/** A bone's local rotation is `before` · N · `after`, where N is its normalised one. */
export interface HumanBone {
  readonly node: TransformNode;
  readonly before: Quaternion;
  readonly after: Quaternion;
}

const scratch = /* @__PURE__ */ new Quaternion();

/**
 * An avatar's bones by their roles. A normalised rotation means the same on every avatar, of either version and in either
 * handedness: it is relative to the T-pose, in right-handed axes where x is the avatar's left, y up and z its front.
 */
export class VrmHumanoid {
  /** @internal */
  readonly bones = new Map<VrmBoneName, HumanBone>();
  /** @internal From a `hipsPosition` to the space of the hips' parent. */
  readonly toHipsParent: Matrix;
  private readonly restHips: Vector3;

  /** @internal The model must be at rest. */
  constructor({ root, nodes, description }: Model) {
    // An avatar of 0.x faces -z, which a half turn above all its nodes makes up for.
    const turn = new Quaternion(0, +(description.specVersion === "0.x"), 0, +(description.specVersion === "1.0"));
    const pathTo = (node: TransformNode): TransformNode[] =>
      node === root ? [] : [...pathTo(node.parent as TransformNode), node];
    for (const role of parentRoles.keys()) {
      const node = nodes[description.bones[role] ?? -1];
      if (!node) continue;
      const after = pathTo(node).reduce((above, each) => above.multiply(rotationOf(each)).normalize(), turn);
      this.bones.set(role, { node, before: rotationOf(node).multiply(after.conjugate()).normalize(), after });
    }

    const hips = this.bones.get("hips")!.node;
    const fromParent = pathTo(hips.parent as TransformNode).reduce(
      (above, each) => localMatrixOf(each).multiply(above),
      turn.toRotationMatrix(new Matrix()),
    );
    this.restHips = hips.position.clone();
    const height = Vector3.TransformCoordinates(hips.position, fromParent).y || 1;
    this.toHipsParent = Matrix.Scaling(height, height, height).multiply(fromParent.invert());
  }

  /** The roles that this avatar has bones for, parents first. */
  get names(): VrmBoneName[] {
    return [...this.bones.keys()];
  }

  /** A bone's normalised rotation. That of a bone which the avatar lacks is none. */
  getRotation(name: VrmBoneName, result = new Quaternion()): Quaternion {
    const bone = this.find(name);
    if (!bone) return result.set(0, 0, 0, 1);
    bone.before.conjugateToRef(result).multiplyInPlace(rotationOf(bone.node));
    return result.multiplyInPlace(bone.after.conjugateToRef(scratch));
  }

  /** Turns a bone to a normalised rotation, if the avatar has that bone. */
  setRotation(name: VrmBoneName, rotation: Quaternion): void {
    const bone = this.find(name);
    if (!Number.isFinite(rotation?.x + rotation?.y + rotation?.z + rotation?.w)) {
      throw new CharacterMaterialError(avatarName, `${name} needs a Quaternion, not ${describeValue(rotation)}.`);
    }
    if (bone) setRotation(bone.node, bone.before.multiplyToRef(rotation, scratch).multiplyInPlace(bone.after));
  }

  getPose(): VrmPose {
    const { position } = this.bones.get("hips")!.node;
    const pose: VrmPose = { hipsPosition: Vector3.TransformCoordinates(position, Matrix.Invert(this.toHipsParent)) };
    for (const name of this.bones.keys()) pose[name] = this.getRotation(name);
    return pose;
  }

  /** Bones that the pose leaves out stay as they are. */
  setPose({ hipsPosition, ...rotations }: VrmPose): void {
    for (const name in rotations) this.find(name as VrmBoneName);
    for (const [name, rotation] of Object.entries(rotations))
      if (rotation) this.setRotation(name as VrmBoneName, rotation);
    if (hipsPosition)
      this.bones.get("hips")!.node.position = Vector3.TransformCoordinates(hipsPosition, this.toHipsParent);
  }

  /** Returns to the T-pose. */
  resetPose(): void {
    for (const name of this.bones.keys()) this.setRotation(name, Quaternion.Identity());
    this.bones.get("hips")!.node.position = this.restHips.clone();
  }

  /** @internal */
  find(name: VrmBoneName): HumanBone | undefined {
    const bone = this.bones.get(name);
    if (bone || isRole(name)) return bone;
    const problem = `${describeValue(name)} is no bone of VRM. Use a name such as "hips", "head" or "leftUpperArm".`;
    throw new CharacterMaterialError(avatarName, problem);
  }
}

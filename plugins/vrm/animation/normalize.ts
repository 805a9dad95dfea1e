// From the tracks of a rig to rotations that fit any avatar.
import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { RigNode } from "../../../src/motion/rig.js";
import { isEye, type VrmBoneName } from "../roles.js";
import { mapKeys, VrmAnimation, type Keys } from "./vrmAnimation.js";

/** A rig in its T-pose, in a space of its own. */
export interface SourceRig {
  readonly nodes: ReadonlyMap<VrmBoneName, RigNode>;
  /** The rotation in that space of a role's node, and that of the node's parent. */
  restOf(role: VrmBoneName): { own: Quaternion; parent: Quaternion };
  /** Turns, and perhaps mirrors, that space into the axes of normalised rotations. */
  readonly toNormal: Matrix;
  /** From the space of the hips' parent to a pose's `hipsPosition`. */
  readonly fromHipsParent: Matrix;
}

export function rotationIn(matrix: Matrix): Quaternion {
  const rotation = new Quaternion();
  matrix.decompose(undefined, rotation);
  return rotation.normalize();
}

/** The keys of a track's rotation or position, in whichever form the track holds them. */
function keysOf(track: Animation, part: "rotation" | "position"): Keys | undefined {
  const keys = track.getKeys();
  const convert = <T>(map: (value: T) => unknown) =>
    keys.map(({ frame, value }) => ({ frame, value: map(value as T) }));
  if (!keys.length) return undefined;
  if (keys[0].value instanceof Matrix) {
    return convert((matrix: Matrix) => (part === "rotation" ? rotationIn(matrix) : matrix.getTranslation()));
  }
  if (track.targetProperty === (part === "rotation" ? "rotationQuaternion" : "position")) return keys;
  const isEuler = part === "rotation" && track.targetProperty === "rotation";
  return isEuler ? convert((angles: Vector3) => Quaternion.FromEulerVector(angles)) : undefined;
}

export function findKeys(group: AnimationGroup, target: unknown, part: "rotation" | "position"): Keys | undefined {
  const tracks = group.targetedAnimations.filter((targeted) => targeted.target === target);
  return tracks.map(({ animation }) => keysOf(animation, part)).find(Boolean);
}

/** Takes the rotations of the bones and the position of the hips. VRM allows a clip to move nothing else of a body. */
export function normalize(name: string, group: AnimationGroup, rig: SourceRig): VrmAnimation {
  const clip = new VrmAnimation(name, group.targetedAnimations[0].animation.framePerSecond, [group.from, group.to]);
  // The axis of a rotation is mirrored the other way round from a point.
  const handedness = Math.sign(rig.toNormal.determinant());
  for (const [role, node] of rig.nodes) {
    const keys = findKeys(group, node, "rotation");
    if (!keys || isEye(role)) continue;
    const { own, parent } = rig.restOf(role);
    const toNormal = (local: Quaternion) => {
      const { x, y, z, w } = parent.multiply(local).multiply(own.conjugate());
      const axis = Vector3.TransformNormal(new Vector3(x, y, z), rig.toNormal).scale(handedness);
      return new Quaternion(axis.x, axis.y, axis.z, w);
    };
    clip.rotations.set(role, mapKeys(keys, toNormal));
  }
  const hips = findKeys(group, rig.nodes.get("hips"), "position");
  clip.hips = hips && transformKeys(hips, rig.fromHipsParent);
  return clip;
}

export const transformKeys = (keys: Keys, matrix: Matrix): Keys =>
  mapKeys(
    keys,
    (point: Vector3) => Vector3.TransformCoordinates(point, matrix),
    (slope: Vector3) => Vector3.TransformNormal(slope, matrix),
  );

import "@babylonjs/core/Animations/animatable.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { CharacterMaterialError, describeValue } from "../../../src/errors.js";
import { flag } from "../../../src/parameters/parameter.js";
import { ParameterSet } from "../../../src/parameters/parameterSet.js";
import type { VrmAvatar } from "../avatar.js";
import { avatarName } from "../description.js";
import { isEye, parentRoles, type VrmBoneName } from "../roles.js";
import { readMixamo } from "./mixamo.js";
import { transformKeys } from "./normalize.js";
import { createTrack, mapKeys, VrmAnimation, type Keys } from "./vrmAnimation.js";

export interface RetargetOptions {
  /**
   * Whether the turn of a bone that the avatar lacks, such as `upperChest`, goes to the bones below it. It does for a
   * Mixamo clip. For a `.vrma` it is dropped by default, as in three-vrm, so that both show the same poses.
   */
  mergesMissingBones?: boolean;
}

/** One track that turns as all of these do together, the outermost first. */
function multiplyTracks(tracks: Keys[]): Keys {
  if (tracks.length === 1) return tracks[0];
  const curves = tracks.map((keys) => createTrack("rotationQuaternion", 1, keys));
  const frames = [...new Set(tracks.flat().map(({ frame }) => frame))].sort((a, b) => a - b);
  const at = (frame: number) =>
    curves.reduce((product, curve) => product.multiply(curve.evaluate(frame) as Quaternion), Quaternion.Identity());
  return frames.map((frame) => ({ frame, value: at(frame) }));
}

export function retarget(avatar: VrmAvatar, source: unknown, options?: RetargetOptions): AnimationGroup {
  const isGroup = source instanceof AnimationGroup;
  if (!isGroup && !(source instanceof VrmAnimation)) {
    const needs = "an awaited clip from LoadVrmAnimationAsync, or the AnimationGroup of a Mixamo rig";
    throw new CharacterMaterialError(avatarName, `retarget needs ${needs}, not ${describeValue(source)}.`);
  }
  const { mergesMissingBones } = new ParameterSet(avatarName, { mergesMissingBones: flag(isGroup) }, options).values;
  const clip = isGroup ? readMixamo(source) : source;
  const { humanoid, expressions, lookAt, root } = avatar;

  const group = new AnimationGroup(clip.name, root.getScene());
  const add = (target: object, property: string, keys: Keys) =>
    group.addTargetedAnimation(createTrack(property, clip.framesASecond, keys), target);
  const missingAbove = (role: VrmBoneName): VrmBoneName[] => {
    const parent = parentRoles.get(role);
    return parent && !humanoid.bones.has(parent) ? [...missingAbove(parent), parent] : [];
  };
  for (const [role, { node, before, after }] of humanoid.bones) {
    const roles = [...(mergesMissingBones ? missingAbove(role) : []), role];
    const tracks = roles.map((each) => clip.rotations.get(each)).filter((keys) => !!keys);
    if (!tracks.length || isEye(role)) continue;
    const toLocal = (rotation: Quaternion) => before.multiply(rotation).multiplyInPlace(after);
    add(node, "rotationQuaternion", mapKeys(multiplyTracks(tracks), toLocal));
  }
  if (clip.hips) add(avatar.bone("hips")!, "position", transformKeys(clip.hips, humanoid.toHipsParent));
  for (const [name, keys] of clip.expressions) {
    const input = expressions.inputs.get(name);
    if (input) add(input, "weight", keys);
  }
  if (clip.gaze) add(lookAt, "rotationQuaternion", clip.gaze);

  // Tracks of different lengths would each loop on their own.
  group.normalize(...clip.range);
  [group.from, group.to] = clip.range;
  return group;
}

import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { VrmAvatar, VrmBoneName } from "../plugins/vrm/index.js";

// The page runs this file, and also appends its text to the code for an avatar.

/** Turns about x, y and z, in radians, for standing at ease. `phase` goes round once a loop. */
function idlePose(phase: number): Partial<Record<VrmBoneName, [number, number, number]>> {
  const [breath, sway] = [Math.sin(2 * phase), Math.sin(phase)];
  const drop = 1.25 - 0.015 * breath;
  return {
    spine: [0.01 * breath, 0.03 * sway, 0.015 * sway],
    chest: [-0.025 * breath, 0, 0],
    head: [0.02 * breath, -0.06 * Math.sin(phase + 1), -0.03 * sway],
    leftUpperArm: [0, 0, -drop],
    rightUpperArm: [0, 0, drop],
    leftLowerArm: [0, -0.25, 0],
    rightLowerArm: [0, 0.25, 0],
  };
}

/** A loop of eight seconds in which an avatar stands, breathes and sways. */
export function createIdle(avatar: VrmAvatar): AnimationGroup {
  const [frames, framesASecond] = [64, 8];
  const group = new AnimationGroup("Idle", avatar.root.getScene());
  for (const name of Object.keys(idlePose(0)) as VrmBoneName[]) {
    const bone = avatar.bone(name);
    if (!bone) continue;
    const track = new Animation(name, "rotationQuaternion", framesASecond, Animation.ANIMATIONTYPE_QUATERNION);
    const keys = Array.from({ length: frames + 1 }, (_, frame) => {
      const angles = idlePose((2 * Math.PI * frame) / frames)[name]!;
      avatar.humanoid.setRotation(name, Quaternion.FromEulerAngles(...angles));
      return { frame, value: bone.rotationQuaternion!.clone() };
    });
    track.setKeys(keys);
    group.addTargetedAnimation(track, bone);
  }
  avatar.humanoid.resetPose();
  return group;
}

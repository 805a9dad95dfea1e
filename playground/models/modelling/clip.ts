import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Rotation, type Rig, type Triple } from "./rig.js";

/** A moment of an animation, relative to the bind pose. */
export interface Pose<Channel extends string = never> {
  /** The displacement of the first bone. */
  shift: Triple;
  /** Angles by bone name. A bone left out keeps its bind pose. */
  angles: Readonly<Record<string, Triple>>;
  /** Whatever else moves with the bones, such as morph influences. */
  channels: Readonly<Record<Channel, number>>;
}

/** A looping animation, as a function of a phase in [0, 1). */
export interface Clip<Channel extends string = never> {
  name: string;
  seconds: number;
  poseAt: (phase: number) => Pose<Channel>;
}

/** A numeric property that follows one of a pose's channels. */
export interface ChannelBinding<Channel extends string> {
  channel: Channel;
  target: object;
  property: string;
}

const FramesPerSecond = 30;

/** Samples a clip into a stopped, looping group. Every bone is keyed, so no clip inherits part of another's pose. */
export function BakeClip<Channel extends string>(
  { name, seconds, poseAt }: Clip<Channel>,
  rig: Rig,
  bindings: readonly ChannelBinding<Channel>[] = [],
): AnimationGroup {
  const frameCount = Math.round(seconds * FramesPerSecond);
  const poses = Array.from({ length: frameCount + 1 }, (_, frame) => poseAt((frame % frameCount) / frameCount));
  const group = new AnimationGroup(name, rig.skeleton.getScene());
  const addTrack = (target: object, property: string, type: number, read: (pose: Pose<Channel>) => unknown) => {
    const animation = new Animation(`${name}.${property}`, property, FramesPerSecond, type);
    animation.setKeys(poses.map((pose, frame) => ({ frame, value: read(pose) })));
    group.addTargetedAnimation(animation, target);
  };

  for (const bone of rig.skeleton.bones) {
    const rest = Quaternion.FromRotationMatrix(bone.getRestMatrix());
    addTrack(bone, "rotationQuaternion", Animation.ANIMATIONTYPE_QUATERNION, ({ angles }) =>
      bone.name in angles ? rest.multiply(Rotation(angles[bone.name])) : rest,
    );
  }
  const [root] = rig.skeleton.bones;
  const origin = root.getRestMatrix().getTranslation();
  addTrack(root, "position", Animation.ANIMATIONTYPE_VECTOR3, ({ shift }) => origin.add(new Vector3(...shift)));
  for (const { channel, target, property } of bindings) {
    addTrack(target, property, Animation.ANIMATIONTYPE_FLOAT, ({ channels }) => channels[channel]);
  }
  group.loopAnimation = true;
  return group;
}

import { Animation } from "@babylonjs/core/Animations/animation.js";
import type { IAnimationKey } from "@babylonjs/core/Animations/animationKey.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { VrmBoneName } from "../roles.js";

export type Keys = readonly IAnimationKey[];

/** A clip that fits any avatar, through `avatar.retarget`. It belongs to no scene, and needs no disposing. */
export class VrmAnimation {
  /** @internal Normalised rotations. */
  readonly rotations = new Map<VrmBoneName, Keys>();
  /** @internal As a pose's `hipsPosition`. */
  hips?: Keys;
  /** @internal */
  readonly expressions = new Map<string, Keys>();
  /** @internal */
  gaze?: Keys;

  /** @internal */
  constructor(
    readonly name: string,
    /** @internal */
    readonly framesASecond: number,
    /** @internal The first and last frame. */
    readonly range: readonly [number, number],
  ) {}

  /** In seconds. */
  get duration(): number {
    return (this.range[1] - this.range[0]) / this.framesASecond;
  }
}

/** @param mapTangent for the slopes of cubic keys, which a linear map takes as it does values */
export function mapKeys<From, To>(keys: Keys, map: (value: From) => To, mapTangent = map): IAnimationKey[] {
  return keys.map(({ frame, value, inTangent, outTangent, interpolation }) => ({
    frame,
    interpolation,
    value: map(value as From),
    inTangent: inTangent === undefined ? undefined : mapTangent(inTangent as From),
    outTangent: outTangent === undefined ? undefined : mapTangent(outTangent as From),
  }));
}

export function createTrack(property: string, framesASecond: number, keys: Keys): Animation {
  const value: unknown = keys[0].value;
  const type =
    typeof value === "number"
      ? Animation.ANIMATIONTYPE_FLOAT
      : value instanceof Quaternion
        ? Animation.ANIMATIONTYPE_QUATERNION
        : Animation.ANIMATIONTYPE_VECTOR3;
  const track = new Animation(property, property, framesASecond, type);
  track.setKeys([...keys]);
  return track;
}

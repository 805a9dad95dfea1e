import type { Clip, Pose } from "../modelling/clip.js";
import { Bump, Ease, Radians, Tau } from "../modelling/curves.js";
import { MirrorAngles, type Triple } from "../modelling/rig.js";
import { LegBoneLength } from "./joints.js";

/** What the clips drive besides bones. `gaze` is the eye texture's offset. */
export type FaceChannel = "blink" | "smile" | "gaze";

type Angles = Record<string, Triple>;

/** Poses both sides. `pose` describes a left side; `side` is 1 for the left, and -1 when it is to be mirrored. */
function BothSides(pose: (side: number) => Angles): Angles {
  return Object.fromEntries([
    ...Object.entries(pose(1)).map(([bone, angles]) => [`${bone}.L`, angles] as const),
    ...Object.entries(pose(-1)).map(([bone, angles]) => [`${bone}.R`, MirrorAngles(angles)] as const),
  ]);
}

/** A sine wave with a whole number of cycles in a clip, delayed by `lag` cycles. */
function Sine(phase: number, cycles: number, lag = 0): number {
  return Math.sin(Tau * (phase * cycles - lag));
}

/** Bends a leg so that its ankle is displaced, relative to the hip, outwards, upwards and forwards. */
function Leg([out, up, forward]: Triple, toeUp: number, toeOut: number): Angles {
  const drop = 2 * LegBoneLength - up;
  const bend = Math.acos(Math.min(1, Math.hypot(out, drop, forward) / (2 * LegBoneLength))) / Radians(1);
  const swing = Math.atan2(forward, drop) / Radians(1);
  const splay = Math.atan2(out, drop) / Radians(1);
  return {
    thigh: [swing + bend, 0, splay],
    shin: [-2 * bend, 0, 0],
    foot: [bend - swing + toeUp, -toeOut, -splay],
  };
}

/** Legs that keep the feet planted while the body moves by `shift`. */
function Stance([x, y]: Triple, side: number): Angles {
  return Leg([0.022 - side * x, -y, 0], 0, 12);
}

function RelaxedArm(swing: number, spread: number): Angles {
  return {
    upperArm: [swing, -12, spread - 7],
    forearm: [16 + swing * 0.5, 0, 0],
    hand: [0, -15, 14],
    fingers: [0, 0, -20],
    fingertips: [0, 0, -24],
  };
}

/** Follow-through: each link of the hair and cape repeats the body's sway a little later than the one above. */
function Trailing(sway: (lag: number) => number, bounce: (lag: number) => number, wind: number): Angles {
  const angles = BothSides((side) => ({
    sidelock: [2 * bounce(0.15) - wind * 0.3, 0, 3 * side * sway(0.15)],
    tail1: [-wind * 0.5, 0, 3 * side * sway(0.1) + 2 * bounce(0.1)],
    tail2: [2 * bounce(0.3) - wind * 0.5, 0, 5 * side * sway(0.22) + 3 * bounce(0.22)],
    tail3: [3 * bounce(0.45), 0, 8 * side * sway(0.36) + 5 * bounce(0.36)],
  }));
  angles.cowlick = [7 * bounce(0.2), 0, 9 * sway(0.25)];
  for (const link of [1, 2, 3]) {
    angles[`cape${link}`] = [-wind - link * (1 + 1.3 * bounce(0.14 * link)), 0, 2.2 * sway(0.13 * link)];
  }
  return angles;
}

function Blink(phase: number, at: number, seconds: number): number {
  return Math.min(1, 1.4 * Bump(at * seconds, 0.14, phase * seconds));
}

function Idle(phase: number): Pose<FaceChannel> {
  const sway = (lag = 0) => Sine(phase, 2, lag);
  const breath = (lag = 0) => Sine(phase, 3, lag);
  const lookAt = (time: number) =>
    Ease(0.2, 0.28, time) - Ease(0.4, 0.5, time) - Ease(0.58, 0.66, time) + Ease(0.78, 0.88, time);
  const look = lookAt(phase);
  const shift: Triple = [0.012 * sway(), -0.0025 + 0.0012 * breath(), 0];
  return {
    shift,
    angles: {
      hips: [0, 3 * look, 3 * sway()],
      spine: [1.5 + breath(), 2 * look, -1.5 * sway(0.05)],
      chest: [1.5 * breath(0.1), 3 * look, -2 * sway(0.1)],
      neck: [-1.5 - breath(0.15), 6 * look, 0],
      head: [-1.5 * breath(0.25), 12 * look, 3.5 * sway(0.2)],
      ...BothSides((side) => ({ ...Stance(shift, side), ...RelaxedArm(3 * side * sway(0.2), 2 * breath(0.2)) })),
      ...Trailing(sway, breath, 1),
    },
    channels: {
      blink: Blink(phase, 0.14, 8) + Blink(phase, 0.46, 8) + Blink(phase, 0.83, 8),
      smile: 0.6 * Bump(0.7, 0.16, phase),
      // The eyes lead the head.
      gaze: 0.07 * lookAt(phase + 0.03),
    },
  };
}

function Wave(phase: number): Pose<FaceChannel> {
  const sway = (lag = 0) => Sine(phase, 2, lag);
  const flap = (lag = 0) => Sine(phase, 4, lag);
  const shift: Triple = [0.012 + 0.005 * sway(), -0.004 + 0.002 * flap(), 0];
  const raisedArm: Angles = {
    upperArm: [18, -78, 46 + 4 * flap()],
    forearm: [46 + 17 * flap(0.08), -8, 0],
    hand: [12 * flap(0.2), 0, 0],
  };
  return {
    shift,
    angles: {
      hips: [0, 0, 3],
      spine: [1, 0, -4 + sway(0.05)],
      chest: [flap(0.1), 1, -4 + sway(0.1)],
      head: [-1, 3, -1 + 2.5 * sway(0.2)],
      ...BothSides((side) => ({ ...Stance(shift, side), ...(side < 0 ? raisedArm : RelaxedArm(-4, 12 + 2 * sway())) })),
      ...Trailing(sway, flap, 2),
    },
    channels: { blink: Blink(phase, 0.7, 2.8), smile: 1, gaze: 0 },
  };
}

function Walk(phase: number): Pose<FaceChannel> {
  const stride = (lag = 0) => Sine(phase, 1, lag);
  const bounce = (lag = 0) => Sine(phase, 2, lag + 0.375);
  const shift: Triple = [0.008 * stride(0.25), -0.007 + 0.006 * bounce(), 0];
  const limbs = (side: number): Angles => {
    const reach = side * stride();
    const lift = Math.max(0, side * stride(-0.2)) ** 2;
    const toeUp = 18 * reach - 16 * lift;
    // A tilted foot stands on its heel or toe, which raises the ankle.
    const roll = Math.sin(Radians(toeUp)) * (toeUp > 0 ? 0.04 : -0.095);
    return {
      ...Leg([-side * shift[0], 0.028 * lift + roll - shift[1], 0.115 * reach], toeUp, 4),
      ...RelaxedArm(4 - 22 * side * stride(0.04), 0),
    };
  };
  return {
    shift,
    angles: {
      hips: [0, 6 * stride(), 2.5 * stride(0.25)],
      spine: [-2, -5 * stride(), -1.5 * stride(0.25)],
      chest: [bounce(0.1), -7 * stride(), -1.5 * stride(0.3)],
      head: [2 + 1.5 * bounce(0.2), 5 * stride(), 2 * stride(0.4)],
      ...BothSides(limbs),
      ...Trailing(stride, bounce, 6),
    },
    channels: { blink: 0, smile: 0, gaze: 0 },
  };
}

/** The character's animations. The walk stays in place. */
export const Clips: readonly Clip<FaceChannel>[] = [
  { name: "idle", seconds: 8, poseAt: Idle },
  { name: "wave", seconds: 2.8, poseAt: Wave },
  { name: "walk", seconds: 1, poseAt: Walk },
];

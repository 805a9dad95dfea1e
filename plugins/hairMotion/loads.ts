import { frameSize } from "../../src/motion/frames.js";
import type { Anchors } from "./anchors.js";
import type { Hair } from "./guides/readHair.js";
import type { MotionSettings } from "./parameters.js";
import { stepSeconds } from "./solver.js";

/** In radians a second. Two waves of gusts, which never line up: about one in two seconds, and a flutter. */
const [slowGusts, quickGusts] = [2.9, 7.7];
/** In radians a metre. Locks on opposite sides of a head are about a third of a wave apart. */
const gustWavenumber = 11;

/** What acts on the hair in a step: the anchors' movement, the change of gravity, and the wind. */
export class Loads {
  /** The anchors' frames in this step and the two before. */
  readonly frames: Float64Array;
  private readonly previous: Float64Array;
  private readonly oldest: Float64Array;
  /** For each anchor, a frame that turns a rest position into the change of its speed, in world units a step. */
  readonly loads: Float64Array;
  private steps = 0;
  private hasSpeed = false;

  /** @param winds receives the wind's push on each guide */
  constructor(
    private readonly anchors: Anchors,
    private readonly hair: Hair,
    private readonly winds: Float64Array,
  ) {
    [this.frames, this.previous, this.oldest, this.loads] = [0, 1, 2, 3].map(
      () => new Float64Array(anchors.count * frameSize),
    );
  }

  /** Starts from a pose. Whatever speed the next step shows is taken to have been there before. */
  restart(nodes: Float64Array): void {
    this.anchors.place(nodes, this.frames);
    this.previous.set(this.frames);
    this.hasSpeed = false;
  }

  advance(nodes: Float64Array): void {
    this.oldest.set(this.previous);
    this.previous.set(this.frames);
    this.anchors.place(nodes, this.frames);
    this.steps++;
  }

  /** @param scale starts with a metre in world units */
  compute(settings: MotionSettings, scale: Float64Array): void {
    const { frames, previous, oldest, loads } = this;
    const { gravity, inertia } = settings;
    const { down } = this.hair;
    const drag = -Math.expm1(-settings.drag * stepSeconds);
    for (let at = 0; at < frames.length; at++) {
      const speed = frames[at] - previous[at];
      const acceleration = this.hasSpeed ? speed - (previous[at] - oldest[at]) : 0;
      loads[at] = -inertia * (acceleration + drag * speed);
    }
    this.hasSpeed = true;
    const fall = scale[0] * stepSeconds ** 2;
    for (let at = 0; at < frames.length; at += frameSize) {
      const x = down.x * frames[at] + down.y * frames[at + 3] + down.z * frames[at + 6];
      const y = down.x * frames[at + 1] + down.y * frames[at + 4] + down.z * frames[at + 7];
      const z = down.x * frames[at + 2] + down.y * frames[at + 5] + down.z * frames[at + 8];
      const groomed = gravity.length() / (Math.sqrt(x * x + y * y + z * z) || 1);
      loads[at + 9] += fall * (gravity.x - groomed * x);
      loads[at + 10] += fall * (gravity.y - groomed * y);
      loads[at + 11] += fall * (gravity.z - groomed * z);
    }
    this.blow(settings, scale);
  }

  private blow({ wind, gustiness, drag, unitsPerMetre }: MotionSettings, scale: Float64Array): void {
    const { winds } = this;
    if (!wind.lengthSquared()) return void winds.fill(0);
    const { count, pointCount, positions } = this.hair.guides;
    const push = -Math.expm1(-drag * stepSeconds) * stepSeconds * scale[0];
    const wavenumber = gustWavenumber / (unitsPerMetre ?? this.hair.metre);
    const time = this.steps * stepSeconds;
    for (let guide = 0; guide < count; guide++) {
      const tip = 3 * ((guide + 1) * pointCount - 1);
      const phase = wavenumber * (positions[tip] + positions[tip + 1] + positions[tip + 2]);
      const gust = 0.6 * Math.sin(slowGusts * time + 0.5 * phase) + 0.4 * Math.sin(quickGusts * time + 2 * phase);
      const strength = push * (1 + gustiness * gust);
      winds[3 * guide] = strength * wind.x;
      winds[3 * guide + 1] = strength * wind.y;
      winds[3 * guide + 2] = strength * wind.z;
    }
  }
}

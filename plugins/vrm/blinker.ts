import type { Scene } from "@babylonjs/core/scene.js";
import { randomAt } from "../../src/random.js";

/** In seconds. People blink every few seconds, and the lid closes about twice as fast as it opens. */
const [closing, closed, opening] = [0.06, 0.04, 0.12];
const [shortestPause, longestPause] = [1.5, 5.5];

const counts = /* @__PURE__ */ new WeakMap<Scene, number>();

/** When an avatar's eyes close by themselves: at other times for each avatar of a scene, but at the same in every run. */
export class Blinker {
  /** Since the start of the next blink, so negative during a pause. */
  private time: number;
  /** The next random number's index. */
  private next: number;

  constructor(scene: Scene) {
    counts.set(scene, (counts.get(scene) ?? 0) + 1);
    this.next = counts.get(scene)! << 16;
    this.time = -this.nextPause();
  }

  /** @returns how far the eyes are closed */
  advance(seconds: number): number {
    const length = closing + closed + opening;
    // However long a frame is, it needs to skip only a few blinks.
    for (this.time += Math.min(seconds, 2 * longestPause); this.time > length;) this.time -= length + this.nextPause();
    if (this.time <= 0) return 0;
    const share = Math.min(this.time / closing, 1, (length - this.time) / opening);
    return share * share * (3 - 2 * share);
  }

  private nextPause(): number {
    return shortestPause + (longestPause - shortestPause) * randomAt(this.next++);
  }
}

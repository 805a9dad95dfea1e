import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { Vector4, type Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Character } from "../character.js";

/** Ink that is measured in pixels reaches beyond the bounds of even the smallest character. */
const slackPixels = 16;

const clip = /* @__PURE__ */ new Vector4();

/** The rectangle of the view that holds some characters, so that a small one costs few pixels. */
export class ScreenArea {
  /** The diagonal of the character that looks largest, and its distance. */
  size = 0;
  distance = 1;
  /** From −1 to 1. */
  private left = 0;
  private right = 0;
  private bottom = 0;
  private top = 0;

  clear(): void {
    this.left = this.bottom = 1;
    this.right = this.top = -1;
    this.size = 0;
    this.distance = 1;
  }

  add({ bounds, slack }: Character, viewProjection: Matrix): void {
    const { centerWorld: center, extendSizeWorld: half } = bounds.boundingBox;
    const size = 2 * half.length();
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      const x = center.x + (corner & 1 ? 1 : -1) * (half.x + slack * size);
      const y = center.y + (corner & 2 ? 1 : -1) * (half.y + slack * size);
      const z = center.z + (corner & 4 ? 1 : -1) * (half.z + slack * size);
      Vector4.TransformCoordinatesFromFloatsToRef(x, y, z, viewProjection, clip);
      distance += clip.w / 8;
      // A box that reaches behind the eye can cover any part of the view.
      const isBehind = clip.w <= 0;
      this.left = Math.min(this.left, isBehind ? -1 : clip.x / clip.w);
      this.right = Math.max(this.right, isBehind ? 1 : clip.x / clip.w);
      this.bottom = Math.min(this.bottom, isBehind ? -1 : clip.y / clip.w);
      this.top = Math.max(this.top, isBehind ? 1 : clip.y / clip.w);
    }
    if (distance <= 0 || size / distance < this.size / this.distance) return;
    this.size = size;
    this.distance = distance;
  }

  /** Sends the lower corner and the size, from 0 to 1, with a margin in pixels of a view of this width and height. */
  bind(effect: Effect, uniform: string, margin: number, width: number, height: number): void {
    const left = Math.max((this.left + 1) / 2 - (margin + slackPixels) / width, 0);
    const right = Math.min((this.right + 1) / 2 + (margin + slackPixels) / width, 1);
    const bottom = Math.max((this.bottom + 1) / 2 - (margin + slackPixels) / height, 0);
    const top = Math.min((this.top + 1) / 2 + (margin + slackPixels) / height, 1);
    effect.setFloat4(uniform, left, bottom, Math.max(right - left, 0), Math.max(top - bottom, 0));
  }
}

// Paints the strands that cards show.
import type { Random } from "../../../src/random.js";

/** From the inner layer to the outer: strands in a tile, and how opaque the mat beneath them is. */
export const layers = [
  { strands: 260, mat: 1 },
  { strands: 100, mat: 0 },
  { strands: 32, mat: 0 },
];
export const tilesPerLayer = 2;
export const tileCount = 6;

/** RGBA bytes, with roots at v = 0. The last three are grey. */
export type Atlas = Record<"albedo" | "shift" | "occlusion" | "rootToTip", Uint8Array>;

export function paintAtlas(size: number, random: Random): Atlas {
  // Alpha, then shade, shift, occlusion and root to tip, each times alpha.
  const channels = 5;
  const sums = new Float32Array(channels * size * size);
  const tile = size / tileCount;
  const values = Float32Array.of(1, 0, 0, 0, 0);
  const paint = (x: number, y: number, alpha: number) => {
    for (let channel = 0, at = channels * (y * size + x); channel < channels; channel++, at++)
      sums[at] += (values[channel] - sums[at]) * alpha;
  };

  for (let index = 0; index < tileCount; index++) {
    const { strands, mat } = layers[Math.floor(index / tilesPerLayer)];
    const middle = (index + 0.5) * tile;
    for (let y = 0; mat && y < size; y++) {
      const t = y / size;
      values.set([0.85, 0.5, 0.8, t], 1);
      for (let x = Math.ceil(middle - 0.3 * tile); x < middle + 0.3 * tile; x++) {
        paint(x, y, Math.max(Math.min(30 * t - 0.5, 3.5 - 5 * t, 5 - (16.7 * Math.abs(x - middle)) / tile, 1), 0));
      }
    }
    for (let strand = 0; strand < strands; strand++) {
      const root = 0.42 * (random() + random() - 1) + 0.1 * (random() - 0.5);
      // Tips gather into three points.
      const tip = root + 0.55 * (Math.round(4 * root) / 4 - root);
      const [start, end] = [0.04 * random(), 1 - 0.3 * random() ** 2 - 0.3 * Math.abs(root)];
      const [sway, frequency, phase] = [0.03 * random(), 3 + 6 * random(), 7 * random()];
      const radius = tile * (0.006 + 0.006 * random());
      // Later strands lie on top.
      values.set([0.74 + 0.26 * random(), 0.5 + 0.22 * (random() - 0.5), 0.72 + (0.28 * (strand + 1)) / strands], 1);
      for (let y = Math.ceil(start * size); y < end * size; y++) {
        const t = (values[4] = (y / size - start) / (end - start));
        const x =
          middle +
          tile * Math.max(Math.min(root + (tip - root) * t * t + sway * Math.sin(frequency * t + phase), 0.46), -0.46);
        const half = radius * Math.min(3 * (1 - t), 0.3 + 20 * t, 1);
        for (let column = Math.floor(x - half); column < x + half; column++)
          paint(column, y, Math.min(column + 1, x + half) - Math.max(column, x - half));
      }
    }
  }

  const image = (channel: number, empty: (v: number) => number, hasAlpha = false) => {
    const bytes = new Uint8Array(4 * size * size);
    for (let texel = 0; texel < size * size; texel++) {
      const alpha = sums[channels * texel];
      // Empty texels take a typical value, which filtering mixes in.
      const value = alpha > 0.01 ? sums[channels * texel + channel] / alpha : empty(texel / (size * size));
      bytes[4 * texel] = bytes[4 * texel + 1] = bytes[4 * texel + 2] = 255 * value + 0.5;
      bytes[4 * texel + 3] = hasAlpha ? 255 * alpha + 0.5 : 255;
    }
    return bytes;
  };
  return {
    albedo: image(1, () => 0.89, true),
    shift: image(2, () => 0.5),
    occlusion: image(3, () => 0.85),
    rootToTip: image(4, (v) => v),
  };
}

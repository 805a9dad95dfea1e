// Rearranges decoded images into the textures that the shader reads.
import type { Pixels } from "../../../src/textures/readTexture.js";

/** One channel of an image. */
export type Channel = readonly [pixels: Pixels, index: number];

/** One texel, from values between 0 and 1. */
export const constantPixels = ([r, g = r, b = r, a = 1]: number[]): Pixels => ({
  width: 1,
  height: 1,
  data: new Uint8Array(Uint8ClampedArray.of(r * 255, g * 255, b * 255, a * 255)),
});

const blank = (width: number, height: number): Pixels => ({ width, height, data: new Uint8Array(width * height * 4) });

/** For each of `to` texels: the two of `from` texels around its centre, and the second's share of 256. */
function taps(from: number, to: number, stride: number): Int32Array {
  const result = new Int32Array(to * 3);
  for (let index = 0; index < to; index++) {
    const at = Math.max(((index + 0.5) * from) / to - 0.5, 0);
    const first = Math.floor(at);
    result.set([first * stride, Math.min(first + 1, from - 1) * stride, Math.round((at - first) * 256)], index * 3);
  }
  return result;
}

/** Copies a channel, enlarging it bilinearly as the GPU would have. */
function copyChannel([source, channel]: Channel, { width, height, data }: Pixels, slot: number): void {
  const from = source.data;
  if (from.length === data.length || from.length === 4) {
    const step = from.length === 4 ? 0 : 4;
    for (let to = slot, at = channel; to < data.length; to += 4, at += step) data[to] = from[at];
    return;
  }
  const columns = taps(source.width, width, 4);
  const rows = taps(source.height, height, source.width * 4);
  for (let y = 0, to = slot; y < rows.length; y += 3) {
    const [upper, lower, down] = [rows[y] + channel, rows[y + 1] + channel, rows[y + 2]];
    for (let x = 0; x < columns.length; x += 3, to += 4) {
      const left = columns[x];
      const right = columns[x + 1];
      const across = columns[x + 2];
      const above = from[upper + left] * (256 - across) + from[upper + right] * across;
      const below = from[lower + left] * (256 - across) + from[lower + right] * across;
      data[to] = (above * (256 - down) + below * down + 32768) >> 16;
    }
  }
}

/** Joins channels into one image, as wide as the widest and as tall as the tallest. */
export function packChannels(channels: readonly Channel[]): Pixels {
  const [[first]] = channels;
  if (channels.every(([pixels, index], slot) => pixels === first && index === slot)) return first;
  const largest = (side: "width" | "height") => Math.max(...channels.map(([pixels]) => pixels[side]));
  const packed = blank(largest("width"), largest("height"));
  channels.forEach((channel, slot) => copyChannel(channel, packed, slot));
  return packed;
}

/** Cuts square cells, numbered in reading order, out of an image and puts them one below the other. */
function stackCells({ width, data }: Pixels, size: number, cells: number[]): Pixels {
  const stack = blank(size, size * cells.length);
  const columns = width / size;
  cells.forEach((cell, index) => {
    for (let y = 0; y < size; y++) {
      const start = ((Math.floor(cell / columns) * size + y) * width + (cell % columns) * size) * 4;
      stack.data.set(data.subarray(start, start + size * 4), (index * size + y) * size * 4);
    }
  });
  return stack;
}

/** The faces +x, −x, +y, −y, +z and −z of a lying or an upright cross around +z, or null for another shape. */
export function unfoldCross(cross: Pixels): Pixels | null {
  const { width, height } = cross;
  if (width * height === 1) return stackCells(cross, 1, [0, 0, 0, 0, 0, 0]);
  if (width * 3 === height * 4) return stackCells(cross, width / 4, [6, 4, 1, 9, 5, 7]);
  if (width * 4 !== height * 3) return null;
  const size = width / 3;
  const faces = stackCells(cross, size, [5, 3, 1, 7, 4, 10]);
  // An upright cross reaches the back face under the bottom, so that face is turned half round.
  new Uint32Array(faces.data.buffer, 5 * size * size * 4).reverse();
  return faces;
}

/** The slices of a colour table, from a row or a column of n squares of side n, or null for another shape. */
export function unfoldStrip(strip: Pixels): Pixels | null {
  const size = Math.min(strip.width, strip.height);
  if (size < 2 || strip.width * strip.height !== size ** 3) return null;
  return stackCells(strip, size, [...Array(size).keys()]);
}

/** The shares of texels that are clear, partly clear and solid in alpha. */
export function countAlpha({ data }: Pixels): { clear: number; partial: number; solid: number } {
  let clear = 0;
  let solid = 0;
  for (let at = 3; at < data.length; at += 4) {
    // Block compression leaves values a little off the ends.
    if (data[at] < 16) clear++;
    else if (data[at] > 239) solid++;
  }
  const texels = data.length / 4;
  return { clear: clear / texels, partial: (texels - clear - solid) / texels, solid: solid / texels };
}

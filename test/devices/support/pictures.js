// How pictures of two devices are compared.
import { join } from "node:path";
import { Picture } from "../../support/picture.js";
import { output } from "./clearOutput.js";

export const differ = (a, b, tolerance) => a.some((value, channel) => Math.abs(value - b[channel]) > tolerance);

/** How many pixels are not the background, which the corner shows. */
export const countDrawn = (picture) => picture.count((color) => differ(color, picture.at(0, 0), 8));

/** The share of the drawn pixels that differ by more than rounding does. */
export const changedShare = (picture, usual) => picture.differences(usual, 3) / countDrawn(usual);

/** Each pixel as the mean of the 5 × 5 round it, which evens out dithering. */
function blur(picture) {
  const { width, height } = picture;
  const sums = new Float32Array(picture.data.length);
  for (let at = 0; at < width * height; at++) {
    picture.near(at % width, Math.floor(at / width), 2, (color) =>
      color.forEach((value, channel) => (sums[4 * at + channel] += value / 25)),
    );
  }
  return new Picture(width, height, sums);
}

/** Like `changedShare`, for rasterisers that cover, filter and differentiate in their own ways. */
export const unlikeShare = (picture, usual) => blur(picture).differences(blur(usual), 12) / countDrawn(usual);

export const pathOf = (...names) => join(output, ...names.map((name) => name.replace(/\W+/g, "-")));

/** Fails with a sentence, and the path of the pictures side by side. */
export function failWith(problem, pictures, ...names) {
  const path = `${pathOf("failures", names.join(" "))}.png`;
  Picture.grid(pictures).save(path);
  throw new Error(`${problem} See ${path}`);
}

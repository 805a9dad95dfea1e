import type { Pixels } from "../../../src/textures/readTexture.js";

/** Steps in a channel above this are seams between UV islands, not slopes. */
const seam = 96;
/** How many standard errors from zero the correlation must lie. */
const certainty = 4;

/**
 * Estimates where a normal map's green points. Red and green are the slopes of one height field, whose mixed
 * derivatives are equal (Schwarz's theorem): red changes up the image as green does to the right, if green is up.
 * @returns null for a map that is flat, or curved only along its axes
 */
export function estimateGreen({ width, height, data }: Pixels): "up" | "down" | null {
  const row = width * 4;
  let sum = 0;
  let squares = 0;
  // Blocks of 2 × 2 texels that do not overlap, so that their noise is independent.
  for (let y = 0; y + 1 < height; y += 2) {
    for (let at = y * row, end = at + row - 4; at < end; at += 8) {
      const redUp = data[at] + data[at + 4] - data[at + row] - data[at + row + 4];
      const greenRight = data[at + 5] + data[at + row + 5] - data[at + 1] - data[at + row + 1];
      const product = Math.abs(redUp) > seam || Math.abs(greenRight) > seam ? 0 : redUp * greenRight;
      sum += product;
      squares += product * product;
    }
  }
  if (Math.abs(sum) <= certainty * Math.sqrt(squares)) return null;
  return sum > 0 ? "up" : "down";
}

/** A copy with green inverted. Babylon's own switch for that has no effect on meshes with tangents. */
export function invertGreen(pixels: Pixels): Pixels {
  const data = pixels.data.slice();
  for (let at = 1; at < data.length; at += 4) data[at] = 255 - data[at];
  return { ...pixels, data };
}

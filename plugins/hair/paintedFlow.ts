// Reads the way that the strands of a texture run, from its structure tensor (Bigün and Granlund 1987, "Optimal
// Orientation Detection of Linear Symmetry"). An orientation is a vector at twice its angle, so that opposites agree.
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import type { Pixels } from "../../src/textures/readTexture.js";
import type { Card } from "./cards.js";

export interface HairPicture extends Pixels {
  /** The texture's matrix. */
  readonly transform: ArrayLike<number>;
}

/** A card shows strands if its texels agree this well on average, where a clean stripe is 1. */
const legible = 0.2;
/** Slopes below about this, in levels of 255 a texel, are gradients or rounding rather than strands. */
const faintSlope = 1;
const maxSamples = 24;

/** Adds one texel's vote to `sum`. @returns its weight, which is its alpha */
function vote({ data: pixels, width, height, transform: m }: HairPicture, u: number, v: number, sum: Vector2): number {
  const x = Math.floor((u * m[0] + v * m[4] + m[8]) * width);
  const y = Math.floor((u * m[1] + v * m[5] + m[9]) * height);
  const indexOf = (column: number, row: number) =>
    4 * ((((row % height) + height) % height) * width + (((column % width) + width) % width));
  let slopeX = 0;
  let slopeY = 0;
  // Scharr's kernel, which favours no angle.
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const at = indexOf(x + dx, y + dy);
      const value = ((pixels[at] + pixels[at + 1] + pixels[at + 2] + 96) * pixels[at + 3]) / (3 * 255 * 32);
      slopeX += dx * (dy ? 3 : 10) * value;
      slopeY += dy * (dx ? 3 : 10) * value;
    }
  }
  const alpha = pixels[indexOf(x, y) + 3] / 255;
  const slopeU = slopeX * width * m[0] + slopeY * height * m[1];
  const slopeV = slopeX * width * m[4] + slopeY * height * m[5];
  const energy = slopeX ** 2 + slopeY ** 2;
  const weight = (alpha * energy) / (energy + faintSlope ** 2) / (slopeU ** 2 + slopeV ** 2 || 1);
  // Strands run across the slope, which at twice the angle is its opposite.
  sum.x += (slopeV ** 2 - slopeU ** 2) * weight;
  sum.y -= 2 * slopeU * slopeV * weight;
  return alpha;
}

/** The orientation at each node, longer where it is surer, or null if the card shows no strands. */
export function readOrientations(
  { corners, nodes }: Card,
  nodeOf: Uint32Array,
  uvs: FloatArray,
  picture: HairPicture,
): Map<number, Vector2> | null {
  const orientations = new Map(nodes.map((node) => [node, Vector2.Zero()]));
  let agreement = 0;
  let total = 0;
  for (let first = 0; first < corners.length; first += 3) {
    const triangle = corners.slice(first, first + 3);
    const [a, b, c] = triangle.map((vertex) => Vector2.FromArray(uvs, 2 * vertex));
    b.subtractInPlace(a);
    c.subtractInPlace(a);
    const sum = Vector2.Zero();
    const samples = corners.length > 3e4 ? 6 : maxSamples;
    for (let sample = 0; sample < samples; sample++) {
      // A Fibonacci lattice, warped to fill the triangle evenly.
      const out = Math.sqrt((sample + 0.5) / samples);
      const side = (sample * 0.618034 + 0.5) % 1;
      total += vote(picture, a.x + out * (b.x + side * (c.x - b.x)), a.y + out * (b.y + side * (c.y - b.y)), sum);
    }
    // Votes at random still sum to about the root of their number.
    agreement += Math.max(sum.length() - 0.5 * Math.sqrt(samples), 0);
    for (const vertex of triangle) orientations.get(nodeOf[vertex])!.addInPlace(sum);
  }
  return agreement > legible * total ? orientations : null;
}

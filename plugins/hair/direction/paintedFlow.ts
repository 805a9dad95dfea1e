// Reads the way that the strands of a texture run, from its structure tensor (Bigün and Granlund 1987, "Optimal
// Orientation Detection of Linear Symmetry"). An orientation is a vector at twice its angle, so that opposites agree.
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import type { Pixels } from "../../../src/textures/readTexture.js";
import type { Card } from "../cards/cards.js";

export interface HairPicture extends Pixels {
  /** The texture's matrix. */
  readonly transform: ArrayLike<number>;
}

/** What the texture shows on one card. */
export interface Reading {
  /** The orientation at each node, longer where it is surer, or null if the card shows no strands. */
  readonly orientations: Map<number, Vector2> | null;
  /** It is full of detail that runs every way, as tight curls are. */
  readonly isFrizzy: boolean;
}

/** A card shows strands if its texels agree this well on average, where a clean stripe is 1. */
const legible = 0.17;
/** Slopes below about this, in levels of 255 a texel, are gradients or rounding rather than strands. */
const faintSlope = 1;
/** The mean strength of the votes on a card that is more than a flat colour. */
const busy = 0.25;

/** A sum of votes, with their total strength and the total alpha of the voters. */
interface Tally {
  x: number;
  y: number;
  strength: number;
  alpha: number;
}

const wrap = (index: number, size: number) => index - size * Math.floor(index / size);

function vote({ data, width, height, transform: m }: HairPicture, u: number, v: number, tally: Tally): void {
  const x = Math.floor((u * m[0] + v * m[4] + m[8]) * width);
  const y = Math.floor((u * m[1] + v * m[5] + m[9]) * height);
  const alpha = data[4 * (wrap(y, height) * width + wrap(x, width)) + 3] / 255;
  if (!alpha) return;
  let slopeX = 0;
  let slopeY = 0;
  // Scharr's kernel, which favours no angle. The offset lets black strands show by their alpha.
  for (let dy = -1; dy <= 1; dy++) {
    const row = wrap(y + dy, height) * width;
    for (let dx = -1; dx <= 1; dx++) {
      const at = 4 * (row + wrap(x + dx, width));
      const value = ((data[at] + data[at + 1] + data[at + 2] + 96) * data[at + 3]) / (3 * 255 * 32);
      slopeX += dx * (dy ? 3 : 10) * value;
      slopeY += dy * (dx ? 3 : 10) * value;
    }
  }
  const slopeU = slopeX * width * m[0] + slopeY * height * m[1];
  const slopeV = slopeX * width * m[4] + slopeY * height * m[5];
  const energy = slopeX * slopeX + slopeY * slopeY;
  const strength = (alpha * energy) / (energy + faintSlope * faintSlope);
  const weight = strength / (slopeU * slopeU + slopeV * slopeV || 1);
  // Strands run across the slope, which at twice the angle is its opposite.
  tally.x += (slopeV * slopeV - slopeU * slopeU) * weight;
  tally.y -= 2 * slopeU * slopeV * weight;
  tally.strength += strength;
  tally.alpha += alpha;
}

export function readCard(
  { corners, nodes }: Card,
  nodeOf: Uint32Array,
  uvs: FloatArray,
  picture: HairPicture,
): Reading {
  const orientations = new Map(nodes.map((node) => [node, Vector2.Zero()]));
  const tally: Tally = { x: 0, y: 0, strength: 0, alpha: 0 };
  // Few triangles need many samples each to be sure.
  const samples = corners.length > 300 ? 24 : corners.length > 30 ? 48 : 192;
  let agreement = 0;
  for (let first = 0; first < corners.length; first += 3) {
    const triangle = corners.slice(first, first + 3);
    const [a, b, c] = triangle.map((vertex) => Vector2.FromArray(uvs, 2 * vertex));
    b.subtractInPlace(a);
    c.subtractInPlace(a);
    tally.x = tally.y = 0;
    for (let sample = 0; sample < samples; sample++) {
      // A Fibonacci lattice, warped to fill the triangle evenly.
      const out = Math.sqrt((sample + 0.5) / samples);
      const side = (sample * 0.618034 + 0.5) % 1;
      vote(picture, a.x + out * (b.x + side * (c.x - b.x)), a.y + out * (b.y + side * (c.y - b.y)), tally);
    }
    // Votes at random still sum to about the root of their number.
    agreement += Math.max(Math.hypot(tally.x, tally.y) - 0.5 * Math.sqrt(samples), 0);
    for (const vertex of triangle) orientations.get(nodeOf[vertex])!.addInPlaceFromFloats(tally.x, tally.y);
  }
  const isLegible = agreement > legible * tally.alpha;
  return { orientations: isLegible ? orientations : null, isFrizzy: !isLegible && tally.strength > busy * tally.alpha };
}

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { pointAt, type Cards } from "../cards/cards.js";

/** How the position changes with u and with v, at each node. */
export type UvFrames = [alongU: Vector3[], alongV: Vector3[]];

/** The cosine above which two sides of a seam run the same way. Across a mirror, one of the two axes does not. */
const sameWay = 0.7;

function joinSeams(vectors: Vector3[], { cards, placeOf }: Cards): Vector3[] {
  const places = new Map<number, number[]>();
  for (const node of cards.flatMap((card) => card.nodes)) {
    const nodes = places.get(placeOf[node]) ?? [];
    // More meet only at a pole, where there is no one direction.
    if (nodes.length < 8) nodes.push(node);
    places.set(placeOf[node], nodes);
  }
  return vectors.map((vector, node) => {
    const own = vector.normalizeToNew();
    const sum = own.clone();
    for (const other of places.get(placeOf[node])!) {
      const theirs = vectors[other].normalizeToNew();
      if (other !== node && theirs.dot(own) > sameWay) sum.addInPlace(theirs);
    }
    return sum.normalize().scaleInPlace(vector.length());
  });
}

/**
 * Each triangle's derivatives (Lengyel 2001, "Computing Tangent Space Basis Vectors for an Arbitrary Mesh"), averaged
 * at its corners by their angles. Where the UVs have collapsed, v runs along `down`.
 */
export function computeUvFrames(positions: FloatArray, uvs: FloatArray, cards: Cards, down: Vector3): UvFrames {
  const frames: UvFrames = [[], []];
  const weights: number[] = [];
  for (const { corners, nodes } of cards.cards) {
    for (const node of nodes) {
      for (const frame of frames) frame[node] = Vector3.Zero();
      weights[node] = 0;
    }
    for (let corner = 0; corner < corners.length; corner++) {
      const first = corner - (corner % 3);
      const [a, b, c] = [0, 1, 2].map((step) => corners[first + ((corner + step) % 3)]);
      const toB = pointAt(positions, b).subtractInPlace(pointAt(positions, a));
      const toC = pointAt(positions, c).subtractInPlace(pointAt(positions, a));
      const [ub, vb] = [uvs[2 * b] - uvs[2 * a], uvs[2 * b + 1] - uvs[2 * a + 1]];
      const [uc, vc] = [uvs[2 * c] - uvs[2 * a], uvs[2 * c + 1] - uvs[2 * a + 1]];
      const area = toB.cross(toC).length();
      const angle = Math.atan2(area, toB.dot(toC));
      const scale = angle / (ub * vc - uc * vb);
      if (!(area > 0) || !(Math.abs(scale) < 1e12)) continue;
      const node = cards.nodeOf[a];
      toB.scaleAndAddToRef(vc * scale, toC.scaleAndAddToRef(-vb * scale, frames[0][node]));
      toC.scaleAndAddToRef(ub * scale, toB.scaleAndAddToRef(-uc * scale, frames[1][node]));
      weights[node] += angle;
    }
    for (const node of nodes) {
      if (weights[node]) for (const frame of frames) frame[node].scaleInPlace(1 / weights[node]);
      else frames[1][node].copyFrom(down);
    }
  }
  return [joinSeams(frames[0], cards), joinSeams(frames[1], cards)];
}

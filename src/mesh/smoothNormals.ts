import { concatenate } from "../arrays.js";
import { weightedNormals, type Triangles } from "./triangles.js";
import { weldPositions } from "./weld.js";

/** A sharp corner would otherwise throw a long spike. */
const maxMitre = 1.5;
/** Normals whose cosine is above this, about 1° from their mean, are the same to a hull. */
const sameDirection = 0.9998;

const length = (vectors: Float32Array, at: number) =>
  Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);

/**
 * Directions in which a surface can be inflated without tearing: equal for all vertices at one position, and
 * lengthened at creases so that the faces there move by about one unit. Where a vertex's own normal already serves,
 * the result is zero, so that a shader can use that normal with its morphs.
 * @param parts pieces of one surface, in one space
 * @returns three numbers a vertex, for all parts in order
 */
export function computeSmoothNormals(parts: readonly Triangles[]): Float32Array {
  const first = weldPositions(concatenate(parts.map((part) => part.positions)));
  const own = concatenate(parts.map(weightedNormals));
  const sums = new Float32Array(own.length);
  const weights = new Float32Array(first.length);
  const needsOwnDirection = new Uint8Array(first.length);

  let vertex = 0;
  for (const { positions, normals } of parts) {
    for (const end = vertex + positions.length / 3; vertex < end; vertex++) {
      const shared = first[vertex];
      for (let axis = 0; axis < 3; axis++) sums[3 * shared + axis] += own[3 * vertex + axis];
      weights[shared] += length(own, 3 * vertex);
      if (!normals) needsOwnDirection[shared] = 1;
    }
  }

  const result = new Float32Array(own.length);
  for (vertex = 0; vertex < first.length; vertex++) {
    const shared = first[vertex];
    const size = length(sums, 3 * shared);
    // The mean cosine between the shared direction and the normals that meet here.
    const agreement = size / weights[shared];
    // Two sides of a sheet cancel. Each then keeps its own normal.
    const isSheet = !(agreement > 0.05);
    if (!needsOwnDirection[shared] && (isSheet || agreement > sameDirection)) continue;
    const source = isSheet ? own : sums;
    const at = 3 * (isSheet ? vertex : shared);
    const scale = isSheet ? 1 / (length(own, at) || 1) : Math.min(1 / agreement, maxMitre) / size;
    for (let axis = 0; axis < 3; axis++) result[3 * vertex + axis] = source[at + axis] * scale;
  }
  return result;
}

import { concatenate } from "../arrays.js";
import { edgeProducts, type Triangles } from "./triangles.js";
import { weldPositions } from "./weld.js";

export interface Flatness {
  /** Of the whole surface. */
  readonly whole: number;
  /** For each vertex of all parts in order, that of the connected piece that it belongs to. */
  readonly pieces: Float32Array;
}

/** The length of a surface's vector area over its area: 1 for a flat sheet, 1/2 for a hemisphere, 0 if it is closed. */
export function measureFlatness(parts: readonly Triangles[]): Flatness {
  // A forest of the vertices, in which the welded ones start out joined (Tarjan's union-find, with path halving).
  const parents = weldPositions(concatenate(parts.map((part) => part.positions)));
  const rootOf = (vertex: number) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  const forEachTriangle = (visit: (part: Triangles, corner: number, offset: number) => void) => {
    let offset = 0;
    for (const part of parts) {
      for (let corner = 0; corner + 2 < part.indices.length; corner += 3) visit(part, corner, offset);
      offset += part.positions.length / 3;
    }
  };
  forEachTriangle(({ indices }, corner, offset) => {
    const root = rootOf(offset + indices[corner]);
    parents[rootOf(offset + indices[corner + 1])] = root;
    parents[rootOf(offset + indices[corner + 2])] = root;
  });

  // The vector area and the area of each root, and last of the whole.
  const sums = new Float64Array(4 * parents.length + 4);
  const add = (slot: number, x: number, y: number, z: number) => {
    sums[4 * slot] += x;
    sums[4 * slot + 1] += y;
    sums[4 * slot + 2] += z;
    sums[4 * slot + 3] += Math.sqrt(x * x + y * y + z * z);
  };
  forEachTriangle(({ positions, indices }, corner, offset) => {
    const { x, y, z } = edgeProducts(positions, 3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]);
    if (!Number.isFinite(x + y + z)) return;
    add(rootOf(offset + indices[corner]), x, y, z);
    add(parents.length, x, y, z);
  });
  const flatnessOf = (slot: number) =>
    Math.sqrt(sums[4 * slot] ** 2 + sums[4 * slot + 1] ** 2 + sums[4 * slot + 2] ** 2) / sums[4 * slot + 3] || 0;
  const pieces = new Float32Array(parents.length);
  for (let vertex = 0; vertex < pieces.length; vertex++) pieces[vertex] = flatnessOf(rootOf(vertex));
  return { whole: flatnessOf(parents.length), pieces };
}

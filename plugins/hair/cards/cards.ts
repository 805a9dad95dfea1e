import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { weldPositions, weldUvs } from "../../../src/mesh/weld.js";

/** Triangles that join both in space and in the texture: one card, or one piece of a cap. */
export interface Card {
  /** Three vertices for each triangle, in their first order. */
  readonly corners: number[];
  /** One vertex for each distinct point. */
  readonly nodes: number[];
}

export interface Cards {
  readonly cards: Card[];
  /** For each vertex, the first at the same position. */
  readonly placeOf: Uint32Array;
  /** For each vertex, the first at the same position and UV. */
  readonly nodeOf: Uint32Array;
}

export const pointAt = (positions: FloatArray, vertex: number): Vector3 => Vector3.FromArray(positions, 3 * vertex);

export function findCards(positions: FloatArray, uvs: FloatArray | null, indices: IndicesArray): Cards {
  const placeOf = weldPositions(positions);
  const nodeOf = uvs ? weldUvs(placeOf, uvs) : placeOf;

  // Union-find, with path halving.
  const parents = nodeOf.slice();
  const rootOf = (vertex: number) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  const count = indices.length - (indices.length % 3);
  for (let corner = 0; corner < count; corner++)
    parents[rootOf(indices[corner])] = rootOf(indices[corner - (corner % 3)]);

  const cards = new Map<number, Card>();
  const isListed = new Uint8Array(nodeOf.length);
  for (let corner = 0; corner < count; corner++) {
    const node = nodeOf[indices[corner]];
    const root = rootOf(node);
    if (!cards.has(root)) cards.set(root, { corners: [], nodes: [] });
    cards.get(root)!.corners.push(indices[corner]);
    if (!isListed[node]) cards.get(root)!.nodes.push(node);
    isListed[node] = 1;
  }
  return { cards: [...cards.values()], placeOf, nodeOf };
}

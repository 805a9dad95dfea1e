import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import type { Card } from "../cards/cards.js";
import type { Head } from "../cards/head.js";
import type { HairPlugin } from "../hairPlugin.js";
import { readHairGeometry } from "./hairGeometry.js";
import { normalized, strandStride, writeStrandData } from "./strandData.js";

/** Which way the hair runs over a mesh of cards. */
export interface CardFlow {
  readonly positions: FloatArray;
  readonly cards: readonly Card[];
  readonly head: Head;
  /** For each vertex, from 0 to 1 over its card: from root to tip, and from side to side. */
  readonly along: Float32Array;
  readonly across: Float32Array;
}

/** Goes by the HairPlugin's `strandDirection` if there is one, and else by the cards' shape. Nothing without triangles. */
export function readCardFlow(mesh: Mesh, down: Vector3): CardFlow | undefined {
  const geometry = { ...readHairGeometry(mesh, mesh.material), down };
  const { positions, uvs } = geometry;
  const count = positions.length / 3;
  const data = new Float32Array(strandStride * count);
  const found = writeStrandData(data, geometry);
  if (!found) return undefined;
  const given = mesh.material?.pluginManager?.getPlugin<HairPlugin>("HairPlugin")?.strandDirection;
  const read = (vertex: number) =>
    given && uvs
      ? [
          uvs[2 * vertex] * given.x + uvs[2 * vertex + 1] * given.y,
          uvs[2 * vertex] * given.y - uvs[2 * vertex + 1] * given.x,
        ]
      : data.subarray(strandStride * vertex + 10, strandStride * vertex + 12);
  const [along, across] = [0, 1].map((axis) => {
    const values = new Float32Array(count);
    for (const { corners } of found.cards)
      normalized(corners.map((vertex) => read(vertex)[axis])).forEach((value, at) => (values[corners[at]] = value));
    return values;
  });
  return { positions, ...found, along, across };
}

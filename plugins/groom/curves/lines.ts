// Curves from meshes of lines, which is all that glTF and OBJ can hold of hair.
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { distance } from "./guides.js";
import type { HairCurves } from "./hairCurves.js";

/** Where no two edges share a vertex, one that starts where the last ended carries on from it. */
function joinLooseEdges(positions: ArrayLike<number>, edges: number[]): number[] {
  if (new Set(edges).size < edges.length) return edges;
  const continues = (at: number) =>
    at && at % 2 === 0 && !distance(positions, 3 * edges[at], positions, 3 * edges[at - 1]);
  return edges.map((vertex, at) => (continues(at) ? edges[at - 1] : vertex));
}

/**
 * Joins edges into curves, which end at loose ends and forks. The end with the lower index is the root, as in Blender.
 * @param pairs two vertices for each edge, in any order
 */
export function chainEdges(positions: ArrayLike<number>, pairs: number[]): HairCurves {
  const edges = joinLooseEdges(positions, pairs);
  // For each vertex, a linked list of the ends of edges that lie there.
  const firstEnd = new Int32Array(positions.length / 3).fill(-1);
  const nextEnd = new Int32Array(edges.length);
  edges.forEach((vertex, end) => {
    nextEnd[end] = firstEnd[vertex];
    firstEnd[vertex] = end;
  });
  const isInner = (vertex: number) => nextEnd[firstEnd[vertex]] >= 0 && nextEnd[nextEnd[firstEnd[vertex]]] < 0;
  const isUsed = new Uint8Array(edges.length / 2);
  const [chain, pointCounts]: number[][] = [[], []];
  for (let root = 0; root < firstEnd.length; root++) {
    for (let start = isInner(root) ? -1 : firstEnd[root]; start >= 0; start = nextEnd[start]) {
      if (isUsed[start >> 1]) continue;
      const before = chain.push(root) - 1;
      for (let end = start; end >= 0;) {
        isUsed[end >> 1] = 1;
        const vertex = edges[end ^ 1];
        chain.push(vertex);
        const first = firstEnd[vertex];
        end = isInner(vertex) ? (first === (end ^ 1) ? nextEnd[first] : first) : -1;
      }
      pointCounts.push(chain.length - before);
    }
  }
  return {
    positions: new Float32Array(3 * chain.length).map((_, at) => positions[3 * chain[Math.floor(at / 3)] + (at % 3)]),
    pointCounts: Uint32Array.from(pointCounts),
  };
}

function edgesOf(owner: string, mesh: Mesh, indices: number[]): number[] {
  const mode = mesh.overrideRenderingFillMode ?? mesh.material?.fillMode;
  if (mode === Constants.MATERIAL_LineListDrawMode) return indices.slice(0, indices.length & ~1);
  if (mode === Constants.MATERIAL_LineStripDrawMode) return indices.slice(1).flatMap((next, at) => [indices[at], next]);
  // Babylon's OBJ loader makes each line a triangle with a repeated corner.
  const edges = Array.from({ length: indices.length / 3 }, (_, at) => [...new Set(indices.slice(3 * at, 3 * at + 3))]);
  if (edges.every(({ length }) => length === 2)) return edges.flat();
  const problem = `mesh "${mesh.name}" in strands has faces. Pass a mesh of lines alone, or read an .obj file with ParseHairFile.`;
  throw new CharacterMaterialError(owner, problem);
}

/** The lines of a mesh where they are shown, in the space of `skin` or of the world. */
export function readLines(owner: string, mesh: Mesh, skin?: Mesh): HairCurves {
  const { positions, indices } = readTriangles(mesh);
  const curves = chainEdges(positions, edgesOf(owner, mesh, Array.from(indices)));
  const fromWorld = skin ? Matrix.Invert(skin.computeWorldMatrix(true)) : Matrix.Identity();
  const matrix = mesh.computeWorldMatrix(true).multiply(fromWorld);
  const point = new Vector3();
  for (let at = 0; at < curves.positions.length; at += 3)
    Vector3.TransformCoordinatesToRef(point.fromArray(curves.positions, at), matrix, point).toArray(
      curves.positions,
      at,
    );
  return curves;
}

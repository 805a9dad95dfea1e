import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import { nextCorner } from "../../src/mesh/triangles.js";
import { weldPositions, weldUvs } from "../../src/mesh/weld.js";

/** A path along edges is longer than the straight line by up to this factor, but for slivers. */
const detour = 1.5;

/**
 * For each vertex, about how far the nearest border of its island in the texture is, in the mesh's own units. Within
 * that distance, a strand can take its colour from elsewhere on the skin. It is zero without UVs.
 */
export function distancesToSeams(mesh: Mesh): Float32Array {
  const { positions, indices } = outerSide(mesh);
  const count = positions.length / 3;
  const uvs = mesh.getVerticesData("uv");
  if (!uvs) return new Float32Array(count);
  const joined = weldUvs(weldPositions(positions), uvs);

  const sides = indices.length - (indices.length % 3);
  const starts = new Uint32Array(sides).map((_, side) => joined[indices[side]]);
  const ends = starts.map((_, side) => starts[nextCorner(side)]);
  // On a border, the neighbours that sides arrive from are not those that they leave for.
  const balance = new Float64Array(count);
  const lengths = new Float32Array(sides).map((_, side) => {
    const [a, b] = [starts[side], ends[side]];
    balance[a] += b + 1;
    balance[b] -= a + 1;
    const step = (axis: number) => positions[3 * a + axis] - positions[3 * b + axis];
    return Math.sqrt(step(0) ** 2 + step(1) ** 2 + step(2) ** 2) / detour;
  });

  // Bellman-Ford, cut short, sweeping both ways. Vertices that it does not reach are far from any border.
  const distances = Float32Array.from(balance, (value) => (value ? 0 : Infinity));
  for (let sweep = 0; sweep < 12; sweep++) {
    for (let index = 0; index < sides; index++) {
      const side = sweep % 2 ? sides - 1 - index : index;
      distances[ends[side]] = Math.min(distances[ends[side]], distances[starts[side]] + lengths[side]);
    }
  }
  return distances.map((_, vertex) => distances[joined[vertex]]);
}

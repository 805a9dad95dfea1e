import { Vector3, type Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";

/** Triangles whose vertices are x, y, z, u, v. */
export interface Shape {
  readonly vertices: Float32Array;
  readonly indices: IndicesArray;
}

export const stride = 5;

export function toShape(
  positions: FloatArray,
  indices: IndicesArray,
  transform: Matrix,
  uvs?: FloatArray | null,
): Shape {
  const vertices = new Float32Array((positions.length / 3) * stride);
  const point = new Vector3();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, 3 * vertex), transform, point);
    point.toArray(vertices, stride * vertex);
    vertices[stride * vertex + 3] = uvs?.[2 * vertex] ?? 0;
    vertices[stride * vertex + 4] = uvs?.[2 * vertex + 1] ?? 0;
  }
  return { vertices, indices };
}

/** Cuts a shape by level planes through the middles of `rows` rows. `visit` gets the two ends of each cut. */
export function slice(
  { vertices, indices }: Shape,
  bottom: number,
  top: number,
  rows: number,
  visit: (row: number, a: Float64Array, b: Float64Array) => void,
): void {
  const ends = [new Float64Array(stride), new Float64Array(stride)];
  const rowOf = (corner: number) => ((vertices[stride * indices[corner] + 1] - bottom) / (top - bottom)) * rows - 0.5;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const heights = [rowOf(first), rowOf(first + 1), rowOf(first + 2)];
    const last = Math.min(Math.max(...heights), rows - 1);
    for (let row = Math.max(Math.ceil(Math.min(...heights)), 0); row <= last; row++) {
      let found = 0;
      for (let from = 0; from < 3; from++) {
        const to = (from + 1) % 3;
        if (heights[from] < row === heights[to] < row) continue;
        const t = (row - heights[from]) / (heights[to] - heights[from]);
        const start = stride * indices[first + from];
        const end = stride * indices[first + to];
        for (let k = 0; k < stride; k++) ends[found][k] = vertices[start + k] * (1 - t) + vertices[end + k] * t;
        found++;
      }
      if (found) visit(row, ends[0], ends[1]);
    }
  }
}

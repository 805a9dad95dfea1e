import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Surface, type Vertex } from "./surface.js";

/** Quads along u and along v. */
export type Resolution = readonly [columns: number, rows: number];

/** Positions closer than the inverse of this share a normal. */
const WeldPrecision = 1e5;

/**
 * Tessellates a function of the unit square. Seams and poles get one normal and lose their empty triangles, and the
 * result faces outwards whichever way the function runs. An open patch faces away from the point `inside`.
 */
export function Grid(
  [columns, rows]: Resolution,
  pointAt: (u: number, v: number) => Vector3,
  inside = Vector3.Zero(),
): Surface {
  const vertices: Vertex[] = [];
  const normals = new Map<string, Vector3>();
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const u = column / columns;
      const v = row / rows;
      const position = pointAt(u, v);
      const key = `${Quantise(position.x)},${Quantise(position.y)},${Quantise(position.z)}`;
      const normal = normals.get(key) ?? Vector3.Zero();
      normals.set(key, normal);
      vertices.push({ position, normal, u, v, weights: {} });
    }
  }

  const indices: number[] = [];
  let volume = 0;
  const addTriangle = (first: number, second: number, third: number) => {
    const a = vertices[first];
    const b = vertices[second];
    const c = vertices[third];
    if (a.normal === b.normal || b.normal === c.normal || c.normal === a.normal) return;
    const area = c.position.subtract(a.position).cross(b.position.subtract(a.position));
    volume += area.dot(a.position) - area.dot(inside);
    a.normal.addInPlace(area);
    b.normal.addInPlace(area);
    c.normal.addInPlace(area);
    indices.push(first, second, third);
  };
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const corner = row * (columns + 1) + column;
      addTriangle(corner, corner + 1, corner + columns + 2);
      addTriangle(corner, corner + columns + 2, corner + columns + 1);
    }
  }

  for (const normal of normals.values()) normal.normalize().scaleInPlace(volume < 0 ? -1 : 1);
  return new Surface(vertices, volume < 0 ? indices.reverse() : indices);
}

function Quantise(coordinate: number): number {
  // The irrational offset keeps round coordinates away from the boundary between two cells.
  return Math.floor(coordinate * WeldPrecision + Math.SQRT1_2);
}

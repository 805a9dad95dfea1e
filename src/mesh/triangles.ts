import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { isClockwise } from "../babylon/materials.js";
import { restDataOf } from "../babylon/meshes.js";

/** A mesh's rest shape in object space, with whatever the file left out filled in. Do not write to the arrays. */
export interface Triangles {
  /** Floats, also where the vertex buffer is quantised or interleaved. */
  readonly positions: FloatArray;
  readonly indices: IndicesArray;
  /** The shading normals, or null if the mesh has none. */
  readonly normals: FloatArray | null;
  /** 1 if (b − a) × (c − a) points out of triangle abc, −1 if it points in. */
  readonly winding: number;
}

/** Half-edge `h` runs from corner `h` to this corner of the same triangle. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
/** The corner opposite half-edge `h`. */
export const apexCorner = (corner: number): number => (corner % 3 ? corner - 1 : corner + 2);

export function readTriangles(mesh: Mesh): Triangles {
  const positions = restDataOf(mesh, "position") ?? [];
  const stored = mesh.getIndices();
  const indices =
    stored?.length && !mesh.isUnIndexed ? stored : new Uint32Array(positions.length / 3).map((_, index) => index);
  const winding = isClockwise(mesh.material, mesh) === mesh.getScene().useRightHandedSystem ? -1 : 1;
  return { positions, indices, normals: restDataOf(mesh, "normal"), winding };
}

const products = { x: 0, y: 0, z: 0, dot: 0, squares: 0 };

/**
 * Of the edges from a to b and from a to c: the cross product, the dot product and the sum of the squared lengths.
 * @param a like `b` and `c`, the offset of a point in `p`
 * @returns an object that is reused
 */
export function edgeProducts(p: FloatArray, a: number, b: number, c: number): Readonly<typeof products> {
  const ux = p[b] - p[a],
    uy = p[b + 1] - p[a + 1],
    uz = p[b + 2] - p[a + 2];
  const vx = p[c] - p[a],
    vy = p[c + 1] - p[a + 1],
    vz = p[c + 2] - p[a + 2];
  products.x = uy * vz - uz * vy;
  products.y = uz * vx - ux * vz;
  products.z = ux * vy - uy * vx;
  products.dot = ux * vx + uy * vy + uz * vz;
  products.squares = ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz;
  return products;
}

/**
 * A normal for each vertex, as long as the sum of the corner angles that meet there, so that adding the normals of
 * welded vertices gives the angle-weighted mean (Thürmer and Wüthrich 1998, "Computing Vertex Normals from Polygonal
 * Facets"). The mesh's own normals give the direction where it has them.
 */
export function weightedNormals({ positions: p, indices, normals, winding }: Triangles): Float32Array {
  const result = new Float32Array(p.length);
  for (let corner = 0; corner < indices.length - (indices.length % 3); corner++) {
    const a = 3 * indices[corner];
    const { x, y, z, dot } = edgeProducts(p, a, 3 * indices[nextCorner(corner)], 3 * indices[apexCorner(corner)]);
    const area = Math.sqrt(x * x + y * y + z * z);
    if (!(area > 0)) continue;
    const angle = Math.atan2(area, dot);
    const scale = normals ? angle : (angle * winding) / area;
    result[a] += (normals ? normals[a] : x) * scale;
    result[a + 1] += (normals ? normals[a + 1] : y) * scale;
    result[a + 2] += (normals ? normals[a + 2] : z) * scale;
  }
  return result;
}

import { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";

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
  const positions = mesh.getVerticesData("position") ?? [];
  const stored = mesh.getIndices();
  const indices =
    stored?.length && !mesh.isUnIndexed ? stored : new Uint32Array(positions.length / 3).map((_, index) => index);
  const isClockwise = (mesh.material?.sideOrientation ?? mesh.sideOrientation) === Material.ClockWiseSideOrientation;
  const winding = isClockwise === mesh.getScene().useRightHandedSystem ? -1 : 1;
  return { positions, indices, normals: mesh.getVerticesData("normal"), winding };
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
    const b = 3 * indices[nextCorner(corner)];
    const c = 3 * indices[apexCorner(corner)];
    const ux = p[b] - p[a],
      uy = p[b + 1] - p[a + 1],
      uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a],
      vy = p[c + 1] - p[a + 1],
      vz = p[c + 2] - p[a + 2];
    const x = uy * vz - uz * vy,
      y = uz * vx - ux * vz,
      z = ux * vy - uy * vx;
    const area = Math.sqrt(x * x + y * y + z * z);
    if (!(area > 0)) continue;
    const angle = Math.atan2(area, ux * vx + uy * vy + uz * vz);
    const scale = normals ? angle : (angle * winding) / area;
    result[a] += (normals ? normals[a] : x) * scale;
    result[a + 1] += (normals ? normals[a + 1] : y) * scale;
    result[a + 2] += (normals ? normals[a + 2] : z) * scale;
  }
  return result;
}

import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { concatenate } from "../../../src/arrays.js";
import { edgeProducts, readTriangles } from "../../../src/mesh/triangles.js";
import { weldPositions } from "../../../src/mesh/weld.js";

/** The triangles of some meshes in one space, with their vertices numbered straight through. */
export interface Surface {
  readonly meshes: readonly Mesh[];
  /** The first vertex of each mesh, and then the number of vertices. */
  readonly firstVertex: readonly number[];
  readonly positions: Float32Array;
  /** Three vertices a triangle, in the order of the submeshes. */
  readonly corners: Uint32Array;
  /** The same, with one number for all vertices at one position. */
  readonly welded: Uint32Array;
  /** For each triangle: its mesh, and its submesh in that mesh. */
  readonly partOf: Uint32Array;
  readonly subMeshOf: Uint32Array;
}

export const hasFaces = ({ fillMode }: Pick<Material, "fillMode">): boolean =>
  fillMode === Constants.MATERIAL_TriangleFillMode || fillMode >= Constants.MATERIAL_TriangleStripDrawMode;

/** Leaves out triangles that have a repeated, missing or infinite corner. */
export function readSurface(meshes: readonly Mesh[]): Surface {
  const parts = meshes.map(readTriangles);
  const positions = concatenate(parts.map((part) => part.positions));
  // An infinite coordinate would make the welding tolerance infinite too.
  for (let at = 0; at < positions.length; at++) if (!Number.isFinite(positions[at])) positions[at] = NaN;
  const first = weldPositions(positions);
  const firstVertex = [0];
  for (const part of parts) firstVertex.push(firstVertex.at(-1)! + part.positions.length / 3);

  const runs = meshes.flatMap((mesh, part) =>
    (mesh.subMeshes ?? []).flatMap((subMesh, index) => {
      const fillMode = subMesh.getMaterial()?.fillMode ?? Constants.MATERIAL_TriangleFillMode;
      const isIndexed = !mesh.isUnIndexed && mesh.getTotalIndices() > 0;
      const start = isIndexed ? subMesh.indexStart : subMesh.verticesStart;
      const length = isIndexed ? subMesh.indexCount : subMesh.verticesCount;
      const isList = fillMode < Constants.MATERIAL_TriangleStripDrawMode;
      const count = isList ? Math.floor(length / 3) : Math.max(length - 2, 0);
      return hasFaces({ fillMode }) ? { part, index, start, count, isList, fillMode } : [];
    }),
  );
  const total = runs.reduce((sum, run) => sum + run.count, 0);
  const [corners, welded, partOf, subMeshOf] = [3, 3, 1, 1].map((size) => new Uint32Array(size * total));
  const isUsable = (vertex: number, end: number) =>
    vertex < end && !Number.isNaN(positions[3 * vertex] + positions[3 * vertex + 1] + positions[3 * vertex + 2]);

  let faces = 0;
  for (const { part, index, start, count, isList, fillMode } of runs) {
    const { indices } = parts[part];
    const [offset, end] = firstVertex.slice(part);
    const isFan = fillMode === Constants.MATERIAL_TriangleFanDrawMode;
    for (let face = 0; face < count; face++) {
      const at = start + (isList ? 3 * face : face);
      const swap = isList || isFan ? 0 : face & 1;
      const a = offset + indices[isFan ? start : at],
        b = offset + indices[at + 1 + swap],
        c = offset + indices[at + 2 - swap];
      if (!isUsable(a, end) || !isUsable(b, end) || !isUsable(c, end)) continue;
      if (first[a] === first[b] || first[b] === first[c] || first[c] === first[a]) continue;
      welded[3 * faces] = first[(corners[3 * faces] = a)];
      welded[3 * faces + 1] = first[(corners[3 * faces + 1] = b)];
      welded[3 * faces + 2] = first[(corners[3 * faces + 2] = c)];
      partOf[faces] = part;
      subMeshOf[faces++] = index;
    }
  }
  const used = (array: Uint32Array) => array.subarray(0, 3 * faces);
  return { meshes, firstVertex, positions, corners: used(corners), welded: used(welded), partOf, subMeshOf };
}

/** A unit normal for each triangle, by its winding. It is zero for one too thin to have a direction. */
export function faceNormals({ positions: p, corners }: Surface): Float32Array {
  const normals = new Float32Array(corners.length);
  for (let at = 0; at < corners.length; at += 3) {
    const { x, y, z, squares } = edgeProducts(p, 3 * corners[at], 3 * corners[at + 1], 3 * corners[at + 2]);
    const area = x * x + y * y + z * z;
    const scale = area > 1e-12 * squares * squares ? 1 / Math.sqrt(area) : 0;
    normals[at] = x * scale;
    normals[at + 1] = y * scale;
    normals[at + 2] = z * scale;
  }
  return normals;
}

/** The normal that each vertex is shaded with. It is zero in a mesh without normals, which is shaded flat. */
export const shadingNormals = ({ meshes }: Surface): Float32Array =>
  concatenate(meshes.map((mesh) => mesh.getVerticesData("normal") ?? new Float32Array(3 * mesh.getTotalVertices())));

/** For each vertex, its colour as three bits a channel. screen/region.vertex.glsl rounds in the same way. */
export function colorCodes({ meshes, firstVertex }: Surface): Uint16Array {
  const codes = new Uint16Array(firstVertex.at(-1)!).fill(511);
  meshes.forEach((mesh, part) => {
    const colors = mesh.getVerticesData("color");
    const size = mesh.getVertexBuffer("color")?.getSize() ?? 0;
    const level = (at: number) => Math.floor(7 * Math.min(Math.max(colors![at], 0), 1) + 0.51);
    for (let vertex = firstVertex[part], at = 0; colors && vertex < firstVertex[part + 1]; vertex++, at += size) {
      codes[vertex] = level(at) | (level(at + 1) << 3) | (level(at + 2) << 6);
    }
  });
  return codes;
}

/** For each vertex, the one bone that carries it, or −1 if several do or a morph target moves it. */
export function carriers({ meshes, firstVertex, positions }: Surface): Int32Array {
  const bones = new Int32Array(firstVertex.at(-1)!);
  meshes.forEach((mesh, part) => {
    const own = bones.subarray(firstVertex[part], firstVertex[part + 1]);
    const indices = mesh.skeleton && mesh.getVerticesData("matricesIndices");
    const weights = indices && mesh.getVerticesData("matricesWeights");
    if (weights) {
      own.fill(-1);
      for (let at = 0; at < 4 * own.length; at++) if (weights[at] > 0.9999) own[at >> 2] = indices[at];
    }
    for (let index = 0; index < (mesh.morphTargetManager?.numTargets ?? 0); index++) {
      const moved = mesh.morphTargetManager!.getTarget(index).getPositions() ?? [];
      for (let at = 0; at < moved.length; at++) {
        if (Math.fround(moved[at]) !== positions[3 * firstVertex[part] + at]) own[(at / 3) | 0] = -1;
      }
    }
  });
  return bones;
}

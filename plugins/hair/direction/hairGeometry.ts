import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { restDataOf } from "../../../src/babylon/meshes.js";
import { reportError } from "../../../src/errors.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { downOf } from "../cards/head.js";
import type { HairGeometry } from "./strandData.js";

/** The triangles that a material draws. One with a corner that is not finite is left out, since it would spoil them all. */
export function readHairGeometry(mesh: Mesh, material: Material | null): HairGeometry {
  const { indices } = readTriangles(mesh);
  const positions = restDataOf(mesh, "position") ?? [];
  const uvs = mesh.getVerticesData("uv");
  const own = mesh.subMeshes.filter((subMesh) => subMesh.getMaterial() === material && subMesh.indexCount);
  const parts = own.flatMap(({ indexStart, indexCount }) => [...indices.slice(indexStart, indexStart + indexCount)]);
  const all = own.length ? parts : Array.from(indices);
  const isFinite = (vertex: number) =>
    Number.isFinite(positions[3 * vertex] + positions[3 * vertex + 1] + positions[3 * vertex + 2]) &&
    (!uvs || Number.isFinite(uvs[2 * vertex] + uvs[2 * vertex + 1]));
  const broken = all.find((vertex) => !isFinite(vertex));
  if (broken === undefined) return { positions, uvs, indices: all, down: downOf(mesh) };
  const problem = `vertex ${broken} of mesh "${mesh.name}" is not finite, so its triangles have no strands. Mend the mesh.`;
  reportError(mesh, "HairPlugin", problem);
  const sound = all.filter((_, corner) => [0, 1, 2].every((other) => isFinite(all[corner - (corner % 3) + other])));
  return { positions, uvs, indices: sound, down: downOf(mesh) };
}

// Reads what Babylon's public functions give only as new arrays, for use in every frame.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

function addMeshes(node: Node, meshes: AbstractMesh[], start: number): number {
  let count = start;
  if (node instanceof AbstractMesh && !node.isBlocked && node.getTotalVertices()) meshes[count++] = node;
  const children = node["_children"];
  for (let index = 0; children && index < children.length; index++) count = addMeshes(children[index], meshes, count);
  return count;
}

/** Fills a list with a node and its descendants that have vertices, except levels of detail. */
export function listMeshesUnder(root: Node, meshes: AbstractMesh[]): void {
  meshes.length = addMeshes(root, meshes, 0);
}

/** @returns whether the mesh has that thin instance */
export function readThinMatrix(mesh: Mesh, index: number, result: Matrix): boolean {
  const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
  if (!matrixData || index >= instancesCount) return false;
  Matrix.FromArrayToRef(matrixData, 16 * index, result);
  return true;
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";

/** The mesh that this one is a level of detail of. */
export const masterOf = (mesh: AbstractMesh): Mesh | null => mesh._masterMesh as Mesh | null;

/** Whether a builder repeated the mesh's triangles inside out, as the second half of its indices. */
export const isBuiltDoubleSided = (mesh: Mesh): boolean => mesh._originalBuilderSideOrientation === Mesh.DOUBLESIDE;

/** Whether Babylon writes the pose into the mesh's vertices on every frame. */
export const isSkinnedOnCpu = (mesh: Mesh): boolean => !!mesh.skeleton && !mesh.computeBonesUsingShaders;

/** A mesh's vertex data as it was before any skinning on the CPU. */
export function restDataOf(mesh: Mesh, kind: string): FloatArray | null {
  // The first mesh of a geometry to be skinned keeps the copies.
  const kept = isSkinnedOnCpu(mesh)
    ? (mesh.geometry?.meshes ?? []).map((each) => each["_internalMeshDataInfo"] as Kept)
    : [];
  const { _sourcePositions: position, _sourceNormals: normal } = kept.find((each) => each._sourcePositions) ?? {};
  return { position, normal }[kind] ?? mesh.getVerticesData(kind);
}

interface Kept {
  _sourcePositions?: Float32Array;
  _sourceNormals?: Float32Array;
}

/** Sets `computeBonesUsingShaders` for the length of a draw, without the setter's effect on the surface's shader. */
export function skinInShaders(mesh: Mesh, isOn: boolean): void {
  mesh._internalAbstractMeshDataInfo._computeBonesUsingShaders = isOn;
}

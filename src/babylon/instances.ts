// What Babylon is about to draw, or has just drawn, of a submesh and its instances.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

const none: readonly AbstractMesh[] = [];

export const batchOf = (subMesh: SubMesh): ReturnType<Mesh["_getInstancesRenderList"]> =>
  subMesh.getRenderingMesh()._getInstancesRenderList(subMesh._id, !!subMesh.getReplacementMesh());

export const visibleInstancesOf = (subMesh: SubMesh): readonly AbstractMesh[] =>
  batchOf(subMesh).visibleInstances[subMesh._id] ?? none;

/** Whether the submesh's own mesh is drawn, and not only instances of it. */
export const drawsItself = (subMesh: SubMesh): boolean => batchOf(subMesh).renderSelf[subMesh._id];

/** Whether the surface was drawn by a shader for instances. */
export const isSurfaceBatched = (subMesh: SubMesh): boolean => !!subMesh.materialDefines?.INSTANCES;

/** Whether a shadow map has drawn the submesh in the scene's present render. */
export const isInThisRender = (subMesh: SubMesh): boolean =>
  subMesh._renderId === subMesh.getMesh().getScene().getRenderId();

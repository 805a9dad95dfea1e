// Splits a submesh and its instances into draws.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { drawsItself, visibleInstancesOf } from "../babylon/instances.js";

/** One draw of a submesh. */
export interface Draw {
  readonly subMesh: SubMesh;
  /** The mesh or instance that is drawn. In a batch, the one that stands for all. */
  readonly placed: AbstractMesh;
  /** All visible instances are drawn at once. */
  readonly isBatched: boolean;
}

const current = { subMesh: null! as SubMesh, placed: null! as AbstractMesh, isBatched: false };

/**
 * Calls `visit` for each draw that shows a submesh wherever Babylon has just drawn it. The object is reused.
 * @param isBatched whether instances share one draw. Thin instances always do
 */
export function forEachDraw(subMesh: SubMesh, isBatched: boolean, visit: (draw: Draw) => void): void {
  const mesh = subMesh.getRenderingMesh();
  const replacement = subMesh.getReplacementMesh();
  const instances = visibleInstancesOf(subMesh);
  const hasSelf = drawsItself(subMesh);
  current.subMesh = subMesh;
  current.placed = replacement ?? mesh;
  current.isBatched = mesh.hasThinInstances || (isBatched && !replacement);
  if (current.isBatched) {
    if (!hasSelf && instances.length) current.placed = instances[0];
    return visit(current);
  }
  if (hasSelf) visit(current);
  for (let index = 0; index < instances.length; index++) {
    current.placed = instances[index];
    visit(current);
  }
}

/** Whether Babylon blends the submesh, and so draws it after all opaque ones. */
export const isTranslucent = (subMesh: SubMesh): boolean =>
  !!subMesh.getMaterial()?.needAlphaBlendingForMesh(subMesh.getEffectiveMesh());

/** False in a depth pre-pass, and in a pass that has a material of its own for the mesh, such as glow. */
export function isDrawnInColor(mesh: Mesh): boolean {
  const engine = mesh.getEngine();
  return engine.getColorWrite() && !mesh.getMaterialForRenderPass(engine.currentRenderPassId);
}

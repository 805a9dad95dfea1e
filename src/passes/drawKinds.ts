import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

/** Whether Babylon blends the submesh, and so draws it after all opaque ones. */
export const isTranslucent = (subMesh: SubMesh): boolean =>
  !!subMesh.getMaterial()?.needAlphaBlendingForMesh(subMesh.getEffectiveMesh());

/** False in a depth pre-pass, and in a pass that has a material of its own for the mesh, such as glow. */
export function isDrawnInColor(mesh: Mesh): boolean {
  const engine = mesh.getEngine();
  return engine.getColorWrite() && !mesh.getMaterialForRenderPass(engine.currentRenderPassId);
}

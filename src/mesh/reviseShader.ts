import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { ScenePerformancePriority } from "@babylonjs/core/scene.js";
import { markStale } from "../passes/subMeshPass.js";

const watched = /* @__PURE__ */ new WeakSet<Mesh>();

/** A frozen mesh asks only a new material for its shader, and is not drawn while the old shader is marked as stale. */
function askMaterialIfStale(mesh: Mesh): void {
  for (let index = 0; index < mesh.subMeshes.length; index++) {
    const { _wasPreviouslyReady, defines } = mesh.subMeshes[index]._drawWrapper;
    if (_wasPreviouslyReady && !(defines as MaterialDefines | null)?.isDirty) continue;
    (mesh as unknown as { _internalMeshDataInfo: Record<string, unknown> })._internalMeshDataInfo._effectiveMaterial =
      null;
  }
}

function keepAsking(mesh: Mesh): void {
  if (watched.has(mesh)) return;
  watched.add(mesh);
  mesh.onBeforeRenderObservable.add(askMaterialIfStale);
}

/** Has a submesh choose its shader again, even if it or its material is frozen or the dirty mechanism is blocked. */
export function reviseShader(subMesh: SubMesh): void {
  subMesh._drawWrappers.forEach(markStale);
  const mesh = subMesh.getRenderingMesh();
  if (mesh._instanceDataStorage.isFrozen) keepAsking(mesh);
}

/**
 * Call while a material checks a submesh whose defines are dirty. A raised performance priority freezes the material at
 * the end of that check and the mesh at the end of its draw, which would keep the old shader while the new one compiles.
 */
export function awaitNewShader(material: Material, subMesh: SubMesh): void {
  const { performancePriority } = material.getScene();
  if (performancePriority === ScenePerformancePriority.BackwardCompatible || !subMesh.effect) return;
  subMesh._drawWrapper._wasPreviouslyReady = false;
  // Babylon waits for the new shader only if the material is frozen already.
  if (!material.isFrozen) material["_checkScenePerformancePriority"]();
  if (performancePriority === ScenePerformancePriority.Aggressive) keepAsking(subMesh.getRenderingMesh());
}

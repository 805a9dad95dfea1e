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

/** Has a submesh choose its shader again, even if it or its material is frozen or the dirty mechanism is blocked. */
export function reviseShader(subMesh: SubMesh): void {
  subMesh._drawWrappers.forEach(markStale);
  // A raised priority freezes a material at its next check, which would keep the old shader while the new one compiles.
  // Babylon waits for the new one only if the material is frozen already.
  const material = subMesh.getMaterial(false);
  const hasShader = subMesh._drawWrappers.some((wrapper) => wrapper?.effect);
  if (hasShader && material && !material.isFrozen) material["_checkScenePerformancePriority"]();
  const mesh = subMesh.getRenderingMesh();
  // The Aggressive priority freezes a mesh only at the end of its next draw.
  const freezes = mesh.getScene().performancePriority === ScenePerformancePriority.Aggressive;
  if (!(freezes || mesh._instanceDataStorage.isFrozen) || watched.has(mesh)) return;
  watched.add(mesh);
  mesh.onBeforeRenderObservable.add(askMaterialIfStale);
}

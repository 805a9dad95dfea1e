// Has Babylon choose a submesh's shader again, even if the mesh or its material is frozen or the dirty mechanism is blocked.
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { ScenePerformancePriority } from "@babylonjs/core/scene.js";
import { hasChosenShaders } from "./pluginManager.js";

const watched = /* @__PURE__ */ new WeakSet<Mesh>();

export function markStale(wrapper: DrawWrapper | undefined): void {
  if (!wrapper?.defines || typeof wrapper.defines === "string") return;
  wrapper.defines.markAllAsDirty();
  wrapper.defines._renderId = -1;
  wrapper._wasPreviouslyReady = false;
  wrapper._forceRebindOnNextCall = true;
}

/** A frozen mesh asks only a new material for its shader, and is not drawn while the old shader is marked as stale. */
function askMaterialIfStale(mesh: Mesh): void {
  for (let index = 0; index < mesh.subMeshes.length; index++) {
    const { _wasPreviouslyReady, defines } = mesh.subMeshes[index]._drawWrapper;
    if (_wasPreviouslyReady && !(defines as MaterialDefines | null)?.isDirty) continue;
    (mesh["_internalMeshDataInfo"] as { _effectiveMaterial: unknown })._effectiveMaterial = null;
  }
}

function keepAsking(mesh: Mesh): void {
  if (watched.has(mesh)) return;
  watched.add(mesh);
  mesh.onBeforeRenderObservable.add(askMaterialIfStale);
}

export function reviseShader(subMesh: SubMesh): void {
  subMesh._drawWrappers.forEach(markStale);
  const mesh = subMesh.getRenderingMesh();
  if (mesh._instanceDataStorage.isFrozen) keepAsking(mesh);
}

/** Does so for every submesh that a material draws. */
export function reviseShadersOf(material: Material): void {
  if (!hasChosenShaders(material)) return;
  const scene = material.getScene();
  const holders = [material, ...scene.multiMaterials.filter(({ subMaterials }) => subMaterials.includes(material))];
  const bound = holders.flatMap((holder) => holder.getBindedMeshes());
  // The scene's default material is bound to no mesh.
  for (const { subMeshes } of bound.length ? bound : scene.meshes) {
    for (const subMesh of subMeshes ?? [])
      if ((subMesh.getMaterial(false) ?? material) === material) reviseShader(subMesh);
  }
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

/** Whether Babylon is about to look at the material's textures again. */
export const areTexturesDirty = (defines: MaterialDefines): boolean => defines._areTexturesDirty;

/** Whether the scene's last draw had this material and shader. Babylon then skips the material's own uniforms too. */
export function repeatsLastDraw(material: Material, subMesh: SubMesh): boolean {
  const scene = material.getScene();
  const { effect, _forceRebindOnNextCall: isForced } = subMesh._drawWrapper;
  return scene.getCachedEffect() === effect && scene.getCachedMaterial() === material && !isForced;
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { materialsOf, sourceOf } from "../mesh/collectMeshes.js";
import { isConvertible, toPbr } from "./toPbr.js";

/** Puts `to` wherever these meshes, or their levels of detail, have `from`, in a MultiMaterial too. */
export function swapMaterial(meshes: Iterable<AbstractMesh>, from: Material, to: Material): void {
  for (const source of [...meshes].map(sourceOf)) {
    for (const mesh of [source, ...(source.getLODLevels?.() ?? []).flatMap((level) => level.mesh ?? [])]) {
      if (mesh.material === from) mesh.material = to;
      else if (mesh.material) swapPart(mesh.material as MultiMaterial, from, to);
    }
  }
}

function swapPart(multi: MultiMaterial, from: Material, to: Material): void {
  if (multi.subMaterials?.includes(from)) {
    multi.subMaterials = multi.subMaterials.map((each) => (each === from ? to : each));
  }
}

export interface Conversion {
  /** The new material for each original. */
  readonly converted: ReadonlyMap<Material, PBRMaterial>;
  /** Puts the originals back, on copies of the meshes too, and disposes the new materials but not their textures. */
  undo(): void;
}

/** Replaces each StandardMaterial and OpenPBRMaterial of these meshes with a PBRMaterial. Others are left alone. */
export function convertMaterials(owner: string, meshes: readonly AbstractMesh[]): Conversion {
  const converted = new Map<Material, PBRMaterial>();
  for (const material of new Set(meshes.flatMap(materialsOf))) {
    if (material && isConvertible(material)) converted.set(material, toPbr(owner, material));
  }
  for (const [original, pbr] of converted) swapMaterial(meshes, original, pbr);
  const undo = () => {
    for (const [original, pbr] of converted) {
      swapMaterial([...meshes, ...pbr.getBindedMeshes()], pbr, original);
      for (const multi of pbr.getScene().multiMaterials) swapPart(multi, pbr, original);
      pbr.dispose();
    }
    converted.clear();
  };
  return { converted, undo };
}

// The materials of a loaded model, as the importer sees them.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { collectMeshes, materialsOf, sourceOf } from "../../../src/mesh/collectMeshes.js";
import { colorTextureOf, needsFlippedImages } from "../../../src/textures/orientation.js";
import type { UvOrigin } from "./apply.js";
import { fail, owner } from "./source.js";

/** A node with its descendants, or what Babylon's loaders return. */
export type Model = Node | { meshes: readonly AbstractMesh[] };

export interface Target {
  material: Material;
  meshes: AbstractMesh[];
}

const subMaterialsOf = (mesh: AbstractMesh) => (mesh.material as MultiMaterial | null)?.subMaterials;

export function collectTargets(model: Model): Target[] {
  const listed = (model as { meshes?: readonly AbstractMesh[] } | null)?.meshes;
  const targets = new Map<Material, Target>();
  for (const mesh of new Set((listed ?? collectMeshes(owner, model as Node)).map(sourceOf))) {
    for (const material of materialsOf(mesh)) {
      if (material) targets.set(material, { material, meshes: [...(targets.get(material)?.meshes ?? []), mesh] });
    }
  }
  if (!targets.size) fail("the model has no materials. Give each mesh a PBRMaterial named like its textures.");
  return [...targets.values()];
}

/** What a material is known by, the most telling first. A mesh's name counts only if it has no other material. */
export function namesOf({ material, meshes }: Target): string[] {
  const texture = colorTextureOf(material);
  const names = [texture?.name, texture?.getInternalTexture()?.url];
  return [material.name, ...names, ...meshes.map((mesh) => !subMaterialsOf(mesh) && mesh.name)].filter(
    (name): name is string => !!name && name.length < 1000,
  );
}

export const uvOriginOf = ({ material }: Target): UvOrigin => (needsFlippedImages(material) ? "bottom" : "top");

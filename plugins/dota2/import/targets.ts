// The materials of a loaded model, as the importer sees them.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { collectMeshes, materialsOf, sourceOf } from "../../../src/mesh/collectMeshes.js";
import { colorTextureOf, needsFlippedImages } from "../../../src/textures/orientation.js";
import type { UvOrigin } from "./apply.js";
import { histories, imported } from "./history.js";
import { fail, owner, pathOf } from "./source.js";

/** A node with its descendants, or what Babylon's loaders return. */
export type Model = Node | { meshes: readonly AbstractMesh[] };

export interface Target {
  material: Material;
  meshes: AbstractMesh[];
  /** What the colour map that it came with is known by. */
  colorNames: string[];
}

const subMaterialsOf = (mesh: AbstractMesh) => (mesh.material as MultiMaterial | null)?.subMaterials;

/** Longer names are data URLs. */
const isName = (name: unknown): name is string => typeof name === "string" && !!name && name.length < 1000;

function colorNamesOf(material: Material): string[] {
  const texture = colorTextureOf(material) as Texture | null;
  if (!texture) return [];
  if (imported.has(texture) && histories.has(material)) return [...histories.get(material)!.colorNames];
  // The glTF loader puts "data:" before an image's URL, labels it with the image's name, and names it after the material.
  const urls = [texture.url, texture.getInternalTexture()?.url].filter(isName);
  const names = [texture.getInternalTexture()?.label, texture.name].filter(isName);
  return [
    ...urls.map((url) => pathOf(url.replace(/^(data:)?(file:)?/, ""))),
    ...names.filter((name) => !name.endsWith(" (Base Color)")),
  ];
}

export function collectTargets(model: Model): Target[] {
  const listed = (model as { meshes?: readonly AbstractMesh[] } | null)?.meshes;
  const targets = new Map<Material, Target>();
  for (const mesh of new Set((listed ?? collectMeshes(owner, model as Node)).map(sourceOf))) {
    for (const material of materialsOf(mesh)) {
      if (!material) continue;
      if (!targets.has(material)) targets.set(material, { material, meshes: [], colorNames: colorNamesOf(material) });
      targets.get(material)!.meshes.push(mesh);
    }
  }
  if (!targets.size) fail("the model has no materials. Give each mesh a PBRMaterial named like its textures.");
  return [...targets.values()];
}

/** What a material is known by, the most telling first. A mesh's name counts only if it has no other material. */
export const namesOf = ({ material, meshes }: Target): string[] =>
  [material.name, ...meshes.map((mesh) => !subMaterialsOf(mesh) && mesh.name)].filter(isName);

export const uvOriginOf = ({ material }: Target): UvOrigin => (needsFlippedImages(material) ? "bottom" : "top");

// The package's features as the panel shows them. The registry says which there are.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { HairStrandsPlugin, RegisterCharacterMaterials, type CharacterPlugin } from "../plugins/index.js";
import { listLookFeatures } from "../plugins/looks/features.js";
import type { Feature, LiveFeature } from "../src/features/feature.js";
import { findFeature, listFeatures } from "../src/features/registry.js";
import { materialsOf } from "../src/mesh/collectMeshes.js";

RegisterCharacterMaterials();

/** One without any, but for `isEnabled`, only serves another part of the package. */
const hasOptions = ({ parameters }: Feature) => Object.keys(parameters).length > 1;

/** Those that a look can hold, lighting models first, and then those that only a groom brings. */
export const allFeatures = (): Feature[] => [...new Set([...listLookFeatures(), ...listFeatures().filter(hasOptions)])];

export function featureOf(key: string): Feature {
  const feature = findFeature(key);
  if (!feature) throw new Error(`There is no feature "${key}" in this version of the page.`);
  return feature;
}

/** Where the class's name does not make a good one. */
const titles: Record<string, string> = { dota2: "Dota 2", groom: "Strands", cards: "Cards", outline: "Outline" };

export const titleOf = ({ key, name }: Feature): string => titles[key] ?? name.replace(/Plugin$/, "");

/** It makes the mesh's shape, so it cannot be switched off. */
export const isGeometry = ({ type }: Feature): boolean => type === HairStrandsPlugin;

/** A feature on one of a mesh's materials. */
export const findOn = (feature: Feature, mesh: AbstractMesh, material: Material | null): LiveFeature | null =>
  feature.type ? (material?.pluginManager?.getPlugin<CharacterPlugin>(feature.name) ?? null) : feature.find(mesh);

export const isShaded = (mesh: AbstractMesh): boolean =>
  materialsOf(mesh).some((material) => listFeatures().some((feature) => findOn(feature, mesh, material)));

/** Leaves what stock Babylon would draw. */
export function removeShading(mesh: AbstractMesh): void {
  for (const feature of allFeatures().filter((each) => !isGeometry(each))) {
    if (!feature.type) feature.remove([mesh]);
    else
      for (const material of materialsOf(mesh)) (findOn(feature, mesh, material) as CharacterPlugin | null)?.dispose();
  }
}

import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { referenceResolver, referencesOf, type MeshReference } from "../../src/mesh/meshReferences.js";
import { rendererName } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import type { OutlineRegistry } from "./outlineRegistry.js";

interface SavedScene {
  toonOutlines?: { format: number; meshes: MeshReference[]; parameters: Record<string, unknown> }[];
}

export function serializeOutlines(registry: OutlineRegistry, saved: SavedScene): void {
  const { meshes } = registry;
  if (!meshes.length) return;
  const references = referencesOf(meshes[0].getScene().meshes);
  for (const outline of registry.outlines) {
    const own = meshes.filter((mesh) => references.has(mesh) && registry.outlineOf(mesh) === outline);
    (saved.toonOutlines ??= []).push({
      format: formatVersion,
      meshes: own.map((mesh) => references.get(mesh)!),
      parameters: outline.parameters.serialize(),
    });
  }
}

export function parseOutlines(
  saved: SavedScene,
  container: AssetContainer,
  rootUrl: string,
  add: (meshes: AbstractMesh[]) => Outline,
): void {
  if (!saved.toonOutlines) return;
  const resolve = referenceResolver(container.meshes);
  for (const { format, meshes, parameters } of saved.toonOutlines) {
    readSaved(rendererName, format, () => add(resolve(meshes)).parameters.parse(parameters, container.scene, rootUrl));
  }
}

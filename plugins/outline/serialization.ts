import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { checkFormatVersion, formatVersion } from "../../src/formatVersion.js";
import { rendererName } from "./hullFeature.js";
import type { Outline } from "./outline.js";
import type { OutlineRegistry } from "./outlineRegistry.js";

/** Ids need not be unique, so a mesh is also given its rank among the saved meshes with that id. */
type MeshReference = [id: string, rank: number];

interface SavedScene {
  toonOutlines?: { version: number; meshes: MeshReference[]; parameters: Record<string, unknown> }[];
}

/** Babylon saves and loads each source mesh followed by its instances. */
function inSavedOrder(meshes: readonly AbstractMesh[]): AbstractMesh[] {
  const sources = meshes.filter((mesh) => !mesh.isAnInstance && !mesh.doNotSerialize);
  return sources
    .flatMap((mesh) => [mesh, ...((mesh as { instances?: AbstractMesh[] }).instances ?? [])])
    .filter((mesh) => !mesh.doNotSerialize);
}

function referencesOf(meshes: readonly AbstractMesh[]): Map<AbstractMesh, MeshReference> {
  const counts = new Map<string, number>();
  return new Map(
    inSavedOrder(meshes).map((mesh) => {
      const rank = counts.get(mesh.id) ?? 0;
      counts.set(mesh.id, rank + 1);
      return [mesh, [mesh.id, rank]];
    }),
  );
}

export function serializeOutlines(registry: OutlineRegistry, saved: SavedScene): void {
  const { meshes } = registry;
  if (!meshes.length) return;
  const references = referencesOf(meshes[0].getScene().meshes);
  for (const outline of registry.outlines) {
    const own = meshes.filter((mesh) => references.has(mesh) && registry.outlineOf(mesh) === outline);
    (saved.toonOutlines ??= []).push({
      version: formatVersion,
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
  const loaded = new Map(
    [...referencesOf(container.meshes)].map(([mesh, reference]) => [JSON.stringify(reference), mesh]),
  );
  for (const { version, meshes, parameters } of saved.toonOutlines) {
    checkFormatVersion(rendererName, version);
    const outline = add(meshes.flatMap((reference) => loaded.get(JSON.stringify(reference)) ?? []));
    outline.parameters.parse(parameters, container.scene, rootUrl);
  }
}

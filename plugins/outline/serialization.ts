import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { referenceResolver, referencesOf, type MeshReference } from "../../src/mesh/meshReferences.js";
import type { Assignments } from "../../src/passes/assignments.js";
import type { Outline } from "./outline.js";
import { rendererName } from "./parameters.js";

interface SavedScene {
  toonOutlines?: { format: number; meshes: MeshReference[]; parameters: Record<string, unknown> }[];
}

export function serializeOutlines(
  outlines: Assignments<Outline>,
  saved: SavedScene,
  all: readonly AbstractMesh[],
): void {
  const references = referencesOf(all);
  for (const outline of outlines.styles) {
    const meshes = outlines.meshesOf(outline).flatMap((mesh) => (references.has(mesh) ? [references.get(mesh)!] : []));
    if (!meshes.length) continue;
    (saved.toonOutlines ??= []).push({ format: formatVersion, meshes, parameters: outline.parameters.serialize() });
  }
}

export function parseOutlines(
  saved: SavedScene,
  loaded: readonly AbstractMesh[],
  rootUrl: string,
  add: (meshes: AbstractMesh[]) => Outline,
): void {
  if (!saved.toonOutlines) return;
  const resolve = referenceResolver(loaded);
  for (const { format, meshes, parameters } of saved.toonOutlines) {
    readSaved(rendererName, format, () => {
      // Only some meshes of the file may have been asked for.
      const found = resolve(meshes);
      if (found.length) add(found).parameters.parse(parameters, found[0].getScene(), rootUrl);
    });
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { referenceResolver, referencesOf, type MeshReference } from "../../src/mesh/meshReferences.js";
import type { Fit } from "./fit.js";
import type { FurredMeshes } from "./furredMeshes.js";
import { furName } from "./parameters.js";

interface SavedScene {
  furs?: { format: number; name: string; coats: [MeshReference, Fit][]; parameters: Record<string, unknown> }[];
}

export function serializeFurs(furred: FurredMeshes, saved: SavedScene, all: readonly AbstractMesh[]): void {
  const references = referencesOf(all);
  for (const fur of furred.furs.styles) {
    const meshes = furred.furs.meshesOf(fur).filter((mesh) => references.has(mesh));
    if (!meshes.length) continue;
    (saved.furs ??= []).push({
      format: formatVersion,
      name: fur.name,
      coats: meshes.map((mesh) => [references.get(mesh)!, furred.fitOf(mesh)]),
      parameters: fur.parameters.serialize(),
    });
  }
}

export function parseFurs(
  saved: SavedScene,
  loaded: readonly AbstractMesh[],
  create: (name: string, fits: Map<AbstractMesh, Fit>, parameters: Record<string, unknown>) => void,
): void {
  if (!saved.furs) return;
  const resolve = referenceResolver(loaded);
  for (const { format, name, coats, parameters } of saved.furs) {
    readSaved(furName, format, () => {
      const fits = new Map(
        coats.flatMap(([reference, fit]) => resolve([reference]).map((mesh) => [mesh, fit] as const)),
      );
      // A fur is freed with its last mesh, so one without any would stay for ever.
      if (fits.size) create(name, fits, parameters);
    });
  }
}

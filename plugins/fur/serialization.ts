import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { formatVersion, readSaved } from "../../src/formatVersion.js";
import { referenceResolver, referencesOf, type MeshReference } from "../../src/mesh/meshReferences.js";
import type { Fit } from "./fit.js";
import type { Fur } from "./fur.js";
import { furName } from "./furFeature.js";
import type { FurRenderer } from "./furRenderer.js";

interface SavedScene {
  furs?: { format: number; name: string; coats: [MeshReference, Fit][]; parameters: Record<string, unknown> }[];
}

export function serializeFurs(scene: Scene, { furs, wardrobe }: FurRenderer, saved: SavedScene): void {
  const references = referencesOf(scene.meshes);
  saved.furs = [...furs].map(({ name, meshes, parameters }) => ({
    format: formatVersion,
    name,
    coats: meshes
      .filter((mesh) => references.has(mesh))
      .map((mesh) => [references.get(mesh)!, wardrobe.coats.get(mesh)!.fit]),
    parameters: parameters.serialize(),
  }));
}

export function parseFurs(
  saved: SavedScene,
  container: AssetContainer,
  rootUrl: string,
  create: (name: string, coats: [AbstractMesh, Fit][]) => Fur,
): void {
  if (!saved.furs) return;
  const resolve = referenceResolver(container.meshes);
  for (const { format, name, coats, parameters } of saved.furs) {
    readSaved(furName, format, () => {
      const found = coats.flatMap(([reference, fit]) =>
        resolve([reference]).map((mesh): [AbstractMesh, Fit] => [mesh, fit]),
      );
      // A fur is freed with its last mesh, so one without any would stay for ever.
      if (found.length) create(name, found).parameters.parse(parameters, container.scene, rootUrl);
    });
  }
}

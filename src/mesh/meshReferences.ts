import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** Ids need not be unique, so a mesh is also given its rank among the saved meshes with that id. */
export type MeshReference = [id: string, rank: number];

/** Babylon saves and loads each source mesh followed by its instances. */
function inSavedOrder(meshes: readonly AbstractMesh[]): AbstractMesh[] {
  const sources = meshes.filter((mesh) => !mesh.isAnInstance && !mesh.doNotSerialize);
  return sources
    .flatMap((mesh) => [mesh, ...((mesh as { instances?: AbstractMesh[] }).instances ?? [])])
    .filter((mesh) => !mesh.doNotSerialize);
}

/** How a saved scene refers to each of its meshes. */
export function referencesOf(meshes: readonly AbstractMesh[]): Map<AbstractMesh, MeshReference> {
  const counts = new Map<string, number>();
  return new Map(
    inSavedOrder(meshes).map((mesh) => {
      const rank = counts.get(mesh.id) ?? 0;
      counts.set(mesh.id, rank + 1);
      return [mesh, [mesh.id, rank]];
    }),
  );
}

/** @returns a function that finds the meshes behind saved references among those just loaded */
export function referenceResolver(meshes: readonly AbstractMesh[]): (references: MeshReference[]) => AbstractMesh[] {
  const loaded = new Map([...referencesOf(meshes)].map(([mesh, reference]) => [JSON.stringify(reference), mesh]));
  return (references) => references.flatMap((reference) => loaded.get(JSON.stringify(reference)) ?? []);
}

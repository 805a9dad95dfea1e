import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/**
 * Calls `refresh` whenever culling, picking, shadows or the application ask for a mesh's bounds.
 * @returns a function that ends this
 */
export function refreshBoundsOnDemand(mesh: AbstractMesh, refresh: () => void): () => void {
  const stock = mesh.getBoundingInfo.bind(mesh);
  let isRefreshing = false;
  let isEnded = false;
  mesh.getBoundingInfo = () => {
    if (!isRefreshing && !isEnded) {
      isRefreshing = true;
      refresh();
      isRefreshing = false;
    }
    return stock();
  };
  return () => void (isEnded = true);
}

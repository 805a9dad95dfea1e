import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** @returns a function that stops watching, which the callbacks may call */
export function watchMesh(
  mesh: AbstractMesh,
  onDisposed: () => void,
  onCloned: (clone: AbstractMesh) => void,
): () => void {
  const observers = [
    mesh.onDisposeObservable.add(onDisposed),
    mesh.onClonedObservable.add((clone) => onCloned(clone as AbstractMesh)),
  ];
  // Deferred: Babylon skips the next observer if one is removed while it is being notified.
  return () => observers.forEach((observer) => observer.remove(true));
}

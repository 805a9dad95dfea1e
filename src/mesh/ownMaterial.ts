import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { disposeUnused } from "../textures/disposeUnused.js";
import { watchMesh } from "./watchMesh.js";

/** Disposes a material that was made for a mesh along with it, unless a clone still uses it. */
export function ownMaterial(mesh: Mesh, material: Material, textures: BaseTexture[] = []): void {
  mesh.material = material;
  const release = () => {
    // The bound meshes include those that wait in an AssetContainer.
    const isUsed = material.getBindedMeshes().some((other) => !other.isDisposed());
    if (isUsed || !mesh.getScene().materials.includes(material)) return;
    material.dispose();
    disposeUnused(textures);
  };
  const watch = (user: AbstractMesh): void => void watchMesh(user, release, watch);
  watch(mesh);
}

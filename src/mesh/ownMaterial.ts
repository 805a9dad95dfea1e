import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** Disposes a material that was made for a mesh along with it, unless a clone still uses it. */
export function ownMaterial(mesh: Mesh, material: Material, textures: BaseTexture[] = []): void {
  mesh.material = material;
  const release = (user: Mesh) =>
    user.onDisposeObservable.addOnce(() => {
      const { materials } = mesh.getScene();
      // These include the meshes that wait in an AssetContainer.
      if (!materials.includes(material) || material.getBindedMeshes().some((other) => !other.isDisposed())) return;
      material.dispose();
      for (const texture of textures) if (!materials.some((other) => other.hasTexture(texture))) texture.dispose();
    });
  const watch = (user: Mesh) => {
    release(user);
    user.onClonedObservable.add((clone) => watch(clone as Mesh));
  };
  watch(mesh);
}

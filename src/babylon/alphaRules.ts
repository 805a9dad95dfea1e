import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

const stockOf = (material: Material) => Object.getPrototypeOf(material) as Material;

/** Whether the material would blend the mesh, were it not for `treatAsCutOut`. */
export const blendsByItself = (material: Material, mesh: AbstractMesh): boolean =>
  stockOf(material).needAlphaBlendingForMesh.call(material, mesh);

/**
 * Tells Babylon that a material is alpha-tested, without changing any property that is cloned, saved or exported.
 * @param cutOutTexture what shadows and depth passes cut by, if not the material's usual choice
 * @returns a function that ends this
 */
export function treatAsCutOut(
  material: Material,
  isCutOut: (mesh: AbstractMesh) => boolean,
  cutOutTexture: () => BaseTexture | null,
): () => void {
  const stock = stockOf(material);
  material.needAlphaBlendingForMesh = (mesh) => !isCutOut(mesh) && blendsByItself(material, mesh);
  material.needAlphaTestingForMesh = (mesh) => isCutOut(mesh) || stock.needAlphaTestingForMesh.call(material, mesh);
  material.getAlphaTestTexture = () => cutOutTexture() ?? stock.getAlphaTestTexture.call(material);
  return () => {
    const own: Partial<Material> = material;
    delete own.needAlphaBlendingForMesh;
    delete own.needAlphaTestingForMesh;
    delete own.getAlphaTestTexture;
  };
}

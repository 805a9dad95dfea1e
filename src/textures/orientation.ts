import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { isFromGltf } from "../babylon/materials.js";

/** Whether an image's top row lies at v = 1. Babylon flips most images as it loads them, but not those of glTF. */
export const isFlipped = (texture: BaseTexture | null): boolean =>
  !!(texture?.isRenderTarget || texture?.getInternalTexture()?.invertY);

/** A material's base colour map, be it PBR or standard. */
export const colorTextureOf = (material: Material): BaseTexture | null =>
  (material as PBRMaterial).albedoTexture ?? (material as StandardMaterial).diffuseTexture ?? null;

/** Whether a new image must be flipped to lie on a material: as its colour map is or, without one, as its format has it. */
export function needsFlippedImages(material: Material): boolean {
  const texture = colorTextureOf(material);
  if (texture?.getInternalTexture()) return isFlipped(texture);
  return !isFromGltf(material);
}

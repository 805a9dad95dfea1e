import type { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";

/** Which channels an OpenPBRMaterial reads. The glTF loader sets these, and they have no public getters. */
export const openPbrChannelsOf = (material: OpenPBRMaterial) => ({
  isAlphaInBaseColor: material._useAlphaFromBaseColorTexture,
  isMetalnessInBlue: material._useMetallicFromMetallicTextureBlue,
  isRoughnessInGreen: material._useRoughnessFromMetallicTextureGreen,
  isSpecularWeightInColor: material._useSpecularWeightFromSpecularColorTexture,
  isSpecularWeightInAlpha: material._useSpecularWeightFromAlpha,
});

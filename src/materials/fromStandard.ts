import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";

/**
 * A Phong exponent n gives a lobe as wide as alpha = sqrt(2 / (n + 2)), and alpha is the roughness squared.
 * Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces", section 5.2.
 */
const roughnessOf = (exponent: number): number => (2 / (Math.max(exponent, 0) + 2)) ** 0.25;

/** StandardMaterial adds its emissive map to its emissive colour, and by default multiplies the sum by the diffuse map. */
function emissionOf(from: StandardMaterial) {
  if (from.emissiveTexture) return { color: Color3.White(), texture: from.emissiveTexture };
  const color = from.emissiveColor.toLinearSpace();
  if (from.useEmissiveAsIllumination || color.equals(Color3.BlackReadOnly)) return { color, texture: null };
  if (from.linkEmissiveWithDiffuse) color.multiplyInPlace(from.diffuseColor.toLinearSpace());
  return { color, texture: from.diffuseTexture };
}

export function fromStandard(from: StandardMaterial): Partial<PBRMaterial> {
  const emission = emissionOf(from);
  const specular = from.specularTexture ? Color3.White() : from.specularColor.toLinearSpace();
  const strength = Math.max(specular.r, specular.g, specular.b);
  const lit = {
    albedoColor: from.diffuseColor.toLinearSpace(),
    albedoTexture: from.diffuseTexture,
    emissiveColor: emission.color,
    emissiveTexture: emission.texture,
  };
  // PBR's own disableLighting would still let the environment in.
  const unlit = { unlit: true, albedoColor: emission.color, albedoTexture: from.diffuseTexture ?? emission.texture };
  return {
    ...(from.disableLighting ? unlit : lit),
    useAlphaFromAlbedoTexture: from.useAlphaFromDiffuseTexture,
    opacityTexture: from.opacityTexture,
    bumpTexture: from.bumpTexture,
    metallic: 0,
    roughness: strength ? roughnessOf(from.specularPower) : 1,
    metallicF0Factor: Math.min(strength, 1),
    metallicReflectanceColor: strength ? specular.scale(1 / strength) : Color3.White(),
    reflectanceTexture: from.specularTexture,
    useSpecularOverAlpha: from.useSpecularOverAlpha,
    useRadianceOverAlpha: from.useReflectionOverAlpha,
    ambientColor: from.ambientColor.toLinearSpace(),
    ambientTexture: from.ambientTexture,
    ambientTextureImpactOnAnalyticalLights: 1,
    lightmapTexture: from.lightmapTexture,
    useLightmapAsShadowmap: from.useLightmapAsShadowmap,
    // Point lights that were set up for this material would otherwise fade within a unit or two.
    usePhysicalLightFalloff: false,
  };
}

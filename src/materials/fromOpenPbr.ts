import type { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { openPbrChannelsOf } from "../babylon/openPbrChannels.js";

export function fromOpenPbr(from: OpenPBRMaterial): Partial<PBRMaterial> {
  const channels = openPbrChannelsOf(from);
  const isRoughnessPacked = channels.isRoughnessInGreen && !!from.baseMetalnessTexture;
  const weightTexture = channels.isSpecularWeightInAlpha ? from.specularWeightTexture : null;
  // OpenPBR reads opacity from red whatever this says, so the original is drawn as before.
  if (from.geometryOpacityTexture) from.geometryOpacityTexture.getAlphaFromRGB = true;
  return {
    albedoColor: from.baseColor.scale(from.baseWeight),
    albedoTexture: from.baseColorTexture,
    baseWeightTexture: from.baseWeightTexture,
    baseDiffuseRoughness: from.baseDiffuseRoughness,
    baseDiffuseRoughnessTexture: from.baseDiffuseRoughnessTexture,
    alpha: from.geometryOpacity,
    opacityTexture: from.geometryOpacityTexture,
    useAlphaFromAlbedoTexture: channels.isAlphaInBaseColor,
    forceAlphaTest: from.forceAlphaTest,
    // OpenPBR blends whenever it has an opacity, whatever its mode.
    transparencyMode: from.needAlphaBlending() && !from.needAlphaTesting() ? null : from.transparencyMode,
    bumpTexture: from.geometryNormalTexture,
    metallic: from.baseMetalness,
    roughness: from.specularRoughness,
    metallicTexture: from.baseMetalnessTexture,
    useMetallnessFromMetallicTextureBlue: channels.isMetalnessInBlue,
    useRoughnessFromMetallicTextureAlpha: false,
    useRoughnessFromMetallicTextureGreen: isRoughnessPacked,
    microSurfaceTexture: isRoughnessPacked ? null : from.specularRoughnessTexture,
    indexOfRefraction: from.specularIor,
    metallicF0Factor: from.specularWeight,
    metallicReflectanceColor: from.specularColor.clone(),
    reflectanceTexture: from.specularColorTexture,
    metallicReflectanceTexture: channels.isSpecularWeightInColor ? from.specularColorTexture : weightTexture,
    useOnlyMetallicFromMetallicReflectanceTexture: true,
    emissiveColor: from.emissionColor.clone(),
    emissiveTexture: from.emissionColorTexture,
    emissiveIntensity: from.emissionLuminance,
    ambientTexture: from.ambientOcclusionTexture,
    ambientTextureStrength: from.ambientOcclusionTexture?.level ?? 1,
    useAmbientInGrayScale: true,
    directIntensity: from.directIntensity,
    environmentIntensity: from.environmentIntensity,
    usePhysicalLightFalloff: from.usePhysicalLightFalloff,
    useGLTFLightFalloff: from.useGLTFLightFalloff,
    enableSpecularAntiAliasing: from.enableSpecularAntiAliasing,
    forceNormalForward: from.forceNormalForward,
    disableLighting: from.disableLighting,
    unlit: from.unlit,
  };
}

/** Gives each of OpenPBR's layers to the stock plugin that draws the like. */
export function copyLayers(from: OpenPBRMaterial, { clearCoat, sheen, iridescence, subSurface }: PBRMaterial): void {
  if (from.coatWeight) {
    Object.assign(clearCoat, {
      isEnabled: true,
      intensity: from.coatWeight,
      texture: from.coatWeightTexture,
      roughness: from.coatRoughness,
      textureRoughness: from.coatRoughnessTexture,
      useRoughnessFromMainTexture: false,
      indexOfRefraction: from.coatIor,
      bumpTexture: from.geometryCoatNormalTexture,
      isTintEnabled: !!from.coatColorTexture || !from.coatColor.equalsFloats(1, 1, 1),
      tintColor: from.coatColor.clone(),
      tintTexture: from.coatColorTexture,
    } satisfies Partial<typeof clearCoat>);
  }
  if (from.fuzzWeight) {
    Object.assign(sheen, {
      isEnabled: true,
      intensity: from.fuzzWeight,
      color: from.fuzzColor.clone(),
      texture: from.fuzzColorTexture,
      roughness: from.fuzzRoughness,
      useRoughnessFromMainTexture: false,
      albedoScaling: true,
    } satisfies Partial<typeof sheen>);
  }
  if (from.thinFilmWeight) {
    Object.assign(iridescence, {
      isEnabled: true,
      intensity: from.thinFilmWeight,
      texture: from.thinFilmWeightTexture,
      indexOfRefraction: from.thinFilmIor,
      // From micrometres to nanometres.
      minimumThickness: from.thinFilmThicknessMin * 1000,
      maximumThickness: from.thinFilmThickness * 1000,
      thicknessTexture: from.thinFilmThicknessTexture,
    } satisfies Partial<typeof iridescence>);
  }
  if (from.transmissionWeight) {
    Object.assign(subSurface, {
      isRefractionEnabled: true,
      refractionIntensity: from.transmissionWeight,
      refractionIntensityTexture: from.transmissionWeightTexture,
      useGltfStyleTextures: true,
      refractionTexture: from.backgroundRefractionTexture,
      tintColor: from.transmissionColor.clone(),
      maximumThickness: from.geometryThinWalled ? 0 : from.geometryThickness,
    } satisfies Partial<typeof subSurface>);
  }
}

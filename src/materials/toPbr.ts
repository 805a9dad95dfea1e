// The two classes are known by name and imported as types only, so that no bundle grows by them.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CharacterMaterialError } from "../errors.js";
import { copyLayers, fromOpenPbr } from "./fromOpenPbr.js";
import { fromStandard } from "./fromStandard.js";

/** What all three classes have, under one name and with one meaning. */
const commonProperties = [
  "id",
  "metadata",
  "alpha",
  "alphaMode",
  "alphaCutOff",
  "transparencyMode",
  "backFaceCulling",
  "cullBackFaces",
  "sideOrientation",
  "twoSidedLighting",
  "separateCullingPass",
  "needDepthPrePass",
  "disableDepthWrite",
  "disableColorWrite",
  "forceDepthWrite",
  "depthFunction",
  "zOffset",
  "zOffsetUnits",
  "useLogarithmicDepth",
  "fillMode",
  "pointSize",
  "fogEnabled",
  "clipPlane",
  "clipPlane2",
  "clipPlane3",
  "clipPlane4",
  "clipPlane5",
  "clipPlane6",
  "maxSimultaneousLights",
  "invertNormalMapX",
  "invertNormalMapY",
  "useObjectSpaceNormalMap",
  "useParallax",
  "useParallaxOcclusion",
  "parallaxScaleBias",
  "imageProcessingConfiguration",
] as const;

const isStandard = (material: Material): material is StandardMaterial => material.getClassName() === "StandardMaterial";
const isOpenPbr = (material: Material): material is OpenPBRMaterial => material.getClassName() === "OpenPBRMaterial";

/** Whether `toPbr` makes a new material for this one. */
export const isConvertible = (material: Material): boolean => isStandard(material) || isOpenPbr(material);

/** Throws in `owner`'s name unless the material is a PBRMaterial or can become one. */
export function checkConvertible(owner: string, material: Material): void {
  if (material instanceof PBRMaterial || isConvertible(material)) return;
  throw new CharacterMaterialError(
    owner,
    `material "${material.name}" is a ${material.getClassName()}. Replace it with a PBRMaterial.`,
  );
}

/**
 * A PBRMaterial as it is, or a new one of the same name that looks like a StandardMaterial or an OpenPBRMaterial.
 * The new one shares the original's textures and is on no mesh.
 */
export function toPbr(owner: string, material: Material): PBRMaterial {
  checkConvertible(owner, material);
  if (!isStandard(material) && !isOpenPbr(material)) return material as PBRMaterial;
  const pbr = new PBRMaterial(material.name, material.getScene());
  for (const key of commonProperties) Reflect.set(pbr, key, material[key]);
  material.stencil.copyTo(pbr.stencil);
  Object.assign(pbr, isStandard(material) ? fromStandard(material) : fromOpenPbr(material));
  if (isOpenPbr(material)) copyLayers(material, pbr);
  return pbr;
}

/** The names of the material's properties that are in use and that `toPbr` cannot carry over. */
export function lostInConversion(material: Material): string[] {
  let inUse = {};
  if (isStandard(material)) {
    const { reflectionTexture, refractionTexture, detailMap } = material;
    inUse = {
      reflectionTexture,
      refractionTexture,
      detailMap: detailMap.isEnabled,
      diffuseFresnelParameters: material.diffuseFresnelParameters?.isEnabled,
      emissiveFresnelParameters: material.emissiveFresnelParameters?.isEnabled,
      opacityFresnelParameters: material.opacityFresnelParameters?.isEnabled,
    };
  } else if (isOpenPbr(material)) {
    const { subsurfaceWeight, specularRoughnessAnisotropy, fuzzWeightTexture } = material;
    inUse = { subsurfaceWeight, specularRoughnessAnisotropy, fuzzWeightTexture };
  }
  return Object.entries(inUse).flatMap(([name, value]) => (value ? name : []));
}

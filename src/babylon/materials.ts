// What every kind of PBR material holds, under names that differ between the kinds or are private.
import { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

export const albedoColorOf = (material: PBRBaseMaterial): Color3 => material._albedoColor;
export const albedoTextureOf = (material: PBRBaseMaterial): BaseTexture | null => material._albedoTexture;
export const opacityTextureOf = (material: PBRBaseMaterial): BaseTexture | null => material._opacityTexture;
export const emissiveTextureOf = (material: PBRBaseMaterial): BaseTexture | null => material._emissiveTexture;
export const bumpTextureOf = (material: PBRBaseMaterial): BaseTexture | null => material._bumpTexture;

export const isFromGltf = (material: Material): boolean =>
  !!(material._internalMetadata as { gltf?: unknown } | undefined)?.gltf;

/** Whether the material takes the mesh's clockwise triangles for its front. */
export const isClockwise = (material: Material | null, mesh: Mesh): boolean =>
  (material?.sideOrientation ?? mesh.sideOrientation) === Material.ClockWiseSideOrientation;

// Puts prepared images on materials. Nothing here can fail, so that an import happens wholly or not at all.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ParameterSet } from "../../../src/parameters/parameterSet.js";
import type { Dota2Plugin } from "../dota2Plugin.js";
import { dota2Parameters } from "../parameters.js";
import { createPixelTexture, nearestMip, type Layout } from "../pixelTexture.js";
import { slots, type Dota2Slot } from "../textureNames.js";
import type { Prepared } from "./images.js";
import type { Dota2MaterialReport } from "./recipe.js";
import { owner } from "./source.js";

export type Textures = Partial<Record<Dota2Slot, BaseTexture>>;

/** Where v = 0 lies in an image: glTF has it at the top; FBX, OBJ and Babylon's own shapes at the bottom. */
export type UvOrigin = "top" | "bottom";

const transparencyModes = { opaque: 0, test: 1, blend: 2 };

/** How a colour map lies on the mesh. gltfpack, for one, scales quantised UVs back in every texture's transform. */
export function placementOf(texture: BaseTexture | null): Partial<Texture> {
  const { coordinatesIndex, uScale, vScale, uOffset, vOffset, wAng, uRotationCenter, vRotationCenter } = (texture ??
    {}) as Texture;
  if (uScale === undefined) return {};
  return { coordinatesIndex, uScale, vScale, uOffset, vOffset, wAng, uRotationCenter, vRotationCenter };
}

export function createTextures(
  { images, recipe }: Prepared,
  origin: UvOrigin,
  placement: Partial<Texture>,
  scene: Scene,
): Textures {
  const textures: Textures = {};
  for (const slot of slots) {
    const pixels = images[slot];
    if (!pixels) continue;
    let layout: Layout = origin === "top" ? "map" : "flippedMap";
    if (slot.endsWith("Warp")) layout = slot === "colorWarp" ? "volume" : "table";
    if (slot === "cubeMap") layout = "cube";
    textures[slot] = createPixelTexture(`${recipe.name}_${slot}`, pixels, layout, scene);
    textures[slot].gammaSpace = ["color", "colorWarp", "detail", "cubeMap"].includes(slot);
    if (/map/i.test(layout) && slot !== "detail") Object.assign(textures[slot], placement);
    // Masks only steer the lighting, and anisotropic filtering would be half the cost of reading them.
    if (slot !== "color" && slot !== "normal") textures[slot].anisotropicFilteringLevel = 1;
  }
  // These four scale only the highlight and the rim, where a step between mip levels does not show.
  textures.masks2?.updateSamplingMode(nearestMip);
  if (textures.detail && recipe.detailTransform) {
    const [uScale, vScale = uScale] = recipe.detailTransform.scale;
    const [uOffset, down = uOffset] = recipe.detailTransform.offset;
    const vOffset = origin === "top" ? down : 1 - vScale - down;
    Object.assign(textures.detail, { uScale, vScale, uOffset, vOffset } satisfies Partial<Texture>);
  }
  return textures;
}

function dressMaterial(material: PBRMaterial, prepared: Prepared, textures: Textures, origin: UvOrigin): void {
  const { recipe, transparency } = prepared;
  if (textures.color) {
    textures.color.hasAlpha = !!material.albedoTexture?.hasAlpha;
    material.albedoTexture = textures.color;
    material.albedoColor = Color3.White();
  }
  if (transparency) {
    const hasAlpha = transparency !== "opaque";
    material.transparencyMode = transparencyModes[transparency];
    material.alphaCutOff = recipe.alphaCutOff ?? 0.5;
    material.opacityTexture = textures.translucency ?? null;
    material.useAlphaFromAlbedoTexture = hasAlpha && !textures.translucency;
    if (material.albedoTexture) material.albedoTexture.hasAlpha = material.useAlphaFromAlbedoTexture;
  }
  if (textures.normal) {
    // Makes the frame that Babylon derives for meshes without tangents point right and up in the image.
    const isLeftHanded = !material.getScene().useRightHandedSystem;
    material.bumpTexture = textures.normal;
    material.invertNormalMapX = isLeftHanded;
    material.invertNormalMapY = isLeftHanded === (origin === "bottom");
  }
  if (textures.masks1) {
    // Exporters wire the self-illumination mask to emission, which would now count twice.
    material.emissiveTexture = null;
    material.emissiveColor = Color3.Black();
  }
  // An FBX file wires the specular mask here, where it would only take one of the sixteen samplers.
  material.reflectanceTexture = null;
  if (recipe.isTwoSided) Object.assign(material, { backFaceCulling: false, twoSidedLighting: true });
}

/**
 * Where no material file gives values: the medians of 569 of Valve's hero materials, since the shader's own defaults
 * leave a hero matte. A specular warp spreads the highlight over most of the surface, so it is not scaled up.
 */
const typicalOptions = ({ specularWarp }: Textures) => ({ specularScale: specularWarp ? 1 : 5, specularExponent: 20 });

/** Gives a plugin and its material all of a recipe, and the defaults for what the recipe leaves out. */
export function applyRecipe(
  plugin: Dota2Plugin,
  prepared: Prepared,
  textures: Textures,
  origin: UvOrigin,
): Dota2MaterialReport {
  const material = plugin.material as PBRMaterial;
  const options = new ParameterSet(owner, dota2Parameters, {
    ...(prepared.recipe.file ? prepared.recipe.options : typicalOptions(textures)),
    masks1Texture: textures.masks1,
    masks2Texture: textures.masks2,
    fresnelWarpTexture: textures.fresnelWarp,
    diffuseWarpTexture: textures.diffuseWarp,
    specularWarpTexture: textures.specularWarp,
    colorWarpTexture: textures.colorWarp,
    detailTexture: textures.detail,
    cubeMapTexture: textures.cubeMap,
    cubeMapMaskTexture: textures.cubeMapSeparateMask,
  }).copy();
  if (origin === "bottom") options.detailScroll!.y *= -1;
  plugin.parameters.assign(options);
  dressMaterial(material, prepared, textures, origin);
  return { material, plugin, ...prepared.report };
}

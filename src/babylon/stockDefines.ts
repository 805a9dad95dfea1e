// What this package knows about the defines of Babylon's PBR shaders.

export type Defines = Record<string, boolean | number | string>;

/** The samplers that one shader stage may use on every WebGL2 and WebGPU device. */
export const maxSamplers = 16;

const samplerDefines = new RegExp(
  "^(ALBEDO|BASE_WEIGHT|BASE_DIFFUSE_ROUGHNESS|AMBIENT|OPACITY|EMISSIVE|LIGHTMAP|REFLECTIVITY|MICROSURFACEMAP|" +
    "(METALLIC_)?REFLECTANCE|BUMP|DETAIL|DECAL|REFLECTION|USEIRRADIANCEMAP|ENVIRONMENTBRDF|COLORGRADING|" +
    "CLEARCOAT_BUMP|SS_REFRACTION|(CLEARCOAT|IRIDESCENCE|SHEEN|ANISOTROPIC|SS)_(\\w+_)?TEXTURE(_ROUGHNESS)?|" +
    "(SHADOW|SHADOWPCSS|(PROJECTED|IES)LIGHTTEXTURE|RECTAREALIGHTEMISSIONTEXTURE)\\d+)$",
);
const doubleSamplerDefines = /^(AREALIGHTUSED|ORDER_INDEPENDENT_TRANSPARENCY|CLUSTLIGHT\d+)$/;

/** How many samplers Babylon's own fragment code uses under these defines. */
export function countStockSamplers(defines: Defines): number {
  let count = 0;
  for (const name in defines) {
    if (defines[name] !== true || name.includes("_USE_")) continue;
    count += samplerDefines.test(name) ? 1 : doubleSamplerDefines.test(name) ? 2 : 0;
  }
  return count;
}

export function switchOff(defines: Defines, names: string): void {
  for (const name of names.split(" ")) defines[name] = false;
}

const replacedTerms =
  "SPECULARTERM ENVIRONMENTBRDF USESPHERICALINVERTEX RADIANCEOVERALPHA SPECULAROVERALPHA " +
  "MICROSURFACEMAP METALLIC_REFLECTANCE REFLECTANCE";

const droppedTerms = /* @__PURE__ */ new WeakMap<Defines, string[]>();

/** Compiles out the stock terms that a lighting model replaces, with their samplers. */
export function dropReplacedTerms(defines: Defines, keepsSpecular: boolean): void {
  defines.UNLIT = false;
  if (keepsSpecular || defines.CLEARCOAT || defines.SHEEN || defines.SUBSURFACE) return;
  const names = replacedTerms + (defines.AOSTOREINMETALMAPRED ? "" : " REFLECTIVITY");
  const dropped = names.split(" ").filter((name) => defines[name]);
  droppedTerms.set(defines, dropped);
  switchOff(defines, names);
}

/** Undoes the last `dropReplacedTerms`, since Babylon writes again only those defines whose inputs have changed. */
export function restoreReplacedTerms(defines: Defines): void {
  for (const name of droppedTerms.get(defines) ?? []) {
    if (!defines[name === "SPECULARTERM" ? "_areLightsDirty" : "_areTexturesDirty"]) defines[name] = true;
  }
  droppedTerms.delete(defines);
}

/** Leaves a pass only the material's shape, albedo and alpha. */
export function dropLighting(defines: Defines): void {
  defines.UNLIT = true;
  switchOff(
    defines,
    "REFLECTION REFLECTIONMAP_3D USESPHERICALFROMREFLECTIONMAP USESPHERICALINVERTEX USEIRRADIANCEMAP ENVIRONMENTBRDF",
  );
  switchOff(defines, "BUMP PARALLAX PARALLAXOCCLUSION AMBIENT EMISSIVE LIGHTMAP REFLECTIVITY SPECULARTERM");
  switchOff(defines, "CLEARCOAT SHEEN IRIDESCENCE ANISOTROPIC AREALIGHTUSED SHADOWS");
  for (const name in defines) if (/^(LIGHT|SHADOW|CLUSTLIGHT)\d+$/.test(name)) defines[name] = false;
  if (defines.CLUSTLIGHT_BATCH) defines.CLUSTLIGHT_BATCH = 0;
}

/** Whether an environment or a hemispheric light reaches the surface. */
export const hasAmbientLight = (defines: Defines): boolean =>
  !!defines.REFLECTION || Object.keys(defines).some((name) => name.startsWith("HEMILIGHT") && defines[name]);

/** Has Babylon declare the mesh's UV attributes although no map of its own reads them, and pass `set` on to the pixels. */
export function requestUvs(defines: Defines, set?: number): void {
  defines._needUVs = true;
  if (set) defines[`MAINUV${set}`] = true;
}

/** For a pass into a target of its own, which has none of the attachments that the scene's pass may have. */
export function dropSceneOutputs(defines: Defines): void {
  for (const name in defines) if (/^PREPASS/.test(name) && defines[name] === true) defines[name] = false;
  defines.ORDER_INDEPENDENT_TRANSPARENCY = defines.PREMULTIPLYALPHA = false;
  defines.SCENE_MRT_COUNT = 0;
}

const perPixelDefines =
  /^(FOG|EXPOSURE|WHITEBALANCE|VIGNETTE|TONEMAPPING|CONTRAST|COLORGRADING|COLORCURVES|DITHER|SS_SCATTERING|ALPHATEST|ALPHABLEND|CLIPPLANE\d?|LOGARITHMICDEPTH|PREPASS|DEBUGMODE)$/;

/** Whether a constant colour would come out of Babylon's fragment shader as a constant, opaque colour. */
export const keepsColorFlat = (defines: Defines): boolean =>
  !Object.keys(defines).some((name) => defines[name] && perPixelDefines.test(name));

/** Whether that colour is written as it is, since a post-process encodes it later. */
export const writesLinearColor = (defines: Defines): boolean => !!defines.IMAGEPROCESSINGPOSTPROCESS;

/** Call once Babylon has written the defines of the mesh's attributes. */
export function dropMorphs(defines: Defines): void {
  for (const name in defines) if (name.startsWith("MORPHTARGET")) defines[name] = false;
  defines.NUM_MORPH_INFLUENCERS = 0;
}

export const hasManyShadows = (defines: Defines): boolean =>
  Object.keys(defines).filter((name) => /^SHADOW\d+$/.test(name) && defines[name]).length > 1;

// The keys of hero materials in lower case: those of Source 2 (.vmat) first, then those of Source 1 (.vmt).
import type { Dota2Options } from "../dota2Plugin.js";
import type { Dota2Slot } from "../textureNames.js";

export const optionKeys: Partial<Record<keyof Dota2Options, string>> = {
  specularExponent: "g_flspecularexponent $specularexponent",
  specularScale: "g_flspecularscale $specularscale",
  specularColor: "g_vspecularcolor $specularcolor",
  rimScale: "g_flrimlightscale $rimlightscale",
  rimColor: "g_vrimlightcolor $rimlightcolor",
  ambientScale: "g_flambientscale $ambientscale",
  cubeMapScale: "g_flcubemapscalar $envmapintensity",
  detailBlendFactor: "g_fldetailblendfactor $detail1blendfactor",
  detailColor: "g_vdetail1colortint",
  illuminationScale: "g_flilluminationscale",
  detailBlendToFull: "g_fldetailblendtofull $detail1blendtofull",
  diffuseWarpBlendToFull: "g_fldiffusewarpblendtofull $diffusewarpblendtofull",
  metalnessBlendToFull: "g_flmetalnessblendtofull $metalnessblendtofull",
  selfIllumBlendToFull: "g_flselfillumblendtofull $selfillumblendtofull",
  specularBlendToFull: "g_flspecularblendtofull $specularblendtofull",
  // Despite its name, this one raises the rim.
  rimBlendToFull: "g_flenvmapblendtofull $rimlightblendtofull",
  tintBlendToFull: "g_flreflectionstintbybaseblendtonone $reflectionstintbybaseblendtonone",
  specularExponentBlendToFull: "g_flspecularexponentblendtofull $specularexponentblendtofull",
  maskCubeMapByMetalness: "f_mask_cube_map_by_metalness $maskenvbymetalness",
  shadowsAfterWarp: "g_bdiffusewarpapplyshadowsafterwarp",
};

/** Beside "texture" or "g_t" before the slot's name. */
export const textureKeys: Partial<Record<Dota2Slot, string>> = {
  color: "$basetexture",
  normal: "$normalmap $bumpmap",
  masks1: "$maskmap1",
  masks2: "$maskmap2",
  fresnelWarp: "$fresnelwarp",
  diffuseWarp: "$diffusewarp",
  specularWarp: "$specularwarp",
  colorWarp: "texturefresnelcolorwarp3d g_tfresnelcolorwarp3d $fresnelcolorwarp",
  detail: "$detail1",
  cubeMap: "$envmap",
};

/** The switch without which a vmat's texture is not read. */
export const switchKeys: Partial<Record<Dota2Slot, string>> = {
  masks1: "f_masks_1",
  masks2: "f_masks_2",
  diffuseWarp: "f_diffuse_warp",
  specularWarp: "f_specular_warp",
  colorWarp: "f_fresnel_color_warp",
  detail: "f_detail",
  cubeMap: "f_specular_cube_map",
  cubeMapSeparateMask: "f_mask_cube_map_by_separate_mask",
};

/** Valve's `default_*` masks, which vmats name and downloads leave out. */
export const stockMasks: Partial<Record<Dota2Slot, number[]>> = {
  masks1: [1, 1, 1, 1],
  masks2: [0.1, 1, 1, 0.5],
  detailMask: [1],
  diffuseWarpMask: [1],
  metalnessMask: [1],
  selfIllumMask: [1],
  specularMask: [0.1],
  rimMask: [1],
  tintByBaseMask: [1],
  specularExponent: [0.5],
};

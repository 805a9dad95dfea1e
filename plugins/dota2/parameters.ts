import { choice, color, flag, float, optional, texture, vector2, vector3 } from "../../src/parameters/parameter.js";

const blendToFull = () => float(0, [0, 1]);
const scale = (sliderEnd: number) => float(1, [0, sliderEnd], [0, 1e4]);

export const dota2Parameters = {
  /** Red: detail. Green: diffuse warp. Blue: metalness. Alpha: self-illumination. All are 0 without it. */
  masks1Texture: texture({ fallback: 0 }),
  /** Red: specular. Green: rim. Blue: tint. Alpha: specular exponent. All are 0 without it. */
  masks2Texture: texture({ fallback: 0 }),
  /** The least value of the detail mask. */
  detailBlendToFull: blendToFull(),
  /** The least value of the diffuse warp mask. */
  diffuseWarpBlendToFull: blendToFull(),
  /** The least value of the metalness mask, which removes diffuse light and keeps the highlight at all angles. */
  metalnessBlendToFull: blendToFull(),
  /** The least value of the self-illumination mask, which replaces lighting by the plain colour. */
  selfIllumBlendToFull: blendToFull(),
  /** The least value of the specular mask. */
  specularBlendToFull: blendToFull(),
  /** The least value of the rim mask. */
  rimBlendToFull: blendToFull(),
  /** The least value of the tint mask. At 0 the highlight takes the base colour, at 1 `specularColor`. */
  tintBlendToFull: blendToFull(),
  /** The least value of the mask that multiplies `specularExponent`. */
  specularExponentBlendToFull: blendToFull(),

  /** Curves from grazing (left) to facing (right). Red: rim. Green: colour warp. Blue: specular. Null: Valve's stock curves. */
  fresnelWarpTexture: texture({ lookup: "table" }),
  /** Diffuse light from facing away (left) to facing the light (right). Its mask picks the row, 0 being the top. */
  diffuseWarpTexture: texture({ lookup: "table" }),
  /** Whether the mask only picks the row of the diffuse warp, or also blends from plain half-Lambert to it. */
  diffuseWarpMode: choice("row", "blend"),
  /** Cast shadows multiply the warped light, instead of moving the lookup to the warp's left end. */
  shadowsAfterWarp: flag(false),
  /** The N·L below which a shadow-casting light fades into its shadow, to hide the shadow map's ragged edge. 0 is off. */
  shadowFade: float(0.4, [0, 1]),
  /** How much of a penumbra counts as lit. Above one half it hides the stripes of a surface that shadows itself. */
  shadowTolerance: optional(float(0.6, [0, 0.9])),
  /** A colour table, indexed by the sRGB colour, that takes over where the green Fresnel curve and warp mask are high. */
  colorWarpTexture: texture({ lookup: "table", shape: "3d", isColor: true }),

  /** The game's Phong highlight, or the Blinn-Phong one of common reconstructions, which is about twice as wide. */
  highlightModel: choice("phong", "blinnPhong"),
  /** The highlight's exponent where its mask is 1. */
  specularExponent: float(32, [0, 128], [0, 1e4]),
  /** Multiplies the highlight. */
  specularScale: scale(16),
  /** The highlight's colour where the tint mask is 1. */
  specularColor: color(1),
  /** Replaces the highlight's falloff, with its centre at the right. The exponent mask picks the row, 0 being the top. */
  specularWarpTexture: texture({ lookup: "table" }),
  /** How much cast shadows dim the highlight. The game leaves it unshadowed. */
  specularShadowing: float(0, [0, 1]),

  /** A reflection, which joins the highlight under the specular mask. */
  cubeMapTexture: texture({ lookup: "free", shape: "cube", isColor: true }),
  /** Multiplies the reflection. */
  cubeMapScale: scale(8),
  /** Green multiplies the reflection. */
  cubeMapMaskTexture: texture(),
  /** Adds the reflection, untinted, under the metalness mask instead. */
  maskCubeMapByMetalness: flag(false),

  /** The colour of the rim on upward faces. The strongest light multiplies it. */
  rimColor: color(1),
  /** Multiplies the rim. */
  rimScale: scale(8),

  /** A tiling colour under the detail mask. Scale it with `uScale` and `vScale`. It is set to repeat. */
  detailTexture: texture({ isColor: true, fallback: 0 }),
  /** Adds the detail, adds it and its alpha as self-illumination, or multiplies by twice the detail. */
  detailMode: choice("add", "addSelfIllum", "multiply"),
  /** Multiplies the detail mask. */
  detailBlendFactor: scale(4),
  /** Multiplies the detail's colour. */
  detailColor: color(1),
  /** Moves the detail by this many tiles a second. */
  detailScroll: vector2(),

  /** Multiplies the environment, hemispheric lights and the ambient colours below. */
  ambientScale: scale(4),
  /** Adds the game's directional ambient: an unshadowed Lambert light of this colour, for this material only. */
  ambientColor: optional(color(0.15, 0.2, 0.3)),
  /** The world direction toward the light of `ambientColor`. */
  ambientDirection: vector3(0, 1, 0),
  /** Light on upward faces that only cast shadows receive. */
  shadowSkyColor: color(0),
  /** Light on downward faces that only cast shadows receive. */
  shadowGroundColor: color(0),
  /** Multiplies diffuse light alone. */
  objectTint: color(1),
  /** Multiplies everything but the rim and self-illumination. */
  illuminationScale: scale(4),

  /** Shows one mask, as its raw value, or one term of the lighting. */
  debugView: choice(
    "none",
    "detailMask",
    "diffuseWarpMask",
    "metalnessMask",
    "selfIllumMask",
    "specularMask",
    "rimMask",
    "tintByBaseMask",
    "specularExponent",
    "normal",
    "fresnel",
    "color",
    "diffuse",
    "ambient",
    "specular",
    "reflection",
    "rim",
    "selfIllum",
  ),
};

export const dota2Internals = {
  /** Stands in for a missing Fresnel warp. */
  stockFresnel: texture({ lookup: "table" }),
  /** The detail's size in texels. */
  detailSize: vector2(),
  /** How far the detail has scrolled. */
  detailOffset: vector2(),
  /** 1 where the top row of the diffuse (x) or specular (y) warp lies at v = 1. */
  topRows: vector2(),
};

import { color, flag, float, matrix, optional, texture, vector4 } from "../../src/parameters/parameter.js";

const anyNumber = [-1e6, 1e6] as const;

/** Named as in VRMC_materials_mtoon 1.0. */
export const mtoonParameters = {
  /** The colour of the shade. It replaces the base colour there. */
  shadeColorFactor: color(0),
  /** Multiplies `shadeColorFactor`. */
  shadeMultiplyTexture: texture({ isColor: true }),
  /** Added to N·L. Higher values enlarge the lit side. */
  shadingShiftFactor: float(0, [-1, 1], anyNumber),
  /** Red is added to N·L. */
  shadingShiftTexture: texture({ fallback: 0 }),
  /** Scales `shadingShiftTexture`. */
  shadingShiftTextureScale: float(1, [-2, 2], anyNumber),
  /** 1 is a hard edge between light and shade, 0 a gradient round the whole surface. */
  shadingToonyFactor: float(0.9, [0, 1]),
  /** Environment and hemispheric light: 0 follows the normal, 1 is one flat colour. */
  giEqualizationFactor: float(0.9, [0, 1]),
  /** A picture of a ball, added to the surface. */
  matcapTexture: texture({ lookup: "free", isColor: true, fallback: 0 }),
  /** Multiplies `matcapTexture`. */
  matcapFactor: color(1),
  /** Adds a Fresnel rim of this colour. */
  parametricRimColorFactor: optional(color(0.5)),
  /** The rim's exponent. Higher values make it thinner. */
  parametricRimFresnelPowerFactor: float(5, [0, 16], [0, 1e6]),
  /** Added to 1 − N·V, which widens the rim. */
  parametricRimLiftFactor: float(0, [0, 1], anyNumber),
  /** Multiplies the rim and the matcap. */
  rimMultiplyTexture: texture({ isColor: true }),
  /** At 0 the rim and the matcap glow whatever the lighting; at 1 they take the light's colour and strength. */
  rimLightingMixFactor: float(1, [0, 1]),
  /** Scrolls every map along u, in UV units a second. */
  uvAnimationScrollXSpeedFactor: optional(float(0.5, [-2, 2], anyNumber)),
  /** Scrolls every map along v, in UV units a second. */
  uvAnimationScrollYSpeedFactor: optional(float(0.5, [-2, 2], anyNumber)),
  /** Turns every map about (½, ½), in radians a second. */
  uvAnimationRotationSpeedFactor: optional(float(1, [-7, 7], anyNumber)),
  /** Blue multiplies the three speeds. */
  uvAnimationMaskTexture: texture(),
  /** Holds the UV animation at this many seconds. While null, it runs with the scene's animations. */
  uvAnimationTime: optional(float(0, [0, 10], anyNumber)),
  /** Caps lit and shaded colours at the base colour, as VRM 0.x viewers did. */
  v0CompatShade: flag(false),
};

export const mtoonInternals = {
  /** The shade reads the very texture that PBR has already read for the albedo. */
  sharesAlbedoTexture: flag(false),
  /** From `matcapCoordinate` to the texture. */
  matcapMatrix: optional(matrix()),
  /** How far the UV animation has come: the scroll in x and y, the angle in z. */
  motion: optional(vector4()),
  /** Under a mask: the linear part of the leading map's UV transform, by rows. */
  motionAxes: optional(vector4()),
  /** The leading map reads the second UV set. */
  leadsWithUvB: flag(false),
};

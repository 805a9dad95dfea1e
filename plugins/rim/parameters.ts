import {
  choice,
  color,
  flag,
  float,
  matrix,
  optional,
  texture,
  vector2,
  vector4,
} from "../../src/parameters/parameter.js";

export const rimParameters = {
  /** The rim's colour. */
  color: color(0.5, 0.46, 0.42),
  /** Multiplies the rim. */
  intensity: float(1, [0, 4], [0, 1e4]),
  /** The exponent of 1 − N·V. Higher values make the rim thinner. */
  power: float(4, [0, 16], [0, 1e3]),
  /** 1 is the plain Fresnel falloff; 0 cuts it to a hard, anti-aliased edge at `threshold`. */
  softness: float(1, [0, 1]),
  /** The Fresnel value at which a hard rim begins. */
  threshold: float(0.2, [0, 1]),
  /** Replaces the Fresnel rim by one this many pixels wide, inside every edge of the depth buffer. */
  width: optional(float(4, [0, 16], [0, 1e3])),
  /** With `width`: how far behind the surface the next thing must lie, in widths, for there to be an edge. */
  depthGap: float(8, [1, 64], [0, 1e9]),
  /** Where the rim shows: all round, on the key light's lit or shaded side, on upward faces, or from a back light. */
  side: choice("all", "lit", "shaded", "up", "backlight"),
  /** For `side: "backlight"`: the angle in radians, around the view axis, from the key light to the back light. */
  backlightAngle: float(Math.PI, [-Math.PI, Math.PI], [-2 * Math.PI, 2 * Math.PI]),
  /** Whether the rim is added to the surface, painted over it, or multiplies it. A multiplied colour above 1 brightens. */
  blendMode: choice("add", "mix", "multiply"),
  /** How much of the surface's own colour an added or painted rim takes. Dark colours then keep their hue. */
  albedoTint: optional(float(0.7, [0, 1])),
  /** Leaves floors, walls and other flat faces without a rim, where it would be a broad band. */
  skipsFlatFaces: flag(false),
  /** Red multiplies the rim. */
  maskTexture: texture(),
  /** 0 glows whatever the lighting; 1 takes the colour and strength of the scene's light, and is black in the dark. */
  lightInfluence: float(0, [0, 1]),
  /** Shows a term in grey: the falloff before it is cut, the weight of `side`, or the amount of rim in the end. */
  debugView: choice("none", "fresnel", "side", "amount"),
};

export const rimInternals = {
  /** The depth map of the active camera, and the way to that camera's clip space from the view space of the pass. */
  depth: texture({ lookup: "free" }),
  toClip: matrix(),
  /** xy: `width` in the map's UVs. z: what turns a step in clip z into world units. w: the same for clip y. */
  reach: vector4(),
  /** x and y turn the map's value into clip z. */
  decode: vector2(),
};

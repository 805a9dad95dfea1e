import { choice, color, float, integer, optional, texture, vector3, vector4 } from "../../src/parameters/parameter.js";

export const toonParameters = {
  /** How many tones, the shade included. Those above the shade share the lit side equally. */
  bands: integer(2, [2, 16]),
  /** The N·L at which the shade ends. Higher values enlarge the shade. */
  threshold: float(0.1, [-1, 0.99]),
  /** The width of the edges between bands: 0 is one anti-aliased pixel, 1 a continuous gradient. */
  softness: float(0, [0, 1]),
  /** Multiplies the albedo from shade (left) to full light (right), in place of the bands and shade colours. */
  rampTexture: texture({ lookup: "table", isColor: true }),
  /** Red picks the row of `rampTexture`, from v = 0 to v = 1. */
  rampRowTexture: texture({ fallback: 0 }),
  /** Brightens the middle tones of a realistic albedo to those of cel paint. Dark colours, white and hue stay. */
  albedoLift: optional(float(0.7, [0, 2])),
  /** Brightens the darkest colours by up to this many times themselves, so that a shade shows on them. Black stays. */
  darkLift: optional(float(1.5, [0, 4])),
  /** The share of the normal map that counts. Less gives cleaner edges between bands. Under a FacePlugin, use its `roundness`. */
  normalDetail: optional(float(0.25, [0, 1])),
  /** Multiplies the albedo, or `shadeTexture`, in the shade and in cast shadows. */
  shadeColor: color(0.52, 0.44, 0.58),
  /** Stands in for the albedo in the shade. */
  shadeTexture: texture({ isColor: true }),
  /** Deepens the albedo's own hue in the shade, as painters do, so that skin turns warm rather than grey. */
  shadeSaturation: float(0.4, [0, 1]),
  /** Replaces `shadeColor` on surfaces turned well away from the light. */
  secondShadeColor: optional(color(0.3, 0.24, 0.4)),
  /** The N·L at which the second shade ends. */
  secondThreshold: float(-0.5, [-1, 1]),
  /** Red moves the terminator: mid-grey leaves it, black forces shade, white forces light. */
  shiftTexture: texture({ fallback: 0.5 }),
  /** Scales `shiftTexture`. At 1, black and white add −1 and +1 to N·L. */
  shiftStrength: float(1, [-2, 2]),
  /** Red holds tiling strokes that roughen the terminator. Scale it with `uScale` and `vScale`. */
  brushTexture: texture({ fallback: 0.5 }),
  /** Scales `brushTexture`, like `shiftStrength`. */
  brushStrength: float(0.3, [0, 2]),
  /** Adds a highlight of this colour on the lit side. */
  highlightColor: optional(color(0.6)),
  /** The highlight's angular radius around the half vector, as a fraction of a right angle. */
  highlightSize: float(0.15, [0, 1]),
  /** 0 gives the highlight a hard edge, 1 fades it from its centre. */
  highlightSoftness: float(0, [0, 1]),
  /** Multiplies the highlight. */
  highlightTexture: texture({ isColor: true }),
  /** Guilty Gear Xrd's map. Red multiplies the highlight, green is a `shiftTexture`, blue multiplies the highlight's size, and alpha is a `lineTexture`. */
  controlTexture: texture(),
  /** The red of the vertex colours pulls toward shade: white leaves N·L, and black takes away this much. */
  vertexShift: optional(float(2, [0, 2])),
  /** Red below one half draws inner lines, with edges one pixel wide at any zoom. */
  lineTexture: texture(),
  /** Multiplies the surface under inner lines. */
  lineColor: color(0.05),
  /** The character's own direction to the light, in world space. Lights keep their colour, falloff and cast shadows. */
  lightDirection: optional(vector3(1, 1, -1)),
  /** Environment and hemispheric light: 0 is one flat colour, 1 is banded like a light. */
  environmentDirectionality: float(1, [0, 1]),
  /** Tilts that light toward the viewer, since a sky alone would shade all that is upright. At 1, half-way. */
  environmentLean: optional(float(0.8, [0, 2])),
  /** The strongest light sets the bands and the others add this share of theirs. 1 sums them as PBR does. */
  secondaryLights: float(0.3, [0, 1]),
  /** Weakens the tint that coloured lights give the surface. At 0 only their brightness counts. */
  lightColorInfluence: optional(float(0.5, [0, 1])),
  /** Dims strong lighting so that a lit surface is at most this many times its albedo. */
  maxBrightness: optional(float(1, [0, 4], [0, 1e4])),
  /** Blends from flat cel (0) to a soft ramp with PBR's own specular, reflections and metalness (1). */
  pbrBlend: optional(float(0.5, [0, 1])),
  /** Shows one term alone. `"normal"`, `"facing"` (N·L) and `"shift"` run from black at −1 to white at 1. */
  debugView: choice(
    "none",
    "albedo",
    "shade",
    "direct",
    "ambient",
    "highlight",
    "normal",
    "facing",
    "shift",
    "shadow",
    "band",
  ),
};

export const toonInternals = {
  /** `threshold` and `bands` in the form that `toonBand` takes, which saves each pixel two divisions. */
  layout: vector4(),
};

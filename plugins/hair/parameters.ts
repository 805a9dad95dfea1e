import {
  choice,
  color,
  flag,
  float,
  optional,
  texture,
  vector2,
  vector3,
  vector4,
} from "../../src/parameters/parameter.js";
import type { Parameter, Values } from "../../src/parameters/parameter.js";
import type { Vector2 } from "@babylonjs/core/Maths/math.vector.js";

function direction(x: number, y: number): Parameter<Vector2> {
  const base = vector2(x, y);
  return {
    ...base,
    accepts: (value) => base.accepts(value) && (value as Vector2).lengthSquared() > 0,
    expects: "a non-zero Vector2 of finite numbers",
  };
}

export const hairParameters = {
  /** How a fibre scatters light. */
  model: choice("dEon", "doubleCylinder", "marschner", "scheuermann", "kajiyaKay", "toon"),
  /** Brown pigment: 0 is white, 0.3 blonde, 1.3 brown, 8 black. With both pigments null, the albedo gives the colour. */
  eumelanin: optional(float(1.3, [0, 8], [0, 100])),
  /** Red pigment: 2, with an eumelanin of 0.3, is auburn. */
  pheomelanin: optional(float(0, [0, 4], [0, 100])),
  /** Widens the highlights along the strands. Values under 0.02 act as 0.02. */
  longitudinalRoughness: float(0.18, [0, 1]),
  /** For `dEon` and `doubleCylinder`: spreads light around the fibre, which softens the glow and the glints. Values under 0.05 act as 0.05. */
  azimuthalRoughness: float(0.3, [0, 1]),
  /** Higher values reflect more at the surface. Under `dEon` and `doubleCylinder`, a new value builds a new table. */
  indexOfRefraction: float(1.55, [1.2, 2], [1, 3]),
  /** The tilt of the fibre's scales, in radians, which moves the two highlights apart. */
  cuticleTilt: float(0.035, [-0.2, 0.2], [-0.5, 0.5]),
  /** For `doubleCylinder`: the radius of the fibre's scattering core, as a fraction of its own. Like the next four, a new value builds a new table. */
  medullaRadius: float(0.75, [0, 0.95]),
  /** For `doubleCylinder`: how often the core scatters light, per radius of the fibre. */
  medullaScattering: float(2.3, [0, 5], [0, 16]),
  /** For `doubleCylinder`: how much light of every colour the core absorbs, per radius of the fibre. */
  medullaAbsorption: float(0, [0, 1], [0, 16]),
  /** For `doubleCylinder`: 0 scatters evenly, and higher values mostly forward. */
  medullaAnisotropy: float(0.4, [0, 0.8]),
  /** For `doubleCylinder`: more layers reflect more. 0.5 is a plain surface. */
  cuticleLayers: float(0.6, [0.1, 3], [0.01, 10]),
  /** All that many fibres add to one: scattered colour, shade from the hair and the head, and `strandVariation`. At 0 a pixel is one fibre. */
  multipleScattering: float(1, [0, 1]),
  /** Multiplies the light that is scattered between fibres, from lights and from the environment. */
  indirectIntensity: float(1, [0, 3], [0, 100]),
  /** Multiplies the first highlight, which is white. */
  highlightColor: color(1),
  /** Multiplies the second highlight, which has the hair's colour. */
  secondHighlightColor: color(1),
  /** Multiplies the glow of backlit hair. */
  backlightColor: color(1),
  /** Multiplies the hair's colour at the root, fading out toward the tip. */
  rootColor: optional(color(0.4)),
  /** Multiplies the hair's colour at the tip, fading out toward the root. */
  tipColor: optional(color(1.5)),
  /** Multiplies the hair's colour from the root (left) to the tip (right). */
  tintTexture: texture({ lookup: "table", isColor: true }),
  /** Red runs from 0 at the root to 1 at the tip. Without it, each card runs from 0 to 1. */
  rootToTipTexture: texture(),
  /** From root to tip, in UV space. When null, it is found from the mesh and its albedo texture. */
  strandDirection: optional(direction(0, 1)),
  /** Red and green hold the direction from root to tip along u and v, with mid-grey as 0. It overrides `strandDirection`. */
  flowTexture: texture({ fallback: 0.5 }),
  /** A comb map. Red moves the highlights along the strands: mid-grey leaves them, white is toward the tip. */
  shiftTexture: texture({ fallback: 0.5 }),
  /** Scales `shiftTexture`. At 1, black and white tip the strand by a slope of −0.5 and 0.5. */
  shiftStrength: float(0.5, [-2, 2]),
  /** Breaks the highlights into strands, by the albedo texture's detail and by noise. `shiftTexture` replaces the noise. */
  strandVariation: float(1, [0, 3], [0, 10]),
  /** Red multiplies all light, highlights and glow included. */
  occlusionTexture: texture(),
  /** For `toon`: multiplies the colour in the shade. */
  shadeColor: color(0.52, 0.44, 0.58),
  /** For `toon`: multiplies the colour from shade (left) to full light (right), in place of `shadeColor`. */
  rampTexture: texture({ lookup: "table", isColor: true }),
  /** For `toon`: as in ToonPlugin, so that hair matches the body under coloured light. */
  lightColorInfluence: optional(float(0.5, [0, 1])),
  /** For `toon`: as in ToonPlugin, so that hair matches the body under strong light. */
  maxBrightness: optional(float(1, [0, 4], [0, 1e4])),
  /** For `toon`: a highlight painted in the mesh's UVs, with its coverage in alpha, in place of the ring. */
  paintedHighlightTexture: texture({ isColor: true, fallback: 0 }),
  /** For `toon`: how far, in UV units, the painted highlight slides toward the root as the camera rises overhead. */
  paintedHighlightSlide: float(0.15, [-1, 1]),
  /** How alpha is drawn. `"auto"` is `"passes"` for a blended material, and else `"material"`, which changes nothing. */
  transparency: choice("auto", "passes", "alphaToCoverage", "dither", "material"),
  /** The alpha from which hair is opaque. Lower it to thicken hair that the scalp or an ear shows through. */
  coreAlpha: float(0.95, [0.01, 1]),
};

export const hairInternals = {
  /** Another plugin fills `hairStrand` of strand.glsl, so the mesh is not analysed. That plugin sets this. */
  isStrandSupplied: flag(false),
  /** The hair is two-sided cards, and not a closed shape whose normals already face outward. */
  hasCards: flag(false),
  /** The vertices move in ways that the world matrix and the bones do not show. */
  isDeformed: flag(false),
  /** From StrandTables: a VertexTable, its shape, and the head's centre and radius. */
  strands: texture({ lookup: "free", fallback: 0 }),
  strandsShape: vector3(),
  head: vector4(),
  /** The model has no absorption: Kajiya-Kay or Scheuermann. */
  isEmpirical: flag(false),
  /** The mip level of the albedo texture at which its strands have blurred away. */
  blurLevel: float(0, [0, 16]),
  /** From lobeWidth. */
  width: float(0, [0, 6]),
  /** 1 over colorDepth. */
  inverseDepth: float(0, [0, 1]),
  /** For the empirical models: the exponents of the two highlights, and their heights. */
  highlights: vector4(),
  // For the four lobes of hairLongitudinal.
  sharpness: vector4(),
  scale: vector4(),
  tiltSine: vector4(),
  tiltCosine: vector4(),
  /** From FibreTable: the sheet is d'Eon's, and the table the double cylinder's. */
  sheet: texture({ lookup: "free" }),
  table: texture({ lookup: "table", shape: "3d" }),
  tableSlice: float(0, [0, 48]),
  tableConstants: vector4(),
  coverage: choice("material", "passes", "samples"),
  /** The pass draws alphas from x up to y. */
  alphaRange: vector2(),
  /** Whether to dither, and the phase of the pattern. */
  dither: vector2(),
};

export type HairValues = Values<typeof hairParameters>;
export type HairInternals = Values<typeof hairInternals>;

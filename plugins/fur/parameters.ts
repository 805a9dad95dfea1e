import {
  choice,
  color,
  flag,
  float,
  integer,
  matrix,
  optional,
  texture,
  vector3,
  vector4,
} from "../../src/parameters/parameter.js";

export const furName = "CreateFur";

/** What a baked shell mesh has too. */
export const shellParameters = {
  /** In world units. When null it suits the model: it scales with it, and is shorter on thin parts and in creases. */
  length: optional(float(0.05, [0.001, 1], [1e-6, 1e6])),
  /** The most layers that a pixel samples from tip to root. */
  shellCount: integer(32, [1, 256]),
  /** Strands along a line, as a multiple of a number that suits the model's size. */
  density: float(1, [0.1, 4], [0.01, 100]),
  /** The fraction by which the shortest strands fall short. */
  lengthVariation: float(0.35, [0, 1]),
  /** Gathers the long strands into tufts. */
  clumping: float(0.5, [0, 1]),
  /** The fraction of the skin that strands cover at their roots. */
  rootThickness: float(1, [0, 1]),
  /** The fraction of the skin that strands cover at their tips. */
  tipThickness: float(0, [0, 1]),
  /** Multiplies the material's albedo at the roots. */
  rootColor: color(1),
  /** Multiplies the material's albedo at the tips. */
  tipColor: color(1),
  /** How much of the material's albedo the fur takes. At 0, `rootColor` and `tipColor` alone are its colour. */
  albedoInfluence: float(1, [0, 1]),
  /** Darkens the depths of the coat. */
  rootOcclusion: float(0.75, [0, 1]),
  /** Where strands droop to, in world space. Its length does not matter. */
  gravityDirection: vector3(0, -1, 0),
  /** How far strands droop. At 1, those on an upright surface lean by 45°. */
  gravityStrength: float(0.6, [0, 3], [0, 100]),
  /** Leans strands like gravity, but in the source's own space. When null, a model that is longest along z is combed toward −z, from head to tail in glTF. */
  combDirection: optional(vector3(0, 0, -1)),
};

export const furParameters = {
  /** When false, the fur is not drawn. */
  isEnabled: flag(true),
  ...shellParameters,
  /** Samples no more than about one layer for each pixel of the fur's length. */
  reducesWithDistance: flag(true),
  /** Red multiplies the length. Black is bald. */
  lengthTexture: texture(),
  /** The alpha of the vertex colours multiplies the length. */
  lengthFromVertexAlpha: flag(false),
  /** Tiling noise in place of the generated one. Red is thickest in a strand's middle, green in a tuft's; blue is each strand's length. Grey serves for all three. */
  noiseTexture: texture({ lookup: "free" }),
  /** 0 gives strands hard, opaque edges, as toon shading needs; 1 is soft. */
  softness: float(1, [0, 1]),
  /** Thins the fur where it is seen from the side, which makes the silhouette wispy. */
  edgeFade: float(0.5, [0, 1]),
  /** Leans locks in random directions. */
  messiness: float(0.4, [0, 2]),
  /** Red and green lean strands along u and v. Mid-grey is upright. */
  flowTexture: texture({ fallback: 0.5 }),
  /** Scales `flowTexture`. At 1, full red leans by 45°. */
  flowStrength: float(1, [-3, 3]),
  /** Leans strands like gravity, in gusts. World space. */
  wind: vector3(),
  /** Gusts a second. */
  windFrequency: float(0.7, [0, 4], [0, 100]),
  /** How far strands trail behind the mesh's movement and turning. */
  inertia: float(0.5, [0, 2]),
  /** The fibre model of the highlights. Their width follows the material's roughness. */
  highlightModel: choice("marschner", "kajiyaKay", "doubleCylinder"),
  /** For `doubleCylinder`: whose fibres these are, as in `HairSpecies`. The colour is still the material's. */
  species: choice("redFox", "bobcat", "cat", "deer", "dog", "mouse", "rabbit", "raccoon", "springbok", "human"),
  /** Multiplies the highlights. */
  highlightIntensity: float(1, [0, 4], [0, 100]),
  /** Multiplies the glow of tips that are lit from behind. */
  backlightIntensity: float(1, [0, 4], [0, 100]),
  /** Draws a line of this many pixels around the tufts of the silhouette. */
  outlineWidth: optional(float(2, [0, 8], [0, 64])),
  /** The line's colour. */
  outlineColor: color(0.015, 0.01, 0.02),
};

export const furInternals = {
  pass: choice("hull", "fins", "ink", "shadow"),
  /** The fur lights itself, since the material has no lighting model. */
  isFibreLit: flag(true),
  generatedNoise: texture({ lookup: "free" }),
  /** The table of shape.ts, and its shape. */
  shapes: texture({ lookup: "free" }),
  shapesShape: vector3(),
  /** For a skinned mesh: the table of inertia.ts, and its shape. */
  boneTrails: texture({ lookup: "free" }),
  boneTrailsShape: vector3(),
  /** For `doubleCylinder`, from FibreTable. */
  table: texture({ lookup: "table", shape: "3d" }),
  tableSlice: float(0, [0, 1]),
  tableConstants: vector4(),
  /** The vertices in a copy of the geometry, the least opacity that is drawn, the noise's texels to a strand, and the viewport's height. */
  draw: vector4(),
  /** From rest space to strand spacings, and in w the length for each unit of the world matrix's scale. */
  scale: vector4(),
  /** The comb in rest space, and in w the phase of the wind. */
  comb: vector4(),
  /** Each column is one of the `clearings` of a Fit, or zero. */
  clearings: matrix(),
  /** From a world position to where that point of the mesh was a moment ago, relative to it. */
  trail: matrix(),
  /** The factor on clip z, or 0 to use the distance; the offset and scale that follow; the exponent of the map, or 0. */
  shadowDepth: vector4(),
  /** The lowest clip z: −1 or 0. */
  shadowNear: float(0, [-1, 0]),
  shadowNormalBias: float(0, [0, 1]),
};

import { flag, float, optional, texture, vector2, vector3 } from "../../src/parameters/parameter.js";

export const skinParameters = {
  /** The length of a world unit in metres: 0.01 for a scene in centimetres. */
  metersPerUnit: float(1, [0.001, 2], [1e-9, 1e9]),
  /** Multiplies how far light spreads under the surface. 1 is measured skin, and 0 is Lambert. */
  scatteringScale: float(2, [0, 6], [0, 1000]),
  /** How much of the normal map and the pores red light ignores. Green and blue ignore less, and highlights nothing. */
  normalSoftness: float(0.6, [0, 1]),
  /** How wide the soft edge of a cast shadow is taken to be, in millimetres. A narrower one turns redder. */
  penumbraWidth: float(6, [1, 40], [0.01, 1e6]),
  /** How much of that edge's softness is left to scattering. 0 keeps the shadow map's edge, and 1 takes it for a hard one. */
  shadowSharpness: float(0.5, [0, 1]),
  /** Multiplies the light that comes through thin parts, such as ears. */
  translucency: float(1, [0, 2], [0, 100]),
  /** Multiplies how deep that light reaches. 1 is measured skin; the ears of most models are thicker than real ones. */
  transmissionScale: float(3, [0.5, 8], [0.001, 1000]),
  /** In millimetres. When null, it is measured from the mesh. */
  thickness: optional(float(10, [0, 30], [0, 1e6])),
  /** Red multiplies the thickness. */
  thicknessTexture: texture(),
  /** Replaces the material's roughness. */
  roughness: optional(float(0.5, [0, 1])),
  /** Multiplies the roughness for the sharp highlight. */
  sharpRoughness: float(0.68, [0.2, 1], [0.01, 10]),
  /** Multiplies the roughness for the broad highlight. */
  broadRoughness: float(1.08, [1, 2], [0.01, 10]),
  /** The broad highlight's share of the two. */
  broadShare: float(0.8, [0, 1]),
  /** Multiplies highlights and reflections. 0.7 turns PBR's default reflectance into that of skin. */
  specularIntensity: float(1, [0, 2], [0, 100]),
  /** Red multiplies highlights and reflections, to keep them out of creases. */
  cavityTexture: texture(),
  /** Adds pores of this depth, which need no UVs. */
  poreStrength: optional(float(0.5, [0, 2])),
  /** The distance between pores, in millimetres. */
  poreSize: float(0.7, [0.2, 3], [0.001, 1e6]),
  /** Red is 1 on skin, and 0 where the material stays as PBR draws it. */
  maskTexture: texture(),
  /** Takes only texels with the hue of skin, pale or dark, for a figure whose clothes share its material. */
  masksByColor: flag(false),
  /** Multiplies the colour and the highlights under hair. `BakeScalpTexture` makes one. */
  scalpTexture: texture({ isColor: true }),
};

export const skinInternals = {
  /** See diffusionTable.ts. */
  diffusion: texture({ lookup: "table" }),
  /** See bake/shapes.ts. */
  shapes: texture({ lookup: "free" }),
  shapesShape: vector3(1, 1, 1),
  /** The number of vertices, and the length of the geometry's unit in the world. */
  geometry: vector2(1, 1),
};

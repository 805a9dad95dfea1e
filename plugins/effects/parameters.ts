import { color, float, optional, texture, vector3 } from "../../src/parameters/parameter.js";

export const effectsName = "CharacterEffects";

export const effectsParameters = {
  /** How far the character has turned to `flashColor`. */
  flash: float(0, [0, 1]),
  /** The colour of the flash. */
  flashColor: color(1),
  /** Multiplies the character's colours. */
  tint: optional(color(1)),
  /** Limits the tint to where its red channel is white. It is read by each mesh's UVs. */
  tintMask: texture(),
  /** How far the character has faded. At 1 it is gone. */
  fade: float(0, [0, 1]),
  /** How much of the character has dissolved. At 1 it is gone. */
  dissolve: float(0, [0, 1]),
  /** How many blotches of the generated noise fit across the character. */
  dissolveScale: float(14, [1, 64], [0.01, 1e4]),
  /** Replaces the noise. Where its red channel is darkest dissolves first. It is read by each mesh's UVs. */
  dissolveTexture: texture(),
  /** The direction in world space in which the dissolve travels. Null dissolves everywhere at once. */
  dissolveDirection: optional(vector3(0, 1, 0)),
  /** With a direction: how ragged the front is. 0 is a straight cut. */
  dissolveSpread: float(0.2, [0, 1]),
  /** The colour of the glowing edge. Values above 1 feed a bloom. */
  dissolveEdgeColor: color(4, 0.9, 0.12),
  /** How much of the surface glows ahead of the holes. */
  dissolveEdgeWidth: float(0.16, [0, 0.5], [0, 1]),
  /** The colour of a line round the character's whole silhouette. */
  selectionColor: optional(color(1, 1, 0)),
  /** The width of that line in pixels. */
  selectionWidth: float(3, [0, 16]),
  /** The colour of the character's silhouette where other things hide it. */
  occludedColor: optional(color(0.1, 0.4, 1)),
  /** The opacity of that silhouette. */
  occludedOpacity: float(1, [0, 1]),
};

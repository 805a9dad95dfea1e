/**
 * Where each value lies in a row, which holds all that a shader knows about one character: six texels of a table, or
 * six uniforms.
 */
export const places = {
  /** The colour, then the amount. */
  flash: 0,
  /** The colour, then whether the mask applies. */
  tint: 4,
  dissolve: 8,
  edgeWidth: 9,
  /** Noise cells for each unit of the mesh, or 0 to read the texture. */
  noiseScale: 10,
  fade: 11,
  /** A plane whose distance runs from 0 to 1 across the character. */
  sweep: 12,
  /** The colour, then the pattern's share beside the sweep. */
  edge: 16,
  /** The layer in which it fades: 0 for none, and −1 once it is gone. */
  layer: 20,
  /** The number of its selection and occlusion style, or 0. */
  mark: 21,
} as const;

export const texelsPerRow = 6;

export const restRow: Readonly<Float32Array> = /* @__PURE__ */ Float32Array.from(
  { length: 4 * texelsPerRow },
  (_, at) => (at >= places.tint && at < places.tint + 3 ? 1 : 0),
);

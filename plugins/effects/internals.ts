import { texture, vector3, vector4 } from "../../src/parameters/parameter.js";

/** The first six are a row of rows.ts, for a draw of one character. */
export const effectsInternals = {
  flash: vector4(),
  tint: vector4(),
  cut: vector4(),
  sweep: vector4(),
  edge: vector4(),
  groups: vector4(),
  /** A row for each instance of a batch. */
  table: texture({ lookup: "free" }),
  /** Zero while the uniforms above hold for all instances. */
  tableShape: vector3(),
  /** The fade layer to draw, or −1 for all; the mark to draw, or 0; a factor of alpha; and whether a fade is dithered. */
  draw: vector4(-1, 0, 1, 1),
  tintMask: texture(),
  dissolveTexture: texture(),
};

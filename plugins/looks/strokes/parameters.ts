import { choice, float, vector2 } from "../../../src/parameters/parameter.js";

export const strokesParameters = {
  /** Daubs of paint that stay on the surface, or a printer's dots or lines that stay on the screen. */
  pattern: choice("brush", "dots", "lines"),
  /** A daub's length as a fraction of its mesh, or the spacing of dots and lines as a fraction of the view's height. */
  size: float(0.05, [0.002, 0.3], [1e-4, 10]),
  /** How far the pattern moves the edges of the shade, in N·L. */
  strength: float(0.3, [0, 1]),
  /** How much daubs differ in colour. */
  colorVariation: float(0.1, [0, 1]),
};

export const strokesInternals = {
  /** Patterns for each unit of the mesh's own space or, along x and y, of clip space. */
  frequency: vector2(),
};

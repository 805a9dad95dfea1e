import { choice, color, flag, float, optional, texture, vector4 } from "../../src/parameters/parameter.js";

export const outlineParameters = {
  /** When false, the lines are not drawn. */
  isEnabled: flag(true),
  /** The line's width, in `units`. */
  width: float(2, [0, 10], [0, 1e6]),
  /** Pixels of the render target, a fraction of the viewport's height, world units, or units that scale with the object. */
  units: choice("pixels", "viewport", "world", "object"),
  /** For pixels and viewport: beyond this distance from the camera the line shrinks with the object. */
  maxDistance: optional(float(10, [0.1, 100], [1e-6, 1e9])),
  /** The line never gets thinner than this many pixels, so that it does not break into dots. */
  minPixels: float(1, [0, 4], [0, 1e4]),
  /** The line never gets thicker than this many pixels. */
  maxPixels: optional(float(8, [1, 32], [0, 1e4])),
  /** A line held at `minPixels` fades in proportion, so that distant objects do not turn to ink. */
  fadesWhenThin: flag(false),
  /** The channel of the vertex colours that multiplies the width. */
  widthVertexChannel: choice("none", "red", "green", "blue", "alpha"),
  /** Multiplies the width, sampled at each vertex from the first or second UV set. */
  widthTexture: texture(),
  /** The channel of `widthTexture` to read. */
  widthTextureChannel: choice("red", "green", "blue", "alpha"),
  /** Joins the line across hard edges. When false it follows the mesh's own normals, as MToon's does. */
  closesHardEdges: flag(true),
  /** The line's colour. */
  color: color(0.015, 0.01, 0.02),
  /** Blends from `color` (0) to a deep shade of the albedo under the line (1). */
  albedoMix: optional(float(1, [0, 1])),
  /** Blends from a flat line (0) to one multiplied by the shaded surface colour (1), which is black without light. */
  lightingMix: optional(float(1, [0, 1])),
  /** Pushes the line away from the camera, in world units, which hides lines in shallow folds. */
  depthOffset: optional(float(0.01, [0, 0.1], [-1e6, 1e6])),
  /** Draws only around the joint silhouette of the meshes added in one call. Needs a stencil buffer. */
  silhouetteOnly: flag(false),
};

export const outlineInternals = {
  viewportHeight: float(1, [1, 1e5]),
  /** The line's colour as it reaches the screen, when that is the same for every pixel. */
  flatColor: optional(color(0)),
  vertexMask: vector4(),
  textureMask: vector4(),
};

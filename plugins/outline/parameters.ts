import {
  choice,
  color,
  flag,
  float,
  optional,
  texture,
  vector3,
  vector4,
  type Values,
} from "../../src/parameters/parameter.js";

export const rendererName = "ToonOutlineRenderer";

/** Which edges of a mesh are lined, besides its silhouette. */
export const edgeOptions = {
  /** Lines creases where the surface turns by at least this angle, in radians. */
  creaseAngle: optional(float(Math.PI / 4, [0.1, Math.PI], [0, Math.PI])),
  /** Only edges where the mesh's normals are split can be creases. Suits smooth models with few polygons. */
  hardEdgesOnly: flag(false),
  /** Lines the free borders of open sheets. `"auto"` does so whenever any other edge of the mesh is lined. */
  openBorders: choice("auto", "always", "never"),
  /** Lines the boundaries between materials. */
  materialBoundaries: flag(false),
  /** Lines the boundaries between regions painted in the vertex colours, each channel rounded to eight levels. */
  colorBoundaries: flag(false),
};

export const outlineParameters = {
  /** When false, the lines are not drawn. */
  isEnabled: flag(true),
  /** How the silhouette is found: by an inverted hull, from the mesh's edges, in screen space, or from N·V in the material. */
  method: choice("hull", "edges", "screen", "facing"),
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
  /** With `albedoMix`: reads the albedo at the vertices only. Much cheaper, but misses detail within a triangle. */
  albedoFromVertices: flag(false),
  /** Blends from a flat line (0) to one multiplied by the shaded surface colour (1), which is black without light. */
  lightingMix: optional(float(1, [0, 1])),
  /** Pushes the line away from the camera, in world units, which hides lines in shallow folds. */
  depthOffset: optional(float(0.01, [0, 0.1], [-1e6, 1e6])),
  /** Draws only around the joint silhouette of the meshes added in one call. Needs a stencil buffer. */
  silhouetteOnly: flag(false),
  ...edgeOptions,
  /** For `method: "screen"`: lines the places where meshes or instances touch or pass through each other. */
  meshBoundaries: flag(false),
  /** The width of creases, borders and boundaries, as a multiple of `width`. */
  innerWidth: float(1, [0, 1.75]),
  /** How far creases, borders and boundaries from the mesh thin toward the ends of each stroke. At 1 they end in points. */
  taper: float(0, [0, 1]),
  /** How many pixels the line strays from its path, as if drawn by hand. */
  wobble: optional(float(1, [0, 4], [0, 16])),
  /** The fraction by which the width swells and thins along the line. */
  widthVariation: optional(float(0.5, [0, 1])),
  /** Roughly how many waves of `wobble` and `widthVariation` span the largest mesh. They stay fixed to the surface. */
  noiseFrequency: float(5, [1, 40], [0, 1e4]),
};

export type OutlineStyle = Values<typeof outlineParameters>;

export const outlineInternals = {
  /** What the shader draws: the plain surface, the surface with its N·V edge, or one of the extra passes. */
  pass: choice("none", "facing", "hull", "ribbons", "regions"),
  /** The pass changes the colour that Babylon has written. */
  reworksOutput: flag(false),
  viewportHeight: float(1, [1, 1e5]),
  /** The line's colour as it reaches the screen, when that is the same for every pixel. */
  flatColor: optional(color(0)),
  /** For `albedoFromVertices`. A flat line then takes its colour from the vertices, and they encode it for the screen. */
  isTintedByVertex: flag(false),
  encodesTint: flag(false),
  albedoColor: color(1),
  albedoTexture: texture({ isColor: true }),
  vertexMask: vector4(),
  textureMask: vector4(),
  /** Waves of noise in one unit of object space. */
  noiseScale: float(1, [0, 1e30]),
  /** For the hull: the table of hull/inflation.ts, and its shape. */
  directions: texture({ lookup: "free" }),
  directionsShape: vector3(),
  /** Multiplies the hull's width. At 0 it draws the surface itself. */
  inflation: float(1, [0, 1]),
  /** 1 gives ribbons no soft rim, for a fading character, whose pixels take ink only once. */
  hardness: float(0, [0, 1]),
  /** The width is painted, and where it is zero the hull must not show. */
  isMasked: flag(false),
  /** For ribbons: the mesh's edges and vertices, laid out as in edges/ribbonData.ts. */
  edges: texture({ lookup: "free" }),
  /** The texture's width and height, the first texel of the vertices, and the texels of each. */
  edgeLayout: vector4(),
  /** Where a vertex has each attribute from the second on. */
  slotsLow: vector4(),
  slotsHigh: vector4(),
  /** The sign of (b − a) × (c − a) · V for the faces that the material draws, or 0 if it draws all. */
  frontSign: float(0, [-1, 1]),
  /** For screen-space lines: the part of the region's number that the whole draw shares. */
  region: float(0, [0, 4092]),
};

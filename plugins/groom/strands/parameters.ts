import { float, optional, texture, vector3, vector4 } from "../../../src/parameters/parameter.js";
import { shiftInternals } from "../curves/rootShifts.js";

export const strandsPluginName = "HairStrandsPlugin";

export const groomParameters = {
  /** At the root, in the units of the curves. When null, it suits the size of the hair and the number of strands. */
  width: optional(float(0.0002, [0, 0.002], [0, 1e9])),
  /** Strands thinner than this many pixels give way to fewer, wider ones that cover as much. At 0 all are drawn. */
  minPixelWidth: float(1, [0, 3], [0, 100]),
  /** Multiplies the number of fibres between a strand and the light. */
  selfShadow: float(1, [0, 3], [0, 100]),
  /** Multiplies the light that passes through other fibres, which makes pale hair glow. */
  dualScattering: float(1, [0, 2], [0, 100]),
  /** In world space. Its length is how far gusts carry a tip, as a fraction of the strand: 0.05 is a breeze. */
  wind: vector3(),
  /** Gusts a second. */
  windFrequency: float(0.4, [0, 4], [0, 100]),
};

export const groomInternals = {
  /** See volume.ts. */
  volume: texture({ lookup: "free", shape: "3d" }),
  /** The corner of the volume's box, and the strands' mean length. */
  corner: vector4(),
  /** The size of that box, and the strands' width. */
  size: vector4(),
  /** The vertices in a strand, the middle strand, how far from it strands are drawn, and over how many they fade. */
  layout: vector4(),
  /** Half the viewport's height, the least width and the blur of a ribbon, all in pixels; the phase of the wind. */
  view: vector4(),
  /** The factor on the volume's fibres, how much depth its cells are too coarse to show, and their size. */
  depth: vector3(),
  ...shiftInternals,
};

import { float, integer, optional } from "../../../src/parameters/parameter.js";

export const growthOptions = {
  /** How many strands. When null, a scalp or 100 curves and more are filled in until the hair looks full, and fewer curves are drawn as they are. */
  count: /* @__PURE__ */ optional(/* @__PURE__ */ integer(20000, [1, 2 ** 23])),
  /** Strands for each square unit of the scalp, or of the area that the roots cover, in place of `count`. */
  density: /* @__PURE__ */ optional(/* @__PURE__ */ float(1e5, [0, 1e12])),
  /** Points on each strand. When null, as many as the longest curve has, up to 64, and more for curls. */
  pointCount: /* @__PURE__ */ optional(/* @__PURE__ */ integer(16, [2, 256])),
  /** The fraction by which the shortest strands fall short. When null, 0.25 if strands are added and else 0. */
  lengthVariation: /* @__PURE__ */ optional(/* @__PURE__ */ float(0.25, [0, 1])),
  /** Draws the tips together into locks. When null, 0.4 if strands are added, or 0.8 with curls, and else 0. */
  clumping: /* @__PURE__ */ optional(/* @__PURE__ */ float(0.4, [0, 1])),
  /** How far strands stray, as a fraction of their length. A few fly much farther. When null, 0.012 if strands are added and else 0. */
  noise: /* @__PURE__ */ optional(/* @__PURE__ */ float(0.012, [0, 1])),
  /** Turns of a ringlet along a strand of average length. */
  curl: /* @__PURE__ */ float(0, [0, 30]),
  /** The radius of a ringlet, as a fraction of the length of one turn. */
  curlRadius: /* @__PURE__ */ float(0.15, [0, 2]),
  /** The same seed grows the same hair. */
  seed: /* @__PURE__ */ integer(0, [0, 2 ** 32 - 1]),
};

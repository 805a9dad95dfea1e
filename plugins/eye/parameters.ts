import { color, flag, float, optional, texture, vector2, vector4 } from "../../src/parameters/parameter.js";

export const eyeParameters = {
  /** How far the iris lies below the top of the cornea, in iris radii. */
  irisDepth: float(0.35, [0, 0.5]),
  /** The cornea's. Higher values bend the view more, so the iris seems shallower. */
  indexOfRefraction: float(1.376, [1, 2], [1, 4]),
  /** Widens or narrows the pupil. The iris stretches to fit. */
  pupilScale: float(1, [0.2, 2.5], [0.01, 100]),
  /** The painted pupil's radius, in iris radii. */
  pupilRadius: float(0.33, [0.05, 0.9]),
  /** The colour of the spot that the strongest light leaves on the cornea. Black removes it. */
  catchLightColor: color(1),
  /** The spot's radius, in iris radii. */
  catchLightSize: float(0.18, [0, 1]),
  /** 0 gives the spot a hard edge, 1 fades it from its centre. */
  catchLightSoftness: float(0.1, [0, 1]),
  /** How much the upper lid and the corners darken the eyeball. */
  lidShadow: optional(float(0.6, [0, 1])),
  /** Adds each light's reflection in the film of tears, over a bulging cornea. 1 is as bright as water. */
  wetness: optional(float(1, [0, 4], [0, 100])),
  /** The middle of the iris in the albedo texture. Unless given, one or two irises are found in that texture. */
  irisCenter: optional(vector2(0.5, 0.5)),
  /** With `irisCenter`: the other eye's iris, if the texture holds both. */
  secondIrisCenter: optional(vector2(0.5, 0.5)),
  /** With `irisCenter`: half the iris's width, in u. */
  irisRadius: float(0.25, [0.01, 0.5], [1e-4, 100]),
  /** With `irisCenter`: the iris's height in v over its width in u. */
  irisAspect: float(1, [0.25, 4], [0.01, 100]),
};

export const eyeInternals = {
  /** The material's albedo texture. Only its coordinate is read, so that a gaze that scrolls it moves the iris. */
  albedo: texture({ isUvOnly: true }),
  centers: vector4(),
  radii: vector2(1, 1),
  hasIris: flag(false),
};

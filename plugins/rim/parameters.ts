import { choice, color, float, texture } from "../../src/parameters/parameter.js";

export const rimParameters = {
  /** The rim's colour. */
  color: color(0.5, 0.46, 0.42),
  /** Multiplies the rim. */
  intensity: float(1, [0, 4], [0, 1e4]),
  /** The exponent of 1 − N·V. Higher values make the rim thinner. */
  power: float(4, [0, 16], [0, 1e3]),
  /** 1 is the plain Fresnel falloff; 0 cuts it to a hard, anti-aliased edge at `threshold`. */
  softness: float(1, [0, 1]),
  /** The Fresnel value at which a hard rim begins. */
  threshold: float(0.2, [0, 1]),
  /** Where the rim shows: all round, on the key light's lit or shaded side, on upward faces, or from a back light. */
  side: choice("all", "lit", "shaded", "up", "backLight"),
  /** For `side: "backLight"`: the angle in radians, around the view axis, from the key light to the back light. */
  backLightAngle: float(Math.PI, [-Math.PI, Math.PI], [-2 * Math.PI, 2 * Math.PI]),
  /** Whether the rim is added to the surface or painted over it. */
  blendMode: choice("add", "mix"),
  /** Red multiplies the rim. */
  maskTexture: texture(),
  /** 0 glows whatever the lighting; 1 takes the colour and strength of the scene's light, and is black in the dark. */
  lightInfluence: float(0, [0, 1]),
};

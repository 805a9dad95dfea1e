import { choice, color, float, texture } from "../../src/parameters/parameter.js";

export const matcapParameters = {
  /** A picture of a lit ball that fills the image. Its alpha scales the effect. */
  texture: texture({ lookup: "free", isColor: true, fallback: 0 }),
  /** Whether the picture is added to the lit surface, multiplies it or is painted over it. */
  blendMode: choice("add", "multiply", "mix"),
  /** Multiplies the picture. */
  color: color(1),
  /** How much of the effect shows. Only `"add"` goes beyond 1. */
  intensity: float(1, [0, 4], [0, 1e4]),
  /** Red multiplies the intensity. */
  maskTexture: texture(),
  /** How much the material's normal map bends the picture: 0 not at all, 1 as much as it bends the lighting. */
  normalStrength: float(1, [0, 2]),
  /** What the top of the picture points to: the world's up, the camera's up, or the strongest light. */
  up: choice("world", "camera", "light"),
  /** 0 glows whatever the lighting; 1 takes the colour and strength of the scene's light. Unused by `"multiply"`. */
  lightInfluence: float(0, [0, 1]),
};

export const matcapInternals = {
  /** 1 if the image's top row lies at v = 0, as in glTF. */
  isTopFirst: float(0, [0, 1]),
};

import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Pixels } from "../../src/textures/readTexture.js";
import { createPixelTexture } from "./pixelTexture.js";

/** Valve's stock Fresnel warp, measured at N·V = 0, 1/16 … 1: rim, colour warp and specular. */
const curves = [
  [139, 222, 218, 148, 75, 25, 4, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [207, 195, 175, 155, 135, 118, 100, 82, 67, 55, 39, 29, 15, 7, 4, 1, 0],
  [255, 239, 218, 194, 169, 143, 114, 89, 69, 53, 40, 31, 24, 19, 17, 14, 12],
];

/** The stock curves as one row of at least two texels. */
export function stockFresnelPixels(width: number): Pixels {
  const data = Uint8Array.from({ length: width * 4 }, (_, index) => {
    const curve = curves[index % 4];
    const x = ((index >> 2) * 16) / (width - 1);
    const left = Math.min(Math.floor(x), 15);
    return curve ? Math.round(curve[left] + (curve[left + 1] - curve[left]) * (x - left)) : 255;
  });
  return { width, height: 1, data };
}

const textures = /* @__PURE__ */ new WeakMap<Scene, BaseTexture>();

/** The one texture of the stock curves that a scene's materials share. */
export function stockFresnelTexture(scene: Scene): BaseTexture {
  if (!textures.get(scene)?.getInternalTexture()) {
    textures.set(scene, createPixelTexture("Dota 2 stock Fresnel warp", stockFresnelPixels(17), "table", scene));
  }
  return textures.get(scene)!;
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Values } from "../../src/parameters/parameter.js";
import { saveAsBitmap } from "../../src/textures/bitmap.js";
import { createNoiseTexture, noisePixels } from "./noise.js";
import type { shellParameters } from "./parameters.js";

/** A material whose texture has the height of the strands in its alpha: the solution of `furCover` in march.glsl. */
export function createShellMaterial(
  name: string,
  values: Values<typeof shellParameters>,
  source: Material | null,
  scene: Scene,
): PBRMaterial {
  const { rootThickness, tipThickness, clumping, lengthVariation, shellCount } = values;
  const noise = noisePixels();
  const pixels = new Uint8Array(noise.length);
  for (let at = 0; at < noise.length; at += 4) {
    const reach = (1 - clumping * (1 - noise[at + 1] / 255)) * (1 - lengthVariation * (1 - noise[at + 2] / 255));
    const along = (noise[at] / 255 + rootThickness - 1) / Math.max(rootThickness - tipThickness, 1e-6);
    pixels.fill(215 + (40 * noise[at + 2]) / 255, at, at + 3);
    pixels[at + 3] = 255 * reach * Math.min(Math.max(along, 0), 1);
  }
  const material = new PBRMaterial(name, scene);
  material.albedoTexture = saveAsBitmap(createNoiseTexture(name, pixels, scene, true), pixels);
  material.albedoTexture.hasAlpha = true;
  material.transparencyMode = PBRMaterial.PBRMATERIAL_ALPHATEST;
  material.alphaCutOff = 0.99 / shellCount;
  material.metallic = (source as PBRMaterial | null)?.metallic ?? 0;
  // Without fibre highlights, a glossy coat would look like plastic.
  material.roughness = Math.max((source as PBRMaterial | null)?.roughness ?? 1, 0.8);
  return material;
}

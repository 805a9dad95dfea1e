import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";

/**
 * Disposes those textures that no material of their scene uses. Cloned plugins share their textures.
 * @param leaving a material whose use does not count
 */
export function disposeUnused(textures: readonly BaseTexture[], leaving?: Material): void {
  for (const texture of textures) {
    const isUsed = (leaving ?? texture)
      .getScene()
      ?.materials.some((other) => other !== leaving && other.hasTexture(texture));
    if (!isUsed) texture.dispose();
  }
}

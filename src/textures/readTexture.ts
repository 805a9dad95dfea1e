import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { GetTextureDataAsync } from "@babylonjs/core/Misc/textureTools.js";
import { CharacterMaterialError, describeValue } from "../errors.js";

/** RGBA bytes as the texture stores them, the row at v = 0 first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Waits for a texture to load and reads it back, compressed or not, scaled down to at most `maxSize` a side. */
export async function readTexture(owner: string, texture: BaseTexture, maxSize: number): Promise<Pixels> {
  if (!texture?.getInternalTexture || texture.isCube || texture.is3D) {
    throw new CharacterMaterialError(owner, `needs a 2d texture, not ${describeValue(texture)}.`);
  }
  // Babylon has no event for a failed load that a later listener can join.
  while (!texture.isReady() && !texture.loadingError && texture.getScene()) {
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  if (texture.loadingError || !texture.getScene()) {
    throw new CharacterMaterialError(owner, `texture "${texture.name}" failed to load or was disposed. Check its URL.`);
  }
  const size = texture.getSize();
  const [width, height] = [Math.min(size.width, maxSize), Math.min(size.height, maxSize)];
  return { width, height, data: await GetTextureDataAsync(texture, width, height) };
}

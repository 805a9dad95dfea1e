import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { GetTextureDataAsync } from "@babylonjs/core/Misc/textureTools.js";
import { CharacterMaterialError, describeValue } from "../errors.js";

/** RGBA bytes, not premultiplied. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/**
 * Waits for a texture to load and reads it back, compressed or not, scaled down to at most `maxSize` a side.
 * @returns the values as the texture stores them, the row at v = 0 first
 */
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
  // The last argument keeps Babylon from encoding a linear texture that it has to scale or decompress.
  return { width, height, data: await GetTextureDataAsync(texture, width, height, 0, 0, false, 0, false) };
}

/**
 * The first byte of the texel at a mesh's UVs, in a texture that repeats.
 * @param m the texture's matrix
 */
export function texelAt({ width, height }: Pixels, m: ArrayLike<number>, u: number, v: number): number {
  const wrap = (at: number, size: number) => Math.floor((at - Math.floor(at)) * size) % size;
  return 4 * (wrap(m[1] * u + m[5] * v + m[9], height) * width + wrap(m[0] * u + m[4] * v + m[8], width));
}

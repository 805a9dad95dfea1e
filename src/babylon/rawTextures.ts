// Helps textures that are made from numbers through cloning and saving.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";

/** Leaves the pixels where `serializeTexture` finds them. An engine with `doNotHandleContextLost` would forget them. */
export function keepPixels<T extends BaseTexture>(texture: T, pixels: ArrayBufferView): T {
  texture.getInternalTexture()!._bufferView = pixels;
  return texture;
}

/**
 * Has a raw texture survive in a material's own slot, where Babylon clones it without its properties and saves it
 * without its pixels.
 * @param serialize saves the texture or a clone of it
 */
export function makePortable<T extends BaseTexture>(texture: T, serialize: (texture: T) => object): T {
  const clone = texture.clone.bind(texture) as () => T;
  texture.serialize = () => serialize(texture);
  // Babylon cannot clone a volume at all.
  if (!texture.is3D) texture.clone = () => makePortable(SerializationHelper.Clone(clone, texture), serialize);
  return texture;
}

/** What a raw texture was made from: its pixels or, for a cube, those of each face. */
export function pixelsOf(texture: BaseTexture): { view?: ArrayBufferView | null; faces?: ArrayBufferView[] | null } {
  const internal = texture.getInternalTexture();
  return { view: internal?._bufferView, faces: internal?._bufferViewArray };
}

/** Whether the stored texels are encoded as sRGB, whether the shader or the GPU decodes them. */
export const holdsSrgb = (texture: BaseTexture): boolean =>
  texture.gammaSpace || !!texture.getInternalTexture()?._useSRGBBuffer;

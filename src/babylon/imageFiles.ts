import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";

/** The bytes of the file that a texture was made from. Those of glTF models keep them. */
export function fileOf(texture: BaseTexture): Uint8Array | undefined {
  const file = (texture as Texture)._buffer;
  return file instanceof Uint8Array ? file : undefined;
}

import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { TGATools } from "@babylonjs/core/Misc/tga.js";

/** A TGA file's RGBA bytes, top row first. Babylon's loader hands them only to an engine, so this stands in for one. */
export function readTgaPixels(file: Uint8Array): Uint8Array {
  let data!: Uint8Array;
  const engine = { _uploadDataToTextureDirectly: (_: unknown, pixels: Uint8Array) => (data = pixels) };
  TGATools.UploadContent({ getEngine: () => engine } as unknown as InternalTexture, file);
  return data;
}

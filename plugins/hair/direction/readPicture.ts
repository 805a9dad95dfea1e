import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { fileOf } from "../../../src/babylon/imageFiles.js";
import { readTexture, type Pixels } from "../../../src/textures/readTexture.js";

const maxSize = 2048;
/** The first bytes of PNG, JPEG and WebP files. */
const imageSignatures = [0x89, 0xff, 0x52];

/**
 * A texture's pixels. A glTF texture keeps its file, which is decoded again, since a read from the GPU would stall it
 * and wait behind the scene's first shaders.
 */
export async function readPicture(texture: BaseTexture): Promise<Pixels> {
  const file = fileOf(texture);
  const { invertY } = texture as Texture;
  if (!file || !imageSignatures.includes(file[0])) return readTexture("HairPlugin", texture, maxSize);
  const image = await createImageBitmap(new Blob([file.slice()]), invertY ? { imageOrientation: "flipY" } : {});
  const [width, height] = [Math.min(image.width, maxSize), Math.min(image.height, maxSize)];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, 0, 0, width, height);
  image.close();
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";

/** A BMP file with a BITMAPV4HEADER: the simplest image with alpha that browsers read. */
function encodeBitmap(rgba: Uint8Array, size: number): string {
  const start = 122;
  const file = new Uint8Array(start + rgba.length);
  const header = new DataView(file.buffer);
  // A negative height puts the first row on top. Then come one plane of 32 bits, and the masks of the channels.
  const fields = [file.length, 0, start, 108, size, -size, 0x200001, 3, rgba.length, 0, 0, 0, 0];
  [...fields, 0xff, 0xff00, 0xff0000, 0xff000000, 0x73524742].forEach((value, at) =>
    header.setInt32(2 + 4 * at, value, true),
  );
  file.set([0x42, 0x4d]);
  file.set(rgba, start);
  return `data:image/bmp;base64,${EncodeArrayBufferToBase64(file)}`;
}

/**
 * Has a square raw texture survive in a material's own slot. Babylon would clone it without its properties, and save
 * it either without pixels or through a canvas, which blackens the clear texels and so the edge of every strand.
 */
export function keepWhole(texture: RawTexture, rgba: Uint8Array): RawTexture {
  const stock = RawTexture.prototype;
  texture.clone = () =>
    keepWhole(
      SerializationHelper.Clone(() => stock.clone.call(texture) as RawTexture, texture),
      rgba,
    );
  texture.serialize = () => ({
    ...(stock.serialize.call(texture) as object),
    base64String: encodeBitmap(rgba, texture.getSize().width),
  });
  return texture;
}

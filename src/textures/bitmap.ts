import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import { makePortable } from "../babylon/rawTextures.js";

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

/** Has a square texture saved as an image. Babylon's canvas would blacken the clear texels, and so every strand's edge. */
export const saveAsBitmap = (texture: RawTexture, rgba: Uint8Array): RawTexture =>
  makePortable(texture, (each) => ({
    ...(RawTexture.prototype.serialize.call(each) as object),
    base64String: encodeBitmap(rgba, each.getSize().width),
  }));

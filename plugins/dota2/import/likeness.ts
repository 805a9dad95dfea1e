// Recognises a material's colour map among the files by its content, since a .glb need not keep file names.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { isFlipped } from "../../../src/textures/orientation.js";
import { readTexture, type Pixels } from "../../../src/textures/readTexture.js";
import { decodeImage } from "./decode.js";
import { bestOf } from "./match.js";
import { owner, type Source } from "./source.js";

/** Cells a side: enough to show the UV islands, and few enough to ignore scaling and compression. */
const side = 32;
/** A texture is read back at eight texels a cell. */
const readSide = 8 * side;
/** The correlation above which two images are one painting. */
const leastLikeness = 0.85;

/** The mean colour of each cell less that of the whole image, as one vector of length 1, or 0 if the image is flat. */
function thumbnailOf({ width, height, data }: Pixels, isUpsideDown = false): Float32Array {
  const cells = new Float32Array(side * side * 3);
  const means = [0, 0, 0];
  for (let y = 0; y < readSide; y++) {
    const row = Math.floor((((isUpsideDown ? readSide - 1 - y : y) + 0.5) * height) / readSide) * width;
    for (let x = 0; x < readSide; x++) {
      const from = 4 * (row + Math.floor(((x + 0.5) * width) / readSide));
      const to = 3 * ((y >> 3) * side + (x >> 3));
      for (let channel = 0; channel < 3; channel++) {
        cells[to + channel] += data[from + channel];
        means[channel] += data[from + channel];
      }
    }
  }
  const centred = cells.map((value, at) => value - means[at % 3] / side ** 2);
  const length = Math.hypot(...centred) || 1;
  return centred.map((value) => value / length);
}

/** Makes a function that finds the image that a texture shows. Each image is read once, and only if it is called. */
export function imageFinder(images: readonly Source[]): (texture: BaseTexture) => Promise<Source | undefined> {
  const thumbnails = new Map<Source, Float32Array | null>();
  return async (texture) => {
    // A NullEngine has no canvas, and no pixels to read.
    if (!texture.getInternalTexture() || !texture.getScene()?.getEngine().getRenderingCanvas()) return undefined;
    const pixels = await readTexture(owner, texture, readSide).catch(() => null);
    if (!pixels) return undefined;
    const own = thumbnailOf(pixels, isFlipped(texture));
    for (const image of images) {
      // A damaged image is an error only once a material needs it.
      if (!thumbnails.has(image)) thumbnails.set(image, await decodeImage(image).then(thumbnailOf, () => null));
    }
    const likeness = (image: Source) => thumbnails.get(image)?.reduce((sum, cell, at) => sum + cell * own[at], 0) ?? 0;
    return bestOf(images, (image) => likeness(image) - leastLikeness)[0];
  };
}

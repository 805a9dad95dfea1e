import { TGATools } from "@babylonjs/core/Misc/tga.js";
import { readTgaPixels } from "../../../src/babylon/tgaPixels.js";
import type { Pixels } from "../../../src/textures/readTexture.js";
import { fail, type Source } from "./source.js";

const maxSide = 4096;
/** Holds the largest image as a 32-bit TGA, even where run lengths make it grow. */
const maxImageBytes = 80 << 20;
const tgaHeaderBytes = 18;

const failTruncated = (name: string) => fail(`"${name}" is truncated or damaged. Download or export it again.`);

function checkSides(name: string, width: number, height: number): void {
  if (Math.max(width, height) > maxSide) {
    fail(`"${name}" is ${width} × ${height} pixels, and the limit is ${maxSide} a side. Scale it down.`);
  }
}

/**
 * Expands run-length packets (Truevision TGA 2.0, image type 10) into `target` from `start` on. Babylon's loader
 * notices no truncation, and stops early where the packets are longer than the plain pixels would be.
 * @returns whether the packets filled it
 */
function expandRuns(bytes: Uint8Array, target: Uint8Array, start: number, pixelBytes: number): boolean {
  let from = start;
  let to = start;
  while (to < target.length && from < bytes.length) {
    const packet = bytes[from++];
    const end = Math.min(to + ((packet & 127) + 1) * pixelBytes, target.length);
    const literalEnd = packet & 128 ? to + pixelBytes : end;
    while (to < literalEnd) target[to++] = bytes[from++];
    for (; to < end; to++) target[to] = target[to - pixelBytes];
  }
  return to === target.length && from <= bytes.length;
}

function decodeTga(name: string, bytes: Uint8Array): Pixels {
  if (bytes.length < tgaHeaderBytes) failTruncated(name);
  const header = TGATools.GetTGAHeader(bytes) as Record<string, number>;
  const { width, height, image_type: type, pixel_size: bits, colormap_type: paletteType } = header;
  // Colour, grey, or indexed with a 24-bit palette; 8 more in the type means run lengths.
  const format = `${type & ~8} ${bits} ${paletteType && header.colormap_size}`;
  if (!width || !height || !/^(2 (24|32) 0|3 (8|16) 0|1 8 24)$/.test(format)) {
    fail(`"${name}" is not an image that can be read. Save it as a PNG, or as a TGA of 8, 24 or 32 bits.`);
  }
  checkSides(name, width, height);
  const start = tgaHeaderBytes + header.id_length + (paletteType && header.colormap_length * 3);
  const length = start + (width * height * bits) / 8;
  let plain = bytes;
  if (type & 8) {
    plain = new Uint8Array(length);
    plain.set(bytes.subarray(0, start));
    plain[2] = type & ~8;
    if (!expandRuns(bytes, plain, start, bits / 8)) failTruncated(name);
  } else if (bytes.length < length) failTruncated(name);
  return { width, height, data: readTgaPixels(plain) };
}

/** Some browsers show as much of a truncated PNG as they got, so its chunks are followed to the last. */
function pngSizeOf(name: string, bytes: Uint8Array): [width: number, height: number] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const endChunk = 0x49454e44;
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (at > 8 && view.getUint32(at + 4) === endChunk) return [view.getUint32(16), view.getUint32(20)];
  }
  return failTruncated(name);
}

const signatureOf = (bytes: Uint8Array) =>
  /^(\x89PNG)|^\xff\xd8|^RIFF/.exec(String.fromCharCode(...bytes.subarray(0, 4)));

function bitmapOf(name: string, bytes: Uint8Array): Promise<ImageBitmap> {
  const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
  return createImageBitmap(new Blob([bytes as BlobPart]), options).catch(() => failTruncated(name));
}

/** Throws for a damaged image that Babylon is about to load, and would draw black or name by a blob URL. */
export async function checkImage(source: Source): Promise<void> {
  const bytes = await source.read(Infinity);
  if (signatureOf(bytes)?.[1]) pngSizeOf(source.name, bytes);
  (await bitmapOf(source.name, bytes)).close();
}

let reader: WebGL2RenderingContext | null = null;

/** A 2D canvas would premultiply, and so wipe the three masks beside a black alpha. WebGL keeps them. */
async function decodeInBrowser(name: string, bytes: Uint8Array): Promise<Pixels> {
  const bitmap = await bitmapOf(name, bytes);
  const { width, height } = bitmap;
  checkSides(name, width, height);
  if (!reader || reader.isContextLost()) reader = new OffscreenCanvas(1, 1).getContext("webgl2");
  const gl = reader ?? fail(`reading "${name}" needs WebGL2, which this browser refused. Save it as a TGA.`);
  const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
  const data = new Uint8Array(width * height * 4);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.deleteFramebuffer(target);
  gl.deleteTexture(texture);
  bitmap.close();
  if (gl.getError()) fail(`the browser ran out of memory for "${name}". Scale it down.`);
  return { width, height, data };
}

function flipRows({ width, height, data }: Pixels): Pixels {
  const row = width * 4;
  const flipped = new Uint8Array(data.length);
  for (let y = 0; y < height; y++) flipped.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return { width, height, data: flipped };
}

/** Reads an image by its content, whatever its extension, and turns it upright. */
export async function decodeImage(source: Source): Promise<Pixels> {
  const { name } = source;
  const bytes = await source.read(maxImageBytes);
  // TGA alone has no signature.
  const signature = signatureOf(bytes);
  if (signature?.[1]) checkSides(name, ...pngSizeOf(name, bytes));
  const pixels = signature ? await decodeInBrowser(name, bytes) : decodeTga(name, bytes);
  return source.flipY ? flipRows(pixels) : pixels;
}

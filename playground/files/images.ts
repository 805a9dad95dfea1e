// Dropped images. A look names each by its file's name, which is also the URL that the copied code uses.
import { FileToolsOptions } from "@babylonjs/core/Misc/fileTools.js";
import { GetTGAHeader } from "@babylonjs/core/Misc/tga.js";
import { builtInFiles } from "./builtIn.js";

const maxSide = 8192;
const objectUrls = new Map<string, string>();

/** Where the page finds what a look calls `url`, if it has it. */
export const locate = (url: string): string | undefined => (builtInFiles.includes(url) ? url : objectUrls.get(url));

FileToolsOptions.PreprocessUrl = (url) => objectUrls.get(url) ?? url;

export const isImage = (file: File): boolean => /\.(png|jpe?g|webp|avif|bmp|gif|tga)$/i.test(file.name);

async function measure(file: File): Promise<{ width: number; height: number }> {
  if (!/\.tga$/i.test(file.name)) return createImageBitmap(file);
  const header = new Uint8Array(await file.slice(0, 18).arrayBuffer());
  return GetTGAHeader(header) as { width: number; height: number };
}

/** @returns the image's URL in a look */
export async function addImage(file: File): Promise<string> {
  const size = isImage(file) && (await measure(file).catch(() => undefined));
  if (!size || !(size.width * size.height > 0))
    throw new Error(`"${file.name}" is not a readable image. Use PNG, JPEG, WebP or TGA.`);
  if (Math.max(size.width, size.height) > maxSide)
    throw new Error(`"${file.name}" is over ${maxSide} pixels a side. Scale it down.`);
  // Babylon caches textures by URL, so a file that was edited and dropped again needs a new one.
  const name = encodeURIComponent(file.name);
  let url = name;
  for (let version = 2; locate(url); version++) url = `${name}?v=${version}`;
  objectUrls.set(url, URL.createObjectURL(file));
  return url;
}

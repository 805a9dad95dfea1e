// How Babylon reaches dropped files. A setup names each image by its file's name, which is also its URL in the code.
import { FileToolsOptions } from "@babylonjs/core/Misc/fileTools.js";
import { GetTGAHeader } from "@babylonjs/core/Misc/tga.js";
import { checkImage } from "../../plugins/dota2/import/decode.js";
import { mapTextures, textureUrlsOf } from "../document/setup.js";
import { findImage } from "../document/work.js";
import { builtInFiles } from "./builtIn.js";
import { isOfKind, type Dropped } from "./dropped.js";

const maxSide = 8192;
const objectUrls = new Map<File, string>();

/** Files are shared by the steps of the history, so their URLs last as long as the page. */
export const objectUrlOf = (file: File): string =>
  objectUrls.get(file) ?? objectUrls.set(file, URL.createObjectURL(file)).get(file)!;

/** By the first step of a URL's path. Babylon caches textures by URL, so each version of a file gets a new one. */
const folders = new Map<string, (path: string) => string>();
const imageUrls = new WeakMap<File, string>();

FileToolsOptions.PreprocessUrl = (url) => {
  const end = url.indexOf("/") + 1;
  return folders.get(url.slice(0, end))?.(url.slice(end)) ?? url;
};

/** @returns a root URL, below which `resolve` answers all that Babylon asks for */
export function serveFolder(resolve: (path: string) => string): string {
  const rootUrl = `dropped-${folders.size}/`;
  folders.set(rootUrl, resolve);
  return rootUrl;
}

/** Where the page finds what a setup calls `url`, if it has it. */
export function locate(url: string, images: readonly Dropped[]): string | undefined {
  const image = findImage(url, images);
  return image ? objectUrlOf(image.file) : builtInFiles.find((each) => each === url);
}

export const missingImages = (json: unknown, images: readonly Dropped[]): string[] =>
  textureUrlsOf(json).filter((url) => !locate(url, images));

/** With URLs that Babylon can load, and without the images that the page lacks. */
export const withLoadableImages = <T>(json: T, images: readonly Dropped[]): T =>
  mapTextures(json, (url) => {
    const file = findImage(url, images)?.file;
    if (!file) return locate(url, images) ?? null;
    // Babylon picks a decoder by the extension.
    if (!imageUrls.has(file)) imageUrls.set(file, serveFolder(() => objectUrlOf(file)) + encodeURIComponent(file.name));
    return imageUrls.get(file)!;
  });

async function measure(file: File): Promise<{ width: number; height: number }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.tga$/i.test(file.name)) return GetTGAHeader(bytes) as { width: number; height: number };
  await checkImage({ name: file.name, read: () => Promise.resolve(bytes) });
  return createImageBitmap(file);
}

/** Throws unless a texture can be made of the file. */
export async function checkTextureFile(file: File): Promise<void> {
  const size = isOfKind("image", file.name) && (await measure(file).catch(() => undefined));
  if (!size || !(size.width * size.height > 0))
    throw new Error(`"${file.name}" is damaged, or not an image. Save it as PNG, JPEG, WebP or TGA.`);
  if (Math.max(size.width, size.height) > maxSide)
    throw new Error(`"${file.name}" is over ${maxSide} pixels a side. Scale it down.`);
}

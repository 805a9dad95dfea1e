// Finds what is wrong with a glTF file before Babylon does, whose errors speak of typed arrays and blob URLs.
import type { IGLTF } from "@babylonjs/loaders/glTF/2.0/index.js";
import type { IGLTFLoaderData } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { checkImage } from "../../plugins/dota2/import/decode.js";

export const damaged = "it is damaged, or not the kind of file that its name says. Export it again.";

/** A .glb starts with "glTF", its version and its length, and its JSON after 20 bytes (glTF 2.0, section 4.4). */
export async function checkHeader(file: File): Promise<void> {
  const header = new Uint8Array(await file.slice(0, 200).arrayBuffer());
  const text = new TextDecoder().decode(header);
  if (!file.size) throw new Error("it is empty. Download or export it again.");
  if (text.startsWith("version https://git-lfs"))
    throw new Error("it is only a Git LFS pointer to the model. Download the model itself.");
  if (/\.gltf$/i.test(file.name)) return;
  if (!text.startsWith("glTF") || header.length < 20) throw new Error(damaged);
  const length = new DataView(header.buffer).getUint32(8, true);
  if (length > file.size) {
    const percent = Math.floor((100 * file.size) / length);
    throw new Error(`it is cut short, at ${percent}% of its length. Download or export it again.`);
  }
}

/** Throws for a file of the model's that is cut short. */
export async function checkPart(file: File, uri: string, gltf: IGLTF): Promise<void> {
  const needed = gltf.buffers?.find((buffer) => buffer.uri === uri)?.byteLength ?? 0;
  if (file.size < needed) throw new Error(`"${file.name}" is cut short. Download or export it again.`);
  if (/\.(png|jpe?g|webp)$/i.test(file.name))
    await checkImage({ name: file.name, read: async () => new Uint8Array(await file.arrayBuffer()) });
}

/** Throws for an image inside a .glb that Babylon would draw black. */
export async function checkInnerImages({ json, bin }: IGLTFLoaderData): Promise<void> {
  const { images = [], bufferViews = [], buffers = [] } = json as IGLTF;
  for (const [index, { name, mimeType, bufferView = -1 }] of images.entries()) {
    const view = bufferViews[bufferView] as (typeof bufferViews)[number] | undefined;
    if (!bin || !view || buffers[view.buffer]?.uri || !/png|jpeg/.test(mimeType ?? "")) continue;
    const read = async () => {
      const { buffer, byteOffset, byteLength } = await bin.readAsync(view.byteOffset ?? 0, view.byteLength);
      return new Uint8Array(buffer, byteOffset, byteLength);
    };
    await checkImage({ name: name || `image ${index + 1}`, read });
  }
}

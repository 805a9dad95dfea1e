import type { HairCurves } from "../curves/hairCurves.js";
import { checkLength, parseTressFx, parseYuksel } from "./binaryFiles.js";
import { parseObj } from "./objFile.js";
import { refuse } from "./refuse.js";
import { parseUsda } from "./usdFile.js";

const exportAsText = 'In Blender, export as USD with "Hair" ticked, under a name that ends in .usda.';
const loadAsMesh = "Load it with ImportMeshAsync, and pass its mesh of lines as strands.";

/** Formats that hold hair but are not read: how they start, their name, and what to do instead. */
const otherFormats = [
  ["PXR-USDC", "binary USD", exportAsText],
  ["PK", "a zip archive, such as .usdz", exportAsText],
  ["Ogawa", "Alembic", exportAsText],
  ["\x89HDF", "Alembic", exportAsText],
  ["BLENDER", "a .blend file", exportAsText],
  ["glTF", "glTF", loadAsMesh],
  ["{", "JSON, such as .gltf", loadAsMesh],
];

/**
 * Reads the curves of a TressFX .tfx file, one of Cem Yuksel's .hair files, USD text (.usda) or the lines of an .obj
 * file, of up to 16,777,216 points.
 */
export function ParseHairFile(data: ArrayBuffer | ArrayBufferView): HairCurves {
  if (typeof data?.byteLength !== "number") refuse("needs the file's bytes", "Pass an ArrayBuffer or a typed array.");
  const file = ArrayBuffer.isView(data)
    ? new DataView(data.buffer, data.byteOffset, data.byteLength)
    : new DataView(data);
  checkLength(file, 4, "its signature");
  const head = new Uint8Array(file.buffer, file.byteOffset, Math.min(file.byteLength, 12));
  const start = String.fromCharCode(...head);
  if (start.startsWith("HAIR")) return parseYuksel(file);
  const version = file.getFloat32(0, true);
  // AMD's loader reads every version from 4 on alike. The counts that follow hold a zero byte, as no text does.
  if ((version === 3 || (version >= 4 && version < 100)) && head.includes(0)) return parseTressFx(file, version);
  const other = otherFormats.find(([signature]) => start.startsWith(signature));
  if (other) refuse(`the file is ${other[1]}, which is not read here`, other[2]);

  const text = head.includes(0) ? "" : new TextDecoder().decode(file);
  if (/^\s*#usda/.test(text)) return parseUsda(text);
  if (/^[ \t]*v[ \t]/m.test(text)) return parseObj(text);
  return refuse(
    `the file starts with ${JSON.stringify(start.slice(0, 4))}, so it is not .hair, binary .tfx of version 3 or later, or .usda or .obj in UTF-8`,
    "Check its URL and format.",
  );
}

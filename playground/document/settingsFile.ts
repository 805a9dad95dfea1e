// JSON files: a look, or all the page's settings.
import type { Look } from "../../plugins/index.js";
import { copyLook } from "../../plugins/looks/look.js";
import { findFeature } from "../../src/features/registry.js";
import type { Dropped } from "../files/dropped.js";
import { problemOf } from "../messages.js";
import { isObject, readSetup, type Setup } from "./setup.js";

export interface Settings {
  readonly name: string;
  readonly look?: Look;
  readonly setup?: Setup;
}

/** A look with a dozen embedded textures stays below this. */
const maxBytes = 64 << 20;
const remedy = 'Drop a look or settings from "Get code".';

export async function readSettings({ file }: Dropped): Promise<Settings> {
  const { name } = file;
  if (file.size > maxBytes) throw new Error(`"${name}" is over ${maxBytes >> 20} MB, too large for a look. ${remedy}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows tools write UTF-16, and mark it so.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    const line = /line (\d+)/.exec((error as Error).message)?.[1];
    throw new Error(`"${name}" is damaged or cut short${line ? ` at line ${line}` : ""}. ${remedy}`, { cause: error });
  }
  if (!isObject(json)) throw new Error(`"${name}" is not a look. ${remedy}`);
  if ("playground" in json) return { name, setup: readSetup(() => json, `"${name}"`) };
  const { parts, ...rest } = json as Look;
  if (!parts?.length && Object.keys(rest).every((key) => key === "format"))
    throw new Error(`"${name}" holds no settings. ${remedy}`);
  if (!parts && Object.keys(rest).every((key) => key !== "roles" && !findFeature(key)))
    throw new Error(`"${name}" is not a look, so it was not used.`);
  try {
    return { name, look: copyLook(json) };
  } catch (error) {
    throw new Error(`"${name}" is not a look that this page can use: ${problemOf(error)}`, { cause: error });
  }
}

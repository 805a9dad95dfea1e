// Everything that the user has chosen, as JSON: what a link holds, and what the code is written from.
import type { Look, LookOptions } from "../plugins/looks/look.js";
import type { View } from "./stage.js";

/** A change to what a look cannot hold: fur, and the plugins that came with the model. */
export interface Edit {
  /** The name of a material, or null for the whole model. */
  readonly part: string | null;
  readonly feature: string;
  /** Null removes the feature. */
  options: LookOptions | null;
}

export interface Setup {
  /** The id of a gallery scene, or the name of a file. */
  model: string;
  /** The built-in look that `look` changes. */
  preset: string | null;
  look: Look;
  edits: Edit[];
  /** The options with which hair is grown, if the model has guide curves. */
  groom: LookOptions | null;
  lighting: LookOptions;
  view: View;
  animation: number;
  /** Where the animation is held, or null while it plays. */
  frame: number | null;
}

export const defaultSetup: Setup = {
  model: "",
  preset: null,
  look: {},
  edits: [],
  groom: null,
  lighting: {},
  view: [-1.3, 1.42, 2.7, 0, 0, 0],
  animation: 0,
  frame: null,
};

export function toLink(setup: Setup): string {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(setup)), (byte) => String.fromCharCode(byte));
  return new URL(`#setup=${encodeURIComponent(btoa(bytes.join("")))}`, location.href).href;
}

const isObject = (value: unknown) => typeof value === "object" && !!value && !Array.isArray(value);

/** Checks only the outer form. The options are checked against their declarations as they are applied. */
const isSetup = ({ model, preset, look, edits, groom, lighting, view, animation, frame }: Setup) =>
  typeof model === "string" &&
  typeof (preset ?? "") === "string" &&
  [look, groom ?? {}, lighting].every(isObject) &&
  edits.every(({ part, options }) => (part === null || typeof part === "string") && isObject(options ?? {})) &&
  view.length === 6 &&
  [...view, animation, frame ?? 0].every(Number.isFinite);

/** The setup in the page's address, if there is one. */
export function fromLink(): Setup | undefined {
  const text = new URLSearchParams(location.hash.slice(1)).get("setup");
  if (text === null) return undefined;
  try {
    const json = new TextDecoder().decode(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    const setup = { ...defaultSetup, ...(JSON.parse(json) as Setup) };
    if (isSetup(setup)) return setup;
  } catch {
    // Every fault has the same remedy.
  }
  throw new Error("This link is damaged or cut short. Ask for it again.");
}

/** Passes the URL of each texture in a setup or a look through `replace`. */
export function mapTextures<T>(json: T, replace: (url: string) => string | null): T {
  const revive = (key: string, value: unknown) =>
    /texture$/i.test(key) && typeof value === "string" ? replace(value) : value;
  return JSON.parse(JSON.stringify(json), revive) as T;
}

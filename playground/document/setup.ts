// Everything that the user has chosen, as JSON: what a link and a settings file hold, and what the code is written from.
import type { Look } from "../../plugins/index.js";
import type { Role } from "../../plugins/parts/index.js";
import type { View } from "../stage.js";

/** Values by parameter name, in the JSON form of a look. */
export type Options = Readonly<Record<string, unknown>>;

/** The name of a material, or null for the whole model. */
export type Part = string | null;

/** What the user did to one feature of one part. It waits, unharmed, while the part lacks that feature. */
export interface Edit {
  readonly part: Part;
  readonly feature: string;
  /** Without this, the look and the model decide whether the feature is there. */
  readonly presence?: "added" | "removed";
  readonly options: Options;
}

/** What the edits lie over. */
export interface BaseLook {
  /** The built-in look that `look` changes. */
  readonly preset: string | null;
  readonly look: Look;
}

export interface Setup extends BaseLook {
  /** The id of a gallery scene, or the name of a file. */
  readonly model: string;
  /** A look from a file, a link or a gallery scene, kept while a built-in one is shown. */
  readonly customLook: BaseLook | null;
  readonly edits: readonly Edit[];
  /** What parts are to be taken for, in place of what is found. */
  readonly roles: Readonly<Record<string, Role | "none">>;
  /** The options with which hair is grown, if the model has guide curves. */
  readonly groom: Options | null;
  /** How that hair moves. */
  readonly motion: Options;
  /** The texture sets chosen for a Dota 2 hero's materials. */
  readonly sets: Readonly<Record<string, string | null>>;
  readonly avatar: Options;
  readonly expressions: Options;
  readonly lighting: Options;
  readonly view: View;
  readonly animation: number;
  /** Where the animation is held, or null while it plays. */
  readonly frame: number | null;
}

export const defaultSetup: Setup = {
  model: "",
  preset: null,
  look: {},
  customLook: null,
  edits: [],
  roles: {},
  groom: null,
  motion: {},
  sets: {},
  avatar: {},
  expressions: {},
  lighting: {},
  view: [-1.3, 1.42, 2.7, 0, 0, 0],
  animation: 0,
  frame: null,
};

/** The version of the saved form. The first had no number. */
const format = 2;

export const isObject = (value: unknown): value is object =>
  typeof value === "object" && !!value && !Array.isArray(value);

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Checks only the outer form. The options are checked against their declarations as they are applied. */
const isSetup = (setup: Setup) =>
  [setup.model, setup.preset ?? ""].every((name) => typeof name === "string") &&
  [
    setup.look,
    setup.groom ?? {},
    setup.roles,
    setup.motion,
    setup.sets,
    setup.avatar,
    setup.expressions,
    setup.lighting,
  ].every(isObject) &&
  (!setup.customLook || isObject(setup.customLook.look)) &&
  setup.edits.every(({ part, options }) => (part === null || typeof part === "string") && isObject(options)) &&
  setup.view.length === 6 &&
  [...setup.view, setup.animation, setup.frame ?? 0].every(Number.isFinite);

/** The first format listed steps. Null options removed a feature, and fur was one coat that an edit could add. */
function readSteps(steps: readonly (Omit<Edit, "options"> & { options: Options | null })[]): Edit[] {
  const edits = new Map<string, Edit>();
  const keyOf = (part: Part, feature: string) => JSON.stringify([part, feature]);
  for (const { part: named, feature, options } of steps) {
    const isFur = feature === "fur";
    const part = isFur && edits.get(keyOf(null, feature))?.presence ? null : named;
    const earlier = edits.get(keyOf(part, feature))?.options;
    if (isFur && !options) edits.delete(keyOf(part, feature));
    else {
      const merged = { ...earlier, ...(options ?? { isEnabled: false }) };
      edits.set(keyOf(part, feature), { part, feature, options: merged, ...(isFur && { presence: "added" }) });
    }
  }
  return [...edits.values()];
}

/** A look without a preset may have been cut out of one, so its names need not match anything, as in a saved look. */
const readFirstFormat = ({ preset, look = {}, edits = [] }: Setup) => ({
  edits: readSteps(edits),
  look: !preset && look.parts?.length ? { ...look, format: 1 } : look,
});

/** The form that links, settings files and the browser's storage hold. */
export const saveSetup = (setup: Setup): object => ({ playground: format, ...setup });

/** @param subject what the JSON came from, for errors */
export function readSetup(parse: () => unknown, subject: string): Setup {
  let version = 1;
  try {
    const { playground = 1, ...json } = parse() as Setup & { playground?: number };
    version = playground;
    const setup = { ...defaultSetup, ...json, ...(version === 1 && readFirstFormat(json)) };
    if (version <= format && isSetup(setup)) return setup;
  } catch {
    // Every fault has the same remedy.
  }
  if (version > format) throw new Error(`${subject} was made by a newer version of this page. Open it there.`);
  throw new Error(`${subject} is damaged or cut short. Ask for it again.`);
}

/** The part of a link from its "#" on. */
export function toHash(setup: Setup): string {
  const bytes = new TextEncoder().encode(JSON.stringify(saveSetup(setup)));
  return `#setup=${encodeURIComponent(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")))}`;
}

export function fromHash(hash: string): Setup | undefined {
  const text = new URLSearchParams(hash.slice(1)).get("setup");
  if (text === null) return undefined;
  const decode = () => new TextDecoder().decode(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
  return readSetup(() => JSON.parse(decode()), "This link");
}

/** Passes the URL of each texture in a setup or a look through `replace`. */
export function mapTextures<T>(json: T, replace: (url: string) => string | null): T {
  const revive = (key: string, value: unknown) =>
    /texture$/i.test(key) && typeof value === "string" && !value.startsWith("data:") ? replace(value) : value;
  return JSON.parse(JSON.stringify(json), revive) as T;
}

export function textureUrlsOf(json: unknown): string[] {
  const urls = new Set<string>();
  mapTextures(json, (url) => (urls.add(url), url));
  return [...urls];
}

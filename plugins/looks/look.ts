// The JSON form of a look, and how its layers combine.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { checkFormatVersion } from "../../src/formatVersion.js";

export const owner = "ApplyLook";

/** A plugin's options as JSON: colours and vectors are arrays. See docs/looks.md for textures and lengths. */
export type LookOptions = Readonly<Record<string, unknown>>;

export const lightingModels = ["toon", "dota2", "hair"] as const;
export const pluginKeys = [...lightingModels, "rim", "matcap", "face", "eye", "strokes"] as const;
export const featureKeys = [...pluginKeys, "outline"] as const;

export type PluginKey = (typeof pluginKeys)[number];
export type FeatureKey = (typeof featureKeys)[number];

/** Options for each feature. They add to those of earlier layers, and null takes the feature away. */
export type LookLayer = { readonly [Key in FeatureKey]?: LookOptions | null };

/** A layer for some of a model's materials. */
export interface LookPart extends LookLayer {
  /** Names of materials, in any case. `*` stands for any text. */
  readonly materials: string | readonly string[];
  /** Takes only those that are alpha-blended or alpha-tested, such as hair cards. */
  readonly onlyIfTransparent?: boolean;
}

/** How to dress a model, as plain JSON: a layer for all materials, then the parts in order. */
export interface Look extends LookLayer {
  readonly format?: number;
  readonly parts?: readonly LookPart[];
}

const isPlain = (value: unknown) =>
  typeof value === "object" && !!value && !Array.isArray(value) && !("getClassName" in value);

function checkLayer(layer: LookLayer, where: string, otherKeys: string[]): void {
  const fail = (problem: string) => new CharacterMaterialError(owner, `${where} ${problem}`);
  if (!isPlain(layer)) throw fail(`must be a plain object, not ${describeValue(layer)}.`);
  const known: string[] = [...featureKeys, ...otherKeys];
  const unknown = Object.keys(layer).find((key) => !known.includes(key));
  if (unknown) throw fail(`has the unknown key "${unknown}". Use: ${known.join(", ")}.`);
  const odd = featureKeys.find((key) => !isPlain(layer[key] ?? {}));
  if (odd) throw fail(`needs options or null for "${odd}", not ${describeValue(layer[odd])}.`);
  const models = lightingModels.filter((key) => layer[key]);
  if (models.length > 1) throw fail(`has the lighting models ${models.join(" and ")}. Keep one.`);
}

/** Checks a look's outer form, and returns a copy that shares nothing with it. */
export function copyLook(look: Look): Look {
  checkLayer(look, "a look", ["format", "parts"]);
  if (look.format !== undefined) checkFormatVersion(owner, look.format);
  const parts = look.parts ?? [];
  if (!(parts instanceof Array)) throw new CharacterMaterialError(owner, "parts must be a list.");
  parts.forEach((part, index) => {
    checkLayer(part, `parts[${index}]`, ["materials", "onlyIfTransparent"]);
    if ([part.materials].flat().every((name) => typeof name === "string")) return;
    throw new CharacterMaterialError(owner, `parts[${index}] needs "materials": a name, or a list of names.`);
  });
  // JSON would turn NaN into null, and a Color3 or a Texture into something else.
  const json = JSON.stringify(look, (key, value: unknown) => {
    const isJson =
      typeof value === "number" ? Number.isFinite(value) : !(value as { getClassName?: unknown })?.getClassName;
    if (isJson) return value;
    const problem = `${key} is ${describeValue(value)}, but a look is plain JSON. Use finite numbers, arrays and URLs.`;
    throw new CharacterMaterialError(owner, problem);
  });
  return JSON.parse(json) as Look;
}

/** One layer over another. A lighting model takes the place of any other. */
function overlay(under: LookLayer, over: LookLayer): LookLayer {
  const replacesModel = lightingModels.some((key) => over[key]);
  const entries = featureKeys.map((key) => {
    if (over[key] !== undefined) return [key, over[key] && { ...under[key], ...over[key] }];
    return [key, replacesModel && (lightingModels as readonly string[]).includes(key) ? undefined : under[key]];
  });
  return Object.fromEntries(entries.filter(([, options]) => options !== undefined)) as LookLayer;
}

const selectorOf = (part: LookPart) => JSON.stringify([[part.materials].flat(), !!part.onlyIfTransparent]);

/** A look with changes. A part with the same `materials` as an earlier one is merged into it; others are added. */
export function mergeLooks(look: Look, changes: Look): Look {
  const parts = [...(look.parts ?? [])];
  for (const part of changes.parts ?? []) {
    const index = parts.findIndex((other) => selectorOf(other) === selectorOf(part));
    if (index < 0) parts.push(part);
    else
      parts[index] = {
        materials: part.materials,
        onlyIfTransparent: part.onlyIfTransparent,
        ...overlay(parts[index], part),
      };
  }
  return { format: look.format, ...overlay(look, changes), parts };
}

const toPattern = (name: string) =>
  new RegExp(`^${name.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replace(/\*+/g, ".*")}$`, "is");

function selects(part: LookPart, material: Material | null): boolean {
  if (part.onlyIfTransparent && !material?.needAlphaBlending() && !material?.needAlphaTesting()) return false;
  return [part.materials].flat().some((name) => toPattern(name).test(material?.name ?? ""));
}

/** What a look asks of a material. */
export const layerFor = (look: Look, material: Material | null): LookLayer =>
  [look, ...(look.parts ?? []).filter((part) => selects(part, material))].reduce(overlay, {});

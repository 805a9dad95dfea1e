// Checks looks, and combines their layers.
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { isLightingModel } from "../../src/features/feature.js";
import { findFeature } from "../../src/features/registry.js";
import { checkFormatVersion } from "../../src/formatVersion.js";
import { listLookFeatures } from "./features.js";
import { owner } from "./owner.js";
import { checkRoles, checkSelector, selectorKeys, selectorOf, selects, type Target } from "./selectors.js";
import type { AnyLayer, Look, LookLayer, LookOptions } from "./types.js";

const lookKeys = ["format", "roles", "parts"];
/** The deepest part of a good look, a serialised texture's animation in a part, is about ten levels down. */
const maxDepth = 32;

/** What a look or a part says about each feature. */
export const entriesOf = (layer: LookLayer | AnyLayer): [key: string, options: LookOptions | null][] =>
  Object.entries(layer as AnyLayer).filter(
    (entry): entry is [string, LookOptions | null] =>
      entry[1] !== undefined && !lookKeys.includes(entry[0]) && !selectorKeys.includes(entry[0]),
  );

const isModel = (key: string) => isLightingModel(findFeature(key));
const modelsOf = (layer: LookLayer | AnyLayer) =>
  entriesOf(layer).flatMap(([key, options]) => (options && isModel(key) ? key : []));

const isPlain = (value: unknown) =>
  typeof value === "object" && !!value && !Array.isArray(value) && !("getClassName" in value);

function checkLayer(layer: LookLayer, where: string, otherKeys: string[]): void {
  const fail = (problem: string) => new CharacterMaterialError(owner, `${where} ${problem}`);
  if (!isPlain(layer)) throw fail(`must be a plain object, not ${describeValue(layer)}.`);
  const known = [...listLookFeatures().map(({ key }) => key), ...otherKeys];
  const unknown = Object.keys(layer).find((key) => !known.includes(key));
  if (unknown !== undefined) throw fail(`has the unknown key "${unknown}". Use: ${known.join(", ")}.`);
  const odd = entriesOf(layer).find(([, options]) => !isPlain(options ?? {}));
  if (odd) throw fail(`needs options or null for "${odd[0]}", not ${describeValue(odd[1])}.`);
  const models = modelsOf(layer);
  if (models.length > 1) throw fail(`has the lighting models ${models.join(" and ")}. Keep one.`);
}

/** Refuses what JSON would change: it turns NaN into null, and a Color3 or a Texture into something else. */
function checkJson(key: string, value: unknown, depth = 0): void {
  const fail = (problem: string) => new CharacterMaterialError(owner, `${key} ${problem}`);
  const isObject = typeof value === "object" && !!value;
  const isJson = isObject
    ? !("getClassName" in value)
    : typeof value === "number"
      ? Number.isFinite(value)
      : !["bigint", "function", "symbol"].includes(typeof value);
  if (!isJson) throw fail(`is ${describeValue(value)}, but a look is plain JSON. Use finite numbers, arrays and URLs.`);
  if (!isObject) return;
  if (depth > maxDepth) throw fail(`is nested more than ${maxDepth} levels deep, or holds itself. Flatten it.`);
  for (const [name, each] of Object.entries(value)) checkJson(Array.isArray(value) ? key : name, each, depth + 1);
}

/** Checks a look's outer form, and returns a copy that shares nothing with it. */
export function copyLook(look: Look): Look {
  checkLayer(look, "a look", lookKeys);
  checkJson("a look", look);
  if (look.format !== undefined) {
    checkFormatVersion(owner, typeof look.format === "number" ? look.format : describeValue(look.format));
  }
  checkRoles(look);
  const parts = look.parts ?? [];
  if (!(parts instanceof Array)) throw new CharacterMaterialError(owner, "parts must be a list.");
  parts.forEach((part, index) => {
    checkLayer(part, `parts[${index}]`, selectorKeys);
    checkSelector(part, `parts[${index}]`);
  });
  return JSON.parse(JSON.stringify(look)) as Look;
}

/** One layer over another. A lighting model takes the place of any other. */
function overlay(under: LookLayer | AnyLayer, over: LookLayer): AnyLayer {
  const [model] = modelsOf(over);
  const layer = Object.fromEntries(entriesOf(under).filter(([key]) => !model || key === model || !isModel(key)));
  for (const [key, options] of entriesOf(over)) layer[key] = options && { ...layer[key], ...options };
  return layer;
}

/** An option that a change names is no longer one to keep. */
function withChanges(layer: LookLayer, changes: LookLayer): AnyLayer {
  const merged = { ...overlay(layer, changes) };
  for (const [key, options] of entriesOf(changes)) {
    const keep = merged[key]?.keep;
    if (!options || options.keep || !Array.isArray(keep)) continue;
    merged[key] = { ...merged[key], keep: keep.filter((name) => typeof name !== "string" || !(name in options)) };
  }
  return merged;
}

/** A look with changes. A part with the same conditions as an earlier one is merged into it; others are added. */
export function mergeLooks(look: Look, changes: Look): Look {
  const parts = [...(look.parts ?? [])];
  const places = new Map(parts.map((part, index) => [JSON.stringify(selectorOf(part)), index] as const).reverse());
  for (const part of changes.parts ?? []) {
    const key = JSON.stringify(selectorOf(part));
    const index = places.get(key) ?? parts.length;
    places.set(key, index);
    const conditions = Object.entries(part).filter(([name]) => selectorKeys.includes(name));
    parts[index] = { ...Object.fromEntries(conditions), ...withChanges(parts[index] ?? {}, part) };
  }
  const roles = (look.roles ?? changes.roles) && { ...look.roles, ...changes.roles };
  return { format: look.format, roles, ...withChanges(look, changes), parts };
}

/** What a look asks of a surface. */
export const layerFor = (look: Look, target: Target): AnyLayer =>
  [look, ...(look.parts ?? []).filter((part) => selects(part, target))].reduce<AnyLayer>(overlay, {});

// From a setup's look and edits to what is applied. The picture, the panel and the code all start here.
import { Looks, type Look, type LookPart } from "../../plugins/index.js";
import { isInLooks } from "../../plugins/looks/features.js";
import { entriesOf, mergeLooks } from "../../plugins/looks/look.js";
import type { AnyLayer } from "../../plugins/looks/types.js";
import { isLightingModel, type Feature } from "../../src/features/feature.js";
import { allFeatures, featureOf } from "../features.js";
import type { BaseLook, Edit, Options, Part, Setup } from "./setup.js";

/** What the edits need to know about a model. */
export interface Parts {
  has(part: string): boolean;
  /** What a look would ask of a part. */
  layerOf(look: Look, part: string): AnyLayer;
  /** What selects this part, and no other, in a look. */
  selectorOf(part: string): LookPart;
  /** The names by which a look's `roles` know the part. */
  namesOf(part: string): string[];
  /** Whether the part came with a feature. */
  owns(part: string, feature: Feature): boolean;
}

export interface Derived {
  /** What `ApplyLook` takes after the root: a look, or the name of one and changes to it. */
  readonly lookArguments: readonly [look: string | Look, changes?: Look];
  /** The same as one look. */
  readonly look: Look;
  /** Those of features that came with the model, which are set directly. */
  readonly ownEdits: readonly Edit[];
}

export const isModelKey = (key: string): boolean => isLightingModel(featureOf(key));

/** One look after another. `mergeLooks` would move a later part up to an earlier one with the same selector. */
function append(look: Look, { parts = [], ...top }: Look): Look {
  const all = [...(look.parts ?? []), ...parts];
  return { ...mergeLooks({ ...look, parts: [] }, top), parts: all.length ? all : undefined };
}

function combine({ preset, look }: BaseLook, edits: Look): Omit<Derived, "ownEdits"> {
  const changes = append(look, edits);
  if (preset === null) return { lookArguments: [changes], look: changes };
  // ApplyLook names a preset that it does not know.
  const base = Object.hasOwn(Looks, preset) ? Looks[preset as keyof typeof Looks] : {};
  return { lookArguments: [preset, changes], look: mergeLooks(base, changes) };
}

/** What edits say about one part, given what the look under them says. */
function layerFrom(edits: readonly Edit[], under: AnyLayer): Record<string, Options | null> {
  const addedModel = edits.find(({ presence, feature }) => presence === "added" && isModelKey(feature))?.feature;
  const entries = edits.flatMap(({ feature, presence, options }): [string, Options | null][] => {
    if (!isInLooks(featureOf(feature)) || (addedModel && feature !== addedModel && isModelKey(feature))) return [];
    if (presence === "removed") return [[feature, null]];
    const applies = under[feature] ? Object.keys(options).length > 0 : presence === "added";
    // The look may keep some of the model's own values, which an edit must still reach.
    const kept = under[feature]?.keep as string[] | undefined;
    const keep = kept?.some((name) => name in options) ? kept.filter((name) => !(name in options)) : undefined;
    return applies ? [[feature, keep ? { ...options, keep } : options]] : [];
  });
  return Object.fromEntries(entries);
}

/** A look's parts win over its top layer, so what removes or replaces a feature everywhere comes after them too. */
function wholeModelLook(edits: readonly Edit[], base: Look): Look {
  const top = layerFrom(edits, base as AnyLayer);
  const inParts = (base.parts ?? []).flatMap(entriesOf).flatMap(([key, options]) => (options ? key : []));
  const everywhere = entriesOf(top).filter(([key, options]) =>
    options
      ? !(base as AnyLayer)[key] && isModelKey(key) && inParts.some((other) => other !== key && isModelKey(other))
      : inParts.includes(key),
  );
  return { ...top, parts: everywhere.length ? [{ materials: "*", ...Object.fromEntries(everywhere) }] : [] };
}

function rolesLook(setup: Setup, parts: Parts): Look {
  const chosen = Object.entries(setup.roles).filter(([part]) => parts.has(part));
  if (!chosen.length) return {};
  const taken = chosen.flatMap(([part]) => parts.namesOf(part));
  const roles: Record<string, string[]> = {};
  for (const [role, names] of Object.entries(setup.look.roles ?? {}))
    roles[role] = [names].flat().filter((name) => !taken.includes(name));
  for (const [part, role] of chosen) (roles[role] ??= []).push(...parts.namesOf(part));
  return { roles };
}

/** Whether a look leaves a model's own feature as it is. */
const spares = (layer: AnyLayer, feature: Feature) =>
  (feature.type ? !layer[feature.key] : layer[feature.key] === undefined) &&
  !(isLightingModel(feature) && entriesOf(layer).some(([key, options]) => options && isModelKey(key)));

export function derive(setup: Setup, parts: Parts): Derived {
  const editsOf = (part: Part) => setup.edits.filter((edit) => edit.part === part);
  const whole = { ...rolesLook(setup, parts), ...wholeModelLook(editsOf(null), combine(setup, {}).look) };
  const under = combine(setup, whole).look;
  const edited = new Set(setup.edits.flatMap(({ part }) => (part !== null && parts.has(part) ? part : [])));
  const layers = [...edited].flatMap((part) => {
    const layer = layerFrom(editsOf(part), parts.layerOf(under, part));
    return Object.keys(layer).length ? { ...parts.selectorOf(part), ...layer } : [];
  });
  const combined = combine(setup, { ...whole, parts: [...whole.parts!, ...layers] });
  const ownEdits = setup.edits.filter(
    ({ part, feature, options }) =>
      edited.has(part!) &&
      Object.keys(options).length &&
      parts.owns(part!, featureOf(feature)) &&
      spares(parts.layerOf(combined.look, part!), featureOf(feature)),
  );
  return { ...combined, ownEdits };
}

/** A feature on a part. */
export interface Card {
  readonly feature: Feature;
  /** It came with the model. */
  readonly isOwn: boolean;
  /** What the look and the edits give it. */
  readonly options: Options;
}

export function cardsOf({ look, ownEdits }: Derived, parts: Parts, part: Part): Card[] {
  const layer = part === null ? (look as AnyLayer) : parts.layerOf(look, part);
  return allFeatures().flatMap((feature) => {
    const options = layer[feature.key];
    if (options) return { feature, isOwn: false, options };
    if (part === null || !parts.owns(part, feature) || !spares(layer, feature)) return [];
    const edit = ownEdits.find((each) => each.part === part && each.feature === feature.key);
    return { feature, isOwn: true, options: edit?.options ?? {} };
  });
}

// What the panel does to a setup. None of these throws a value away, except the one that the user resets.
import { isLightingModel, type Feature } from "../../src/features/feature.js";
import { cardsOf, derive, isModelKey, type Parts } from "./derive.js";
import type { BaseLook, Edit, Options, Part, Setup } from "./setup.js";

export const editOf = (edits: readonly Edit[], part: Part, key: string): Edit | undefined =>
  edits.find((edit) => edit.part === part && edit.feature === key);

/** Options with changes. An undefined change takes the option away. */
export const withOptions = (options: Options, changes: Options): Options =>
  Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value !== undefined));

function withEdit(setup: Setup, part: Part, feature: string, changes: Partial<Edit>): Setup {
  const earlier = editOf(setup.edits, part, feature);
  const edit = {
    part,
    feature,
    ...earlier,
    ...changes,
    options: withOptions(earlier?.options ?? {}, changes.options ?? {}),
  };
  const edits = earlier ? setup.edits.map((each) => (each === earlier ? edit : each)) : [...setup.edits, edit];
  return { ...setup, edits: edits.filter(({ presence, options }) => presence ?? Object.keys(options).length) };
}

/** Sets options of a feature. One that is undefined goes back to the look's or the file's value. */
export const setOptions = (setup: Setup, part: Part, { key }: Feature, options: Options): Setup =>
  withEdit(setup, part, key, { options });

/**
 * Prefers to uncover what the look or the model has, with the edits that it had.
 * @param starter the options of a feature that is new to the part
 */
export function addFeature(setup: Setup, parts: Parts, part: Part, feature: Feature, starter: Options = {}): Setup {
  const isRival = (key: string) => isLightingModel(feature) && isModelKey(key);
  const cleared = setup.edits
    .filter((edit) => edit.part === part && (edit.feature === feature.key || isRival(edit.feature)))
    .reduce((result, edit) => withEdit(result, part, edit.feature, { presence: undefined }), setup);
  const cards = cardsOf(derive(cleared, parts), parts, part);
  const present = cards.find((card) => card.feature === feature);
  // A look may ask for a face or an eye only if one is found, and here the user has said that there is one.
  if (present) return present.options.onlyIfFound ? setOptions(cleared, part, feature, starter) : cleared;
  const rival = cards.find((card) => isRival(card.feature.key))?.feature;
  if (rival && part !== null && parts.owns(part, feature))
    return withEdit(cleared, part, rival.key, { presence: "removed" });
  const options = { ...starter, ...editOf(setup.edits, part, feature.key)?.options };
  return withEdit(cleared, part, feature.key, { presence: "added", options });
}

export function removeFeature(setup: Setup, parts: Parts, part: Part, feature: Feature): Setup {
  const cleared = withEdit(setup, part, feature.key, { presence: undefined });
  const stays = cardsOf(derive(cleared, parts), parts, part).some((card) => card.feature === feature && !card.isOwn);
  return stays ? withEdit(cleared, part, feature.key, { presence: "removed" }) : cleared;
}

export const isCustom = ({ look }: BaseLook): boolean => Object.keys(look).length > 0;

/** Puts another look under the edits. */
export function chooseLook(setup: Setup, { preset, look }: BaseLook): Setup {
  const customLook = isCustom(setup) ? { preset: setup.preset, look: setup.look } : setup.customLook;
  return { ...setup, preset, look, customLook: isCustom({ preset, look }) ? null : customLook };
}

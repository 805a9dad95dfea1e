// Completes sets with the images that were painted for them and saved under other names.
import { packedSlotOf, type Dota2Slot } from "../textureNames.js";
import { isWarp, type Folder } from "./folder.js";
import { bestOf, keyOf } from "./match.js";
import type { Inputs, Recipe } from "./recipe.js";

const maps: Dota2Slot[] = ["normal", "masks1", "masks2"];
const mainPart = /^(body|base)$/;
const synonyms = new Map([
  ["armour", "armor"],
  ["cloak", "cape"],
]);

/** A set's words in the singular, without those that a name may as well lack: `axe_body_color` is `axe`. */
const wordsOf = (set: string): string[] =>
  set
    .split(/[_\-\s]+/)
    .filter((word) => word && !mainPart.test(word) && !/^(color|diffuse)$/.test(word))
    .map((word) => word.replace(/(?<=..)s$/, ""))
    .map((word) => synonyms.get(word) ?? word);

const lettersOf = (set: string) => wordsOf(set).join("");
const begins = (set: string, start: string) => lettersOf(set).startsWith(lettersOf(start));
const slotsOf = (inputs: Inputs, map: Dota2Slot) =>
  (Object.keys(inputs) as Dota2Slot[]).filter((slot) => packedSlotOf(slot) === map);
const lacks = ({ inputs }: Recipe, map: Dota2Slot) => !slotsOf(inputs, map).length;

function lend(recipe: Recipe, inputs: Inputs, slots: Dota2Slot[]): void {
  for (const slot of slots) {
    recipe.inputs[slot] = inputs[slot];
    recipe.notes.push(`"${inputs[slot]!.source!.name}" was taken for this set, though it is named otherwise.`);
  }
}

/** How surely a set without a colour map belongs to a recipe. 0 is not at all. */
function kinship(stray: string, recipe: Recipe, all: readonly Recipe[]): number {
  const { name } = recipe;
  if (keyOf(stray) === keyOf(name)) return 5;
  if (lettersOf(stray) === lettersOf(name)) return 4;
  // One leaves out words of the other, but not the part at the end: `weapon` and `axe_weapon`.
  const [few, many] = [wordsOf(stray), wordsOf(name)].sort((a, b) => a.length - b.length);
  if (few.length && few.at(-1) === many.at(-1) && few.every((word) => many.includes(word))) return 3;
  // A name without any part, or no name, is the main set's or else that of the one set that has no masks.
  if (!begins(name, stray)) return 0;
  const isMain = mainPart.test(name.split("_").pop()!) || all.some((other) => other.name.startsWith(`${name}_`));
  if (isMain || all.every((other) => other.name === name)) return 2;
  return +(lacks(recipe, "masks1") && lacks(recipe, "masks2"));
}

/** A recolouring such as `staff_color_2` has the other maps of `staff`. */
function borrowFromOriginal(recipe: Recipe, folder: Folder): void {
  const original = /^(.+)_(color|diffuse)./.exec(recipe.name)?.[1];
  const inputs = original ? folder.inputsOf(original) : {};
  for (const map of maps) if (lacks(recipe, map)) lend(recipe, inputs, slotsOf(inputs, map));
}

/** Maps that have no colour map and no material go to the one set that is nearest in name and lacks them. */
function borrowFromStrays(recipes: readonly Recipe[], folder: Folder): void {
  const strays = folder.recipes.filter(
    ({ name, file, inputs }) => !file && !inputs.color && !recipes.some((recipe) => recipe.name === name),
  );
  const claims = strays.map(({ name, inputs }) => {
    const score = (recipe: Recipe) => kinship(name, recipe, recipes);
    const nearest = bestOf(recipes, score);
    return { inputs, nearest, score: nearest.length && score(nearest[0]) };
  });
  for (const { inputs, nearest } of claims.sort((a, b) => b.score - a.score)) {
    for (const map of maps) {
      const needy = nearest.filter((recipe) => lacks(recipe, map));
      if (needy.some(({ name }) => name !== needy[0].name)) continue;
      for (const recipe of needy) lend(recipe, inputs, slotsOf(inputs, map));
    }
  }
}

/** A set takes the warps of the sets whose names begin its own, the longest first, and then those of its hero. */
function borrowWarps(recipes: readonly Recipe[], folder: Folder): void {
  const lenders = [...folder.sets]
    .filter(([, candidates]) => candidates.some(({ slot }) => isWarp(slot)))
    .map(([name]) => ({ name, inputs: folder.inputsOf(name) }))
    .sort((a, b) => b.name.length - a.name.length);
  // A hero's name begins those of his parts, or else stands alone among parts that lack it.
  const heroes = bestOf(lenders, ({ name }) => {
    const parts = recipes.filter((recipe) => begins(recipe.name, name));
    const isPart = recipes.some((other) => !parts.includes(other) && wordsOf(other.name)[0] === wordsOf(name)[0]);
    return !isPart && parts.length;
  });
  for (const recipe of recipes) {
    const own = lenders.filter(({ name }) => begins(recipe.name, name));
    for (const { inputs } of heroes.length === 1 ? [...own, ...heroes] : own) {
      for (const slot of Object.keys(inputs).filter(isWarp) as Dota2Slot[]) recipe.inputs[slot] ??= inputs[slot];
    }
  }
}

/** @param paired the recipes that materials were given. Those of material files name all that they need. */
export function borrowMissing(paired: readonly Recipe[], folder: Folder): void {
  const recipes = paired.filter(({ file }) => !file);
  for (const recipe of recipes) borrowFromOriginal(recipe, folder);
  borrowFromStrays(recipes, folder);
  borrowWarps(recipes, folder);
}

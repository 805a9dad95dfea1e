// Groups files into recipes: by their names, and by what material files say.
import { isMaterialPath, packedSlotOf, parseRanked, stemOf, type Dota2Slot } from "../textureNames.js";
import { keyOf } from "./match.js";
import { readMaterialFile, type Resolver } from "./materialFile.js";
import type { Inputs, Recipe } from "./recipe.js";
import type { Source } from "./source.js";

const isImage = ({ name }: Source) => /\.(tga|png|jpe?g|webp)$/i.test(name);
export const isMaterialFile = ({ name }: Source): boolean => isMaterialPath(name);
export const isKnownImage = (source: Source): boolean => isImage(source) && !!parseRanked(source.name);

/** Older heroes keep one of each warp for all their parts. */
const isShared = (slot: string) => slot.endsWith("Warp");

const describeRivals = (a: Source, b: Source) => `"${a.name}" and "${b.name}" are the same texture. Pass only one.`;

function groupByName(images: readonly Source[]): Map<string, Recipe> {
  const sets = new Map<string, Recipe>();
  const named = images.flatMap((source) => {
    const parsed = parseRanked(source.name);
    return parsed && parsed.slot !== "detail2" ? { source, ...parsed } : [];
  });
  for (const { source, set, slot, rank } of named.sort((a, b) => a.rank - b.rank)) {
    const recipe = sets.get(set) ?? { name: set, inputs: {}, options: {}, notes: [] };
    sets.set(set, recipe);
    const chosen = (recipe.inputs[slot] ??= { source }).source!;
    if (chosen === source) continue;
    if (parseRanked(chosen.name)!.rank === rank) recipe.conflict = describeRivals(chosen, source);
    else recipe.notes.push(`"${chosen.name}" was preferred to "${source.name}".`);
  }
  // Some colour maps have no suffix.
  for (const source of images) {
    const inputs = sets.get(stemOf(source.name))?.inputs;
    if (inputs && !parseRanked(source.name)) inputs.color ??= { source };
  }
  return sets;
}

/** The warps of the sets whose names begin this one's, the longest first. */
function inheritWarps(recipe: Recipe, sets: Map<string, Recipe>): void {
  for (let words = recipe.name.split("_"); words.pop() !== undefined;) {
    for (const [slot, input] of Object.entries(sets.get(words.join("_"))?.inputs ?? {})) {
      if (isShared(slot)) recipe.inputs[slot as Dota2Slot] ??= input;
    }
  }
}

/** How many folders, from the file up, two paths have in common. */
function sharedFolders(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.toLowerCase().split(/[\\/]/).reverse().slice(1));
  return [...first, null].findIndex((folder, index) => folder !== second[index]);
}

/** A material may name a .psd where the folder holds a .png, or a channel where it holds the packed image. */
function resolverFor(images: readonly Source[], sets: Map<string, Recipe>, conflicts: string[]): Resolver {
  return (path, slot) => {
    const stem = stemOf(path);
    const closeness = ({ name }: Source) => sharedFolders(name, path) + +(name.slice(-4) === path.slice(-4)) / 2;
    const [source, rival] = images
      .filter(({ name }) => stemOf(name) === stem)
      .sort((a, b) => closeness(b) - closeness(a));
    if (rival && closeness(rival) === closeness(source)) conflicts.push(describeRivals(source, rival));
    if (source) return { [slot]: { source } };
    const parsed = parseRanked(path);
    const inputs: Inputs = (parsed && sets.get(parsed.set)?.inputs) ?? {};
    const found = [slot, packedSlotOf(slot)].find((each) => inputs[each]);
    return found && { [found]: inputs[found] };
  };
}

/** One recipe for each hero material file, and one for each set that none of them accounts for. */
export async function collectRecipes(sources: readonly Source[]): Promise<Recipe[]> {
  const images = sources.filter(isImage);
  const sets = groupByName(images);
  const read = async (source: Source) => {
    const conflicts: string[] = [];
    const inputs = sets.get(keyOf(source.name))?.inputs ?? {};
    const recipe = await readMaterialFile(source, resolverFor(images, sets, conflicts), inputs);
    return recipe ? { ...recipe, conflict: conflicts[0] } : [];
  };
  const written = (await Promise.all(sources.filter(isMaterialFile).map(read))).flat();
  const bare = [...sets.values()].filter(
    ({ name, inputs }) =>
      !Object.keys(inputs).every(isShared) &&
      !written.some((recipe) => [keyOf(recipe.name), recipe.alias].includes(name)),
  );
  for (const recipe of bare) inheritWarps(recipe, sets);
  return [...written, ...bare];
}

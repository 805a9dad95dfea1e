// Decides which recipe each material gets. The colour map that a material already has outranks every name.
import { colorTextureOf } from "../../../src/textures/orientation.js";
import { parseRanked } from "../textureNames.js";
import type { Folder } from "./folder.js";
import { imported } from "./history.js";
import { imageFinder } from "./likeness.js";
import { keyOf, listRecipes, matchRecipes, titleOf } from "./match.js";
import type { Recipe } from "./recipe.js";
import { fail, type Source } from "./source.js";
import { namesOf, type Target } from "./targets.js";

export interface Pair {
  target: Target;
  recipe: Recipe;
  /** Doubts about this material, where the recipe's own notes hold for all that share it. */
  notes: string[];
}

/** The colour map that came with the model, unless it failed to load. */
function ownColorOf({ material }: Target) {
  const texture = colorTextureOf(material);
  return texture && !texture.loadingError && !imported.has(texture) ? texture : null;
}

/** Finds each material's colour map among the files: by its file name, or else by its content. */
async function findColors(targets: readonly Target[], folder: Folder): Promise<Map<Target, Source>> {
  const findImage = imageFinder(folder.colors);
  const colors = new Map<Target, Source>();
  for (const target of targets) {
    const texture = ownColorOf(target);
    const color = target.colorNames.flatMap((name) => folder.find(name))[0] ?? (texture && (await findImage(texture)));
    if (!color) continue;
    colors.set(target, color);
    target.colorNames.unshift(color.name);
  }
  return colors;
}

/** Of several material files with one colour map, the one named like the material or else like the map. */
function pairByColor(target: Target, color: Source, folder: Folder): Pair {
  const rivals = folder.recipesOf(color);
  const named = rivals.length > 1 ? matchRecipes([...namesOf(target), color.name], rivals) : rivals;
  const recipe = named[0] ?? rivals[0];
  const notes = named.length === 1 ? [] : [`${listRecipes(rivals)} all use "${color.name}".`];
  return { target, recipe: folder.withColor(recipe, color), notes };
}

/** For a material whose colour map is not among the files. It keeps that map, unless the set's is a copy by name. */
function pairByName(target: Target, recipe: Recipe, folder: Folder): Pair {
  const color = recipe.inputs.color?.source;
  const [offered, ...own] = [color?.name ?? "", ...target.colorNames].map((name) => JSON.stringify(parseRanked(name)));
  if (!color || !ownColorOf(target) || (offered !== "null" && own.includes(offered))) {
    return { target, recipe: folder.withColor(recipe, color), notes: [] };
  }
  const note = `The material keeps its own colour map, which is not "${color.name}". To replace it, choose the set in the option sets.`;
  return { target, recipe: folder.withColor(recipe, undefined), notes: [note] };
}

/**
 * @param sets the user's choices
 * @returns the pairs, and why each other material has none
 */
export async function pairAll(targets: readonly Target[], folder: Folder, sets: Record<string, string | null> = {}) {
  const { recipes } = folder;
  const chosen = new Map(Object.entries(sets));
  const wanted = targets.filter(({ material }) => chosen.get(material.name) !== null);
  const colors = await findColors(wanted, folder);
  const byColor = new Map([...colors].map(([target, color]) => [target, pairByColor(target, color, folder)]));

  const materials = targets.map(({ material }) => `"${material.name}"`).join(", ");
  const choices = `The materials are ${materials}, and the sets ${listRecipes(recipes)}.`;
  for (const name of chosen.keys()) {
    if (!targets.some(({ material }) => material.name === name)) fail(`no material is named "${name}". ${choices}`);
  }
  const choose = (target: Target, set: string): Pair => {
    const exact = recipes.find((each) => titleOf(each) === set);
    const [recipe, rival] = exact ? [exact] : matchRecipes([keyOf(set)], recipes);
    if (!recipe || rival) fail(`${rival ? "more than one" : "no"} set is named "${set}". ${choices}`);
    const found = byColor.get(target);
    if (found && titleOf(found.recipe) === titleOf(recipe)) return { ...found, notes: [] };
    return { target, recipe: folder.withColor(recipe, recipe.inputs.color?.source), notes: [] };
  };

  const sound = recipes.filter(({ fault }) => !fault);
  const pairs: Pair[] = [];
  const problems: string[] = [];
  const guess = (target: Target): Pair | undefined => {
    const fits = [target.colorNames, namesOf(target)].map((names) => matchRecipes(names, recipes));
    const only = targets.length === 1 && (sound.length ? sound : recipes);
    const best = fits.find((each) => each.length) ?? (only && only.length === 1 ? only : []);
    if (best.length === 1) return pairByName(target, best[0], folder);
    const fit = best.length ? `each of ${listRecipes(best)}` : "no set";
    problems.push(`Material "${target.material.name}" fits ${fit}, so it was left alone.`);
    return undefined;
  };
  for (const target of wanted) {
    const set = chosen.get(target.material.name);
    const pair = typeof set === "string" ? choose(target, set) : (byColor.get(target) ?? guess(target));
    if (pair?.recipe.fault) fail(pair.recipe.fault);
    if (pair) pairs.push(pair);
  }
  if (!pairs.length) fail(`no set fits a material. ${choices} Pair them in the option sets.`);
  return { pairs, problems };
}

// Finds recipes by name.
import { stemOf } from "../textureNames.js";
import type { Recipe } from "./recipe.js";

/** A name without what exporters add to it: folders, extensions, copy numbers and words such as "_mat". */
export function keyOf(name: string): string {
  const words = stemOf(name.replace(/\.\d{3}$/, "")).match(/[\p{L}\p{N}]+/gu) ?? [];
  while (words.length > 1 && /^(color|diffuse|v?mat|material|cullingoff)$/.test(words.at(-1)!)) words.pop();
  return words.join("_");
}

/** What reports and the option `sets` call a recipe. */
export const titleOf = ({ file, name }: Recipe): string => file ?? name;

export const listRecipes = (recipes: readonly Recipe[]): string =>
  recipes.map((recipe) => `"${titleOf(recipe)}"`).join(", ");

/** The items of the highest score, if that is above 0. */
export function bestOf<T>(items: readonly T[], score: (item: T) => number | boolean): T[] {
  const scores = items.map((item) => +score(item));
  const highest = Math.max(...scores);
  return items.filter((_, index) => highest > 0 && scores[index] === highest);
}

/** Ways in which a name can stand for a recipe, the surest first. The highest score wins. */
const rules: ((name: string, key: string, recipe: Recipe) => number | boolean)[] = [
  (name, key) => name === key,
  (name, _, { alias }) => name === alias,
  // Either may lack the hero's name in front. The part's name, at the end, must agree.
  (name, key) => name.endsWith(`_${key}`) && key.length,
  (name, key) => key.endsWith(`_${name}`),
];

/**
 * The recipes that fit best: none, one, or several that tie.
 * @param names the most telling first
 */
export function matchRecipes(names: readonly string[], recipes: readonly Recipe[]): Recipe[] {
  const keys = new Map(recipes.map((recipe) => [recipe, keyOf(recipe.name)]));
  for (const rule of rules) {
    for (const name of names.map(keyOf).filter(Boolean)) {
      const best = bestOf(recipes, (recipe) => rule(name, keys.get(recipe)!, recipe));
      if (best.length) return best;
    }
  }
  return [];
}

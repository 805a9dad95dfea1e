import { stemOf } from "../textureNames.js";
import type { Recipe } from "./recipe.js";
import { fail } from "./source.js";

/** A name without what exporters add to it: folders, extensions, copy numbers and words such as "_mat". */
export const keyOf = (name: string): string =>
  stemOf(name.replace(/\.\d{3}$/, ""))
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|(_(color|diffuse|v?mat|material|cullingoff))*_?$/g, "");

export const listRecipes = (recipes: readonly Recipe[]): string =>
  recipes.map(({ file, name }) => `"${file ?? name}"`).join(", ");

/** Ways in which a name can stand for a recipe, the surest first. The highest score wins. */
const rules: ((name: string, key: string, recipe: Recipe) => number | boolean)[] = [
  (name, key) => name === key,
  (name, _, { alias }) => name === alias,
  // Either may lack the hero's name in front. The part's name, at the end, must agree.
  (name, key) => name.endsWith(`_${key}`) && key.length,
  (name, key) => key.endsWith(`_${name}`),
];

/**
 * The recipe for a material, if any.
 * @param names what the material is known by, the most telling first
 */
export function matchRecipe(
  material: string,
  names: readonly string[],
  recipes: readonly Recipe[],
): Recipe | undefined {
  for (const rule of rules) {
    for (const name of names.map(keyOf).filter(Boolean)) {
      const scores = recipes.map((recipe) => +rule(name, keyOf(recipe.name), recipe));
      const best = recipes.filter((_, index) => scores[index] && scores[index] === Math.max(...scores));
      if (best.length > 1) {
        const files = best.map(({ file, inputs }) => `"${file ?? Object.values(inputs)[0].source?.name}"`);
        fail(
          `material "${material}" fits ${files.join(" and ")}. Choose in the option sets: one of ${listRecipes(best)}.`,
        );
      }
      if (best.length) return best[0];
    }
  }
  return undefined;
}

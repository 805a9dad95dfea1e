// Sorts the user's files into recipes: by their names, and by what material files say.
import { CharacterMaterialError } from "../../../src/errors.js";
import { isMaterialPath, packedSlotOf, parseRanked, stemOf } from "../textureNames.js";
import { keyOf } from "./match.js";
import { readMaterialFile, type Resolver } from "./materialFile.js";
import type { Inputs, Recipe } from "./recipe.js";
import { addTo, closeness, groupByName, recipeOf, type Sets } from "./sets.js";
import { problemOf, type Source } from "./source.js";

/** macOS writes a `._` file of attributes beside each file that it zips or copies to a foreign disk. */
const isStray = ({ name }: Source) => /(^|[\\/])\._[^\\/]*$/.test(name);
const isImage = (source: Source) => /\.(tga|png|jpe?g|webp)$/i.test(source.name) && !isStray(source);
const isMaterialFile = (source: Source) => isMaterialPath(source.name) && !isStray(source);

/** Whether a file's name says what it is for. */
export const isKnown = (source: Source): boolean =>
  isMaterialFile(source) || (isImage(source) && !!parseRanked(source.name));

/** Older heroes keep one of each warp for all their parts. */
export const isWarp = (slot: string): boolean => slot.endsWith("Warp");

export class Folder {
  /** One for each hero material file, and one for each set that none of them accounts for. */
  readonly recipes: Recipe[] = [];
  readonly sets: Sets;
  private readonly byStem = new Map<string, Source[]>();
  private readonly variants = new Map<Recipe, Map<Source | undefined, Recipe>>();

  private constructor(images: readonly Source[]) {
    this.sets = groupByName(images);
    for (const image of images) addTo(this.byStem, stemOf(image.name), image);
  }

  static async read(sources: readonly Source[]): Promise<Folder> {
    const folder = new Folder(sources.filter(isImage));
    const written = (await Promise.all(sources.filter(isMaterialFile).map((each) => folder.readFile(each)))).flat();
    const taken = new Set(written.flatMap(({ name, alias }) => [keyOf(name), alias]));
    folder.recipes.push(...written);
    for (const [name, candidates] of folder.sets) {
      const isMaterial = !candidates.every(({ slot }) => isWarp(slot));
      if (isMaterial && !taken.has(name)) folder.recipes.push(recipeOf(name, candidates));
    }
    return folder;
  }

  /** The images that a path may stand for, the likeliest first. A material may name a .psd where there is a .png. */
  find(path: string): Source[] {
    return [...(this.byStem.get(stemOf(path)) ?? [])].sort((a, b) => closeness(b, path) - closeness(a, path));
  }

  /** What a set supplies by file names alone. */
  inputsOf(set: string): Inputs {
    return recipeOf(set, this.sets.get(set) ?? []).inputs;
  }

  /** Every image that is, or may be, a colour map. */
  get colors(): Source[] {
    return [...this.byStem.values()].flat().filter(({ name }) => (parseRanked(name)?.slot ?? "color") === "color");
  }

  /** The recipes that a colour map belongs to. One without any becomes a set of its own. */
  recipesOf(color: Source): Recipe[] {
    const parsed = parseRanked(color.name);
    const set = parsed?.slot === "color" ? parsed.set : stemOf(color.name);
    const tests: ((recipe: Recipe) => boolean)[] = [
      ({ inputs }) => inputs.color?.source === color,
      ({ alias }) => alias === set,
      ({ name, file }) => (file ? keyOf(name) : name) === set,
    ];
    const found = tests.map((test) => this.recipes.filter(test)).find((recipes) => recipes.length);
    if (found) return found;
    this.recipes.push(recipeOf(set, this.sets.get(set) ?? [], color));
    return this.recipes.slice(-1);
  }

  /** A recipe with this colour map, or with none. Equal calls give one object, so that materials share textures. */
  withColor(recipe: Recipe, color: Source | undefined): Recipe {
    const variants = this.variants.get(recipe) ?? new Map<Source | undefined, Recipe>();
    this.variants.set(recipe, variants);
    if (!variants.has(color)) {
      const base = color && !recipe.file ? recipeOf(recipe.name, this.sets.get(recipe.name) ?? [], color) : recipe;
      const inputs: Inputs = { ...base.inputs, color: color && { source: color } };
      variants.set(color, { ...base, inputs, notes: [...base.notes] });
    }
    return variants.get(color)!;
  }

  private async readFile(source: Source): Promise<Recipe[]> {
    const notes: string[] = [];
    const resolve: Resolver = (path, slot) => {
      const [image, rival] = this.find(path);
      if (rival && closeness(rival, path) === closeness(image, path)) {
        notes.push(`"${image.name}" was preferred to "${rival.name}".`);
      }
      if (image) return { [slot]: { source: image } };
      // The material may name a channel where the folder holds the packed image.
      const parsed = parseRanked(path);
      const inputs = parsed ? this.inputsOf(parsed.set) : {};
      const found = [slot, packedSlotOf(slot)].find((each) => inputs[each]);
      return found && { [found]: inputs[found] };
    };
    try {
      const recipe = await readMaterialFile(source, resolve, this.inputsOf(keyOf(source.name)));
      return recipe ? [{ ...recipe, notes: [...notes, ...recipe.notes] }] : [];
    } catch (error) {
      if (!(error instanceof CharacterMaterialError)) throw error;
      return [
        { name: stemOf(source.name), file: source.name, inputs: {}, options: {}, notes, fault: problemOf(error) },
      ];
    }
  }
}

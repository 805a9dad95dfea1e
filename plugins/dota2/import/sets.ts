// Groups images into sets by their names.
import { parseRanked, stemOf, type Dota2Slot } from "../textureNames.js";
import type { Inputs, Recipe } from "./recipe.js";
import type { Source } from "./source.js";

/** An image that could fill a slot of its set. The lowest rank is preferred. */
export interface Candidate {
  source: Source;
  slot: Dota2Slot;
  rank: number;
}

export type Sets = Map<string, Candidate[]>;

/** Ranks after every spelling of a suffix. */
const guessedRank = 100;

/** Reads a name whose slot comes before the part, such as `king_normal_sword`. */
function parseInverted(path: string): ReturnType<typeof parseRanked> {
  const [, hero, suffix, part] = /^(.+?)_(normals?|masks?[12])_([^_]+)$/.exec(stemOf(path)) ?? [];
  const parsed = part ? parseRanked(`${hero}_${part}_${suffix}`) : null;
  return parsed && { ...parsed, rank: guessedRank };
}

export function groupByName(images: readonly Source[]): Sets {
  const sets: Sets = new Map();
  const unknown: Source[] = [];
  for (const source of images) {
    const parsed = parseRanked(source.name) ?? parseInverted(source.name);
    if (!parsed) unknown.push(source);
    else if (parsed.slot !== "detail2") addTo(sets, parsed.set, { source, ...parsed });
  }
  // Some colour maps have no suffix.
  for (const source of unknown) sets.get(stemOf(source.name))?.push({ source, slot: "color", rank: guessedRank });
  return sets;
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** How well a file's path agrees with another: by the folders that they share from the file up, and then by type. */
export function closeness({ name }: Source, path: string): number {
  const [first, second] = [name, path].map((each) => each.toLowerCase().split(/[\\/]/).reverse().slice(1));
  const folders = [...first, null].findIndex((folder, index) => folder !== second[index]);
  return folders + +(name.slice(-4).toLowerCase() === path.slice(-4).toLowerCase()) / 2;
}

/**
 * Picks one image for each slot of a set.
 * @param color the colour map, where that is known. Of two images of one name, the one beside it is taken.
 */
export function recipeOf(name: string, candidates: readonly Candidate[], color?: Source): Recipe {
  const inputs: Inputs = color ? { color: { source: color } } : {};
  const notes: string[] = [];
  const ranked = [...candidates].sort((a, b) => a.rank - b.rank);
  const path = (color ?? ranked.find(({ slot }) => slot === "color")?.source)?.name ?? "";
  ranked.sort((a, b) => a.rank - b.rank || closeness(b.source, path) - closeness(a.source, path));
  for (const { source, slot } of ranked) {
    const chosen = (inputs[slot] ??= { source }).source!;
    if (chosen !== source && chosen !== color) notes.push(`"${chosen.name}" was preferred to "${source.name}".`);
  }
  return { name, inputs, options: {}, notes };
}

import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { concatenate } from "../../../src/arrays.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { readLines } from "./lines.js";

/** Curves in flat arrays: one after another, each from root to tip. */
export interface HairCurves {
  /** x, y and z of every point. */
  readonly positions: Float32Array;
  /** How many points each curve has. */
  readonly pointCounts: Uint32Array;
  /** The relative width at every point, in any unit. */
  readonly widths?: Float32Array;
  /** Red, green and blue at every point. They multiply the albedo. */
  readonly colors?: Float32Array;
  /** u and v of every curve, where the material's textures are read. */
  readonly uvs?: Float32Array;
}

/** One curve from root to tip: vectors, [x, y, z] triples, or flat numbers. */
export type HairCurve = readonly Vector3[] | readonly (readonly number[])[] | ArrayLike<number>;

/** A parsed file, a mesh of lines, or a list of those and of curves. */
export type HairSource = HairCurves | Mesh | readonly (HairCurves | Mesh | HairCurve)[];

/** The most points in a file, and in a grown groom. */
export const maxPoints = 2 ** 24;

const isPacked = (value: unknown): value is HairCurves => !!(value as HairCurves | null)?.pointCounts;

function numbersOf(curve: HairCurve): ArrayLike<number> {
  if (typeof curve?.[0] === "number") return curve as ArrayLike<number>;
  return Array.from((curve ?? []) as ArrayLike<Vector3 | number[]>).flatMap((point) => {
    const numbers = (point as Vector3 | null)?.asArray?.() ?? (point as number[] | null);
    return numbers?.length === 3 ? numbers : [NaN, NaN, NaN];
  });
}

function packCurves(curves: HairCurve[]): HairCurves {
  const lists = curves.map(numbersOf);
  return { positions: concatenate(lists), pointCounts: new Uint32Array(lists.map((list) => list.length / 3)) };
}

function findFault({ positions, pointCounts, widths, colors, uvs }: HairCurves): string | undefined {
  const points = pointCounts.reduce((sum, count) => sum + count, 0);
  const lengths = [3 * points, points, 3 * points, 2 * pointCounts.length];
  for (const [index, [name, array]] of Object.entries({ positions, widths, colors, uvs }).entries()) {
    if (!array && index) continue;
    if (array?.length !== lengths[index]) return `has ${array?.length ?? 0} numbers in ${name}, not ${lengths[index]}`;
    const at = findNonFinite(array);
    if (at >= 0) return `has ${array[at]} at index ${at} of its ${name}`;
  }
  return undefined;
}

function findNonFinite(array: Float32Array): number {
  for (let at = 0; at < array.length; at++) if (!Number.isFinite(array[at])) return at;
  return -1;
}

/**
 * Checks a user's curves.
 * @param skin the mesh in whose space they lie, if not the world's
 * @returns them as a list of packed sets
 */
export function readCurves(owner: string, source: HairSource | undefined, skin?: Mesh): HairCurves[] {
  const remedy =
    "Pass the result of ParseHairFile, a mesh of lines, or a list of curves that are each a list of points.";
  const isSingle = isPacked(source) || source instanceof Mesh;
  if (!isSingle && !Array.isArray(source)) throw new CharacterMaterialError(owner, `needs strands. ${remedy}`);
  const given = (isSingle ? [source] : source) as (HairCurves | Mesh | HairCurve)[];
  const items = given.map((item) => (item instanceof Mesh ? readLines(owner, item, skin) : item));
  const sets = [...items.filter(isPacked), packCurves(items.filter((item): item is HairCurve => !isPacked(item)))];
  const fault = sets.map(findFault).find(Boolean);
  if (fault) throw new CharacterMaterialError(owner, `strands ${fault}. ${remedy}`);
  return sets;
}

import { Ease } from "./curves.js";

/** Influence by bone name. The names of paired bones end in ".L" and ".R". */
export type Weights = Readonly<Record<string, number>>;

/** The name of a bone's counterpart on the other side; its own if it has none. */
export function MirrorName(bone: string): string {
  return bone.replace(/\.[LR]$/, (side) => (side === ".L" ? ".R" : ".L"));
}

/** The same weights on the other side's bones. */
export function MirrorWeights(weights: Weights): Weights {
  return Object.fromEntries(Object.entries(weights).map(([bone, weight]) => [MirrorName(bone), weight]));
}

/** Interpolates between two sets of weights. */
export function BlendWeights(from: Weights, to: Weights, amount: number): Weights {
  if (amount <= 0) return from;
  if (amount >= 1) return to;
  const blended: Record<string, number> = {};
  for (const bone in from) blended[bone] = from[bone] * (1 - amount);
  for (const bone in to) blended[bone] = (blended[bone] ?? 0) + to[bone] * amount;
  return blended;
}

/**
 * Weights along a chain of bones. Each link names a bone and the range of `coordinate` over which it takes over from
 * the bones before it; a wider range bends more softly.
 */
export function ChainWeights(
  coordinate: number,
  first: string,
  ...links: readonly (readonly [bone: string, start: number, end: number])[]
): Weights {
  return links.reduce<Weights>(
    (weights, [bone, start, end]) => BlendWeights(weights, { [bone]: 1 }, Ease(start, end, coordinate)),
    { [first]: 1 },
  );
}

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { HairCurves } from "./hairCurves.js";

/** Curves with equally many points. */
export interface Guides {
  readonly count: number;
  readonly pointCount: number;
  readonly positions: Float32Array;
  readonly lengths: Float32Array;
  /** For each point, from 0 to 1. */
  readonly widths?: Float32Array;
  readonly colors?: Float32Array;
  readonly uvs?: Float32Array;
}

export const meanLengthOf = ({ lengths, count }: Guides): number => lengths.reduce((sum, each) => sum + each) / count;

/** The distance between the points that start at two indices. */
export function distance(a: ArrayLike<number>, atA: number, b: ArrayLike<number>, atB: number): number {
  const x = a[atA] - b[atB],
    y = a[atA + 1] - b[atB + 1],
    z = a[atA + 2] - b[atB + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** For the few numbers of one curve, this is quicker than `set` with a `subarray`. */
export function copyRange(source: Float32Array, from: number, target: Float32Array, to: number, count: number): void {
  for (let at = 0; at < count; at++) target[to + at] = source[from + at];
}

export function boundsOf(positions: Float32Array): { min: Vector3; size: Vector3 } {
  let x0 = Infinity,
    y0 = x0,
    z0 = x0,
    x1 = -x0,
    y1 = x1,
    z1 = x1;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at],
      y = positions[at + 1],
      z = positions[at + 2];
    if (x < x0) x0 = x;
    if (x > x1) x1 = x;
    if (y < y0) y0 = y;
    if (y > y1) y1 = y;
    if (z < z0) z0 = z;
    if (z > z1) z1 = z;
  }
  return { min: new Vector3(x0, y0, z0), size: new Vector3(x1 - x0, y1 - y0, z1 - z0) };
}

/** Writes the point a fraction `t` of the way from point `from` to the next, on a Catmull-Rom spline. */
function writeSplinePoint(
  source: Float32Array,
  from: number,
  first: number,
  last: number,
  t: number,
  target: Float32Array,
  at: number,
): void {
  // A much longer neighbour would throw a loop.
  const limit = distance(source, 3 * from, source, 3 * from + 3);
  for (let axis = 0; axis < 3; axis++) {
    const a = source[3 * from + axis];
    const chord = source[3 * from + 3 + axis] - a;
    const before = from > first ? a - source[3 * from - 3 + axis] : chord;
    const after = from + 1 < last ? source[3 * from + 6 + axis] - a - chord : chord;
    const bend =
      (1 - t) * Math.max(Math.min(before - chord, limit), -limit) -
      t * Math.max(Math.min(after - chord, limit), -limit);
    target[at + axis] = a + t * (chord + 0.5 * (1 - t) * bend);
  }
}

/** Joins and resamples sets of curves. Those without length, which exporters add as padding, are left out. */
export function resample(sets: readonly HairCurves[], pointCount: number): Guides {
  const total = sets.reduce((sum, set) => sum + set.pointCounts.length, 0);
  const optional = (name: keyof HairCurves, size: number, fallback: number) =>
    sets.some((set) => set[name]) ? new Float32Array(total * size).fill(fallback) : undefined;
  const positions = new Float32Array(3 * total * pointCount);
  const lengths = new Float32Array(total);
  const [widths, colors, uvs] = [
    optional("widths", pointCount, 1),
    optional("colors", 3 * pointCount, 1),
    optional("uvs", 2, 0),
  ];
  let count = 0;
  for (const set of sets) {
    const source = set.positions;
    const keepsSpacing = !set.widths && !set.colors;
    const widest = set.widths?.reduce((most, width) => Math.max(most, width), 0) ?? 0;
    for (let curve = 0, first = 0; curve < set.pointCounts.length; first += set.pointCounts[curve++]) {
      const last = first + set.pointCounts[curve] - 1;
      let length = 0;
      for (let at = first; at < last; at++) length += distance(source, 3 * at, source, 3 * at + 3);
      if (!length) continue;
      let from = first,
        passed = 0,
        segment = distance(source, 3 * first, source, 3 * first + 3);
      const isCopied = keepsSpacing && last - first === pointCount - 1;
      if (isCopied) copyRange(source, 3 * first, positions, 3 * count * pointCount, 3 * pointCount);
      for (let point = 0; point < pointCount && !isCopied; point++) {
        const wanted = (length * point) / (pointCount - 1);
        while (from + 1 < last && passed + segment < wanted) {
          passed += segment;
          segment = distance(source, 3 * ++from, source, 3 * from + 3);
        }
        const t = Math.min((wanted - passed) / segment || 0, 1);
        const at = count * pointCount + point;
        writeSplinePoint(source, from, first, last, t, positions, 3 * at);
        if (widest) widths![at] = Math.max(set.widths![from] * (1 - t) + set.widths![from + 1] * t, 0) / widest;
        for (let channel = 0; set.colors && channel < 3; channel++) {
          colors![3 * at + channel] = set.colors[3 * from + channel] * (1 - t) + set.colors[3 * from + 3 + channel] * t;
        }
      }
      if (set.uvs) copyRange(set.uvs, 2 * curve, uvs!, 2 * count, 2);
      lengths[count++] = length;
    }
  }
  return {
    count,
    pointCount,
    positions: positions.subarray(0, 3 * count * pointCount),
    lengths: lengths.subarray(0, count),
    widths,
    colors,
    uvs,
  };
}

/** The points at some fractions of each curve's length, side by side. */
export function landmarks(
  { count, pointCount, positions }: Pick<Guides, "count" | "pointCount" | "positions">,
  fractions: number[],
): Float32Array {
  const result = new Float32Array(3 * count * fractions.length);
  const steps = fractions.map((fraction) => 3 * Math.round(fraction * (pointCount - 1)));
  for (let curve = 0, at = 0; curve < count; curve++) {
    for (const step of steps)
      for (let axis = 0; axis < 3; axis++) result[at++] = positions[3 * curve * pointCount + step + axis];
  }
  return result;
}

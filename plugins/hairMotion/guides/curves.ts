// Steps that strands and cards share on their way to guides.
import { cluster, distance, type Strands } from "../../groom/index.js";

/** The mean of each group of curves that run together, with `pointCount` points at the same fractions of each. */
export function meanCurves(curves: Strands, groups: number[][], pointCount: number): Strands {
  const positions = new Float32Array(3 * groups.length * pointCount);
  groups.forEach((group, guide) => {
    for (let point = 0; point < pointCount; point++) {
      const place = (point * (curves.pointCount - 1)) / (pointCount - 1);
      const low = Math.min(Math.floor(place), curves.pointCount - 2);
      for (let axis = 0; axis < 3; axis++) {
        let sum = 0;
        for (const curve of group) {
          const at = 3 * (curve * curves.pointCount + low) + axis;
          sum += curves.positions[at] + (place - low) * (curves.positions[at + 3] - curves.positions[at]);
        }
        positions[3 * (guide * pointCount + point) + axis] = sum / group.length;
      }
    }
  });
  return { count: groups.length, pointCount, positions };
}

/** At most `most` groups. The curves must be in an order in which any first part is a fair sample. */
export const groupCurves = (curves: Strands, most: number): number[][] =>
  curves.count > most ? cluster(curves, most, 0) : Array.from({ length: curves.count }, (_, curve) => [curve]);

export function longestOf({ count, pointCount, positions }: Strands): number {
  let longest = 0;
  for (let curve = 0; curve < count; curve++) {
    let length = 0;
    for (let at = 3 * curve * pointCount; at < 3 * ((curve + 1) * pointCount - 1); at += 3)
      length += distance(positions, at, positions, at + 3);
    longest = Math.max(longest, length);
  }
  return longest;
}

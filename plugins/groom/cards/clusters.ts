import { landmarks } from "../curves/guides.js";
import { PointTree } from "../curves/pointTree.js";
import type { Strands } from "../curves/volume.js";

/**
 * Groups strands that run together, by Lloyd's k-means on their roots, middles and tips.
 * @param first the strand that seeds the first group. Other seeds give groups that overlap these
 * @returns the strands of each group, none of which is empty
 */
export function cluster(strands: Strands, count: number, first: number): number[][] {
  const size = 9;
  const marks = landmarks(strands, [0, 0.5, 1]);
  const centres = new Float32Array(size * count).map((_, at) => marks[(size * first + at) % marks.length]);
  const sampled = Math.min(strands.count, 24 * count);
  let groups: number[][] = [];
  for (let round = 0; round < 3; round++) {
    const tree = new PointTree(centres, size);
    groups = Array.from({ length: count }, () => []);
    for (let strand = 0; strand < sampled; strand++) groups[tree.find(marks, size * strand)].push(strand);
    groups.forEach((group, index) => {
      for (let axis = 0; group.length && axis < size; axis++) {
        centres[size * index + axis] =
          group.reduce((sum, strand) => sum + marks[size * strand + axis], 0) / group.length;
      }
    });
  }
  return groups.filter((group) => group.length);
}

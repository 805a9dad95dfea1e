import { distance, landmarks, PointTree, type StoredStrands } from "../../groom/index.js";
import type { GuideOptions } from "../parameters.js";
import { linkTo, neighbourCount, packWeights, weighNeighbours } from "./bindings.js";
import { groupCurves, longestOf, meanCurves } from "./curves.js";
import type { GuidedHair } from "./guidedHair.js";

const rootMiddleTip = [0, 0.5, 1];

/** A length that curls and frizz do not add to. */
const spanOf = (marks: Float32Array, curve: number) =>
  distance(marks, 9 * curve, marks, 9 * curve + 3) + distance(marks, 9 * curve + 3, marks, 9 * curve + 6);

/** Each guide is the mean of a lock, and each strand follows the guides that run most like it. */
export function guideStrands(strands: StoredStrands, options: GuideOptions): GuidedHair {
  const groups = groupCurves(strands, options.guideCount);
  const guides = meanCurves(strands, groups, Math.min(options.pointCount ?? 16, strands.pointCount));
  const verticesPerStrand = 2 * (strands.pointCount + 2);
  const vertices = new Uint32Array(guides.count * guides.pointCount).map(
    (_, at) => strands.slots[groups[Math.floor(at / guides.pointCount)][0]] * verticesPerStrand,
  );

  const [strandMarks, guideMarks] = [landmarks(strands, rootMiddleTip), landmarks(guides, rootMiddleTip)];
  const tree = new PointTree(guideMarks, 9);
  const bindings = new Float32Array(4 * strands.count);
  for (let strand = 0; strand < strands.count; strand++) {
    const at = 4 * strands.slots[strand];
    const span = spanOf(strandMarks, strand);
    tree.find(strandMarks, 9 * strand, neighbourCount);
    for (let rank = 0; rank < 3; rank++) {
      const guide = tree.found[rank < guides.count ? rank : 0];
      bindings[at + rank] = linkTo(guide, span / spanOf(guideMarks, guide) || 0);
    }
    bindings[at + 3] = packWeights(weighNeighbours(tree, guides.count));
  }
  return { guides, vertices, bindings, verticesPerStrand, longest: longestOf(guides) };
}

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { seededRandom, shuffled } from "../../../src/random.js";
import { PointTree, resample, type Strands } from "../../groom/index.js";
import type { CardFlow } from "../../hair/index.js";
import type { GuideOptions } from "../parameters.js";
import { linkTo, packWeights, weighNeighbours } from "./bindings.js";
import { groupCurves, longestOf, meanCurves } from "./curves.js";
import type { GuidedHair } from "./guidedHair.js";
import { NearestGuides } from "./nearestGuides.js";
import { traceCards } from "./traceCards.js";

/** Vertices follow the guides nearest in space, so seams stay closed and layers move together. */
function bindVertices(points: Float32Array, guides: Strands): Float32Array {
  const { count, pointCount, positions } = guides;
  const nearest = new NearestGuides(guides);
  const bindings = new Float32Array((8 * points.length) / 3);
  const [way, start, tangent] = [0, 1, 2].map(() => new Vector3());
  for (let vertex = 0; vertex < points.length / 3; vertex++) {
    if (!Number.isFinite(start.fromArray(points, 3 * vertex).length())) continue;
    nearest.find(points, 3 * vertex);
    const weights = weighNeighbours(nearest, count);
    tangent.setAll(0);
    for (let rank = 0; rank < Math.min(count, 3); rank++) {
      const [guide, place] = [nearest.found[rank], nearest.places[rank]];
      bindings[8 * vertex + rank] = linkTo(guide, place / (pointCount - 1));
      const from = 3 * (guide * pointCount + Math.min(Math.floor(place), pointCount - 2));
      way.fromArray(positions, from + 3).subtractInPlace(start.fromArray(positions, from));
      way.normalize().scaleAndAddToRef(weights[rank], tangent);
    }
    bindings[8 * vertex + 3] = packWeights(weights);
    tangent.normalize().toArray(bindings, 8 * vertex + 4);
  }
  return bindings;
}

/** @returns nothing if no card has a length */
export function guideCards(flow: CardFlow, options: GuideOptions): GuidedHair | undefined {
  const [guideCount, pointCount] = [options.guideCount, options.pointCount ?? 24];
  const traced = traceCards(flow);
  const lines = Array.from(shuffled(traced.length, seededRandom(0)), (index) => traced[index]);
  const positions = Float32Array.from(lines.flat().flatMap((point) => point.asArray()));
  // More points than any line has, so that all are spaced evenly.
  const curves = resample([{ positions, pointCounts: Uint32Array.from(lines, (line) => line.length) }], 64);
  if (!curves.count) return undefined;
  const guides = meanCurves(curves, groupCurves(curves, guideCount), pointCount);

  const points = Float32Array.from(flow.positions);
  const nodes = flow.cards.flatMap((card) => card.nodes);
  const tree = new PointTree(
    new Float32Array(3 * nodes.length).map((_, at) => points[3 * nodes[Math.floor(at / 3)] + (at % 3)]),
  );
  const vertices = new Uint32Array(guides.count * pointCount).map(
    (_, at) => nodes[tree.find(guides.positions, 3 * at)],
  );
  return { guides, vertices, bindings: bindVertices(points, guides), verticesPerStrand: 0, longest: longestOf(guides) };
}

// Finds curves that run along a mesh of cards, from root to tip.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { seededRandom } from "../../../src/random.js";
import { PointTree } from "../../groom/index.js";
import type { CardFlow, Head } from "../../hair/index.js";

/** In head radii: the width of hair that one curve stands for, about 3 cm, and the spacing of samples on it. */
const [stripWidth, sampleSpacing] = [0.3, 0.04];
const maxSamples = 400_000;
const stations = 24;
/** In head radii. A card that starts farther from the head's centre hangs from other hair. */
const scalpReach = 1.45;

const pointAt = (positions: ArrayLike<number>, vertex: number) => Vector3.FromArray(positions, 3 * vertex);

function areasOf({ positions }: CardFlow, corners: number[]): number[] {
  return Array.from({ length: corners.length / 3 }, (_, triangle) => {
    const [a, b, c] = corners.slice(3 * triangle, 3 * triangle + 3).map((vertex) => pointAt(positions, vertex));
    return b.subtract(a).cross(c.subtract(a)).length() / 2;
  });
}

/** The middle line of each of some equal strips of a card. Its vertices may be few, so its triangles are sampled. */
function traceStrips(flow: CardFlow, corners: number[], samples: number[], strips: number): Vector3[][] {
  const { positions, along, across } = flow;
  const random = seededRandom(corners[0]);
  const sums = new Float64Array(4 * strips * stations);
  samples.forEach((count, triangle) => {
    const [a, b, c] = corners.slice(3 * triangle, 3 * triangle + 3);
    for (let sample = 0; sample < count; sample++) {
      const reach = Math.sqrt((sample + random()) / count);
      // Steps of the golden ratio spread the samples evenly, which keeps the lines from wavering.
      const u = reach * ((sample * 0.618034 + 0.5) % 1);
      const blend = (values: ArrayLike<number>, size = 1, part = 0) =>
        (1 - reach) * values[size * a + part] + u * values[size * b + part] + (reach - u) * values[size * c + part];
      const strip = Math.min(Math.floor(blend(across) * strips), strips - 1);
      const at = 4 * (strip * stations + Math.round(blend(along) * (stations - 1)));
      for (let axis = 0; axis < 3; axis++) sums[at + axis] += blend(positions, 3, axis);
      sums[at + 3]++;
    }
  });
  const lines = Array.from({ length: strips }, (_, strip) =>
    Array.from({ length: stations }, (_, station) => 4 * (strip * stations + station))
      .filter((at) => sums[at + 3])
      .map((at) => Vector3.FromArray(sums, at).scaleInPlace(1 / sums[at + 3])),
  );
  return lines.filter((line) => line.length > 1);
}

/** Leads each curve that starts in mid-air back to the scalp, along the nearest that does start there. */
function rootLooseCurves(curves: Vector3[][], { center, radius }: Head): Vector3[][] {
  const isRooted = ([root]: Vector3[]) => Vector3.Distance(root, center) < scalpReach * radius;
  const points = curves.filter(isRooted).flatMap((curve) => curve.map((point, index) => ({ curve, point, index })));
  if (!points.length) return curves;
  const tree = new PointTree(Float32Array.from(points.flatMap(({ point }) => point.asArray())));
  return curves.map((loose) => {
    if (isRooted(loose)) return loose;
    const { curve, point, index } = points[tree.find(Float32Array.from(loose[0].asArray()), 0)];
    const gap = loose[0].subtract(point);
    return [...curve.slice(0, index).map((each, at) => each.add(gap.scale(at / index))), ...loose];
  });
}

export function traceCards(flow: CardFlow): Vector3[][] {
  const { cards, head } = flow;
  // Without a head, its radius is the size of all the hair, which is about four real ones.
  const radius = head.isFound ? head.radius : head.radius / 4;
  const areas = cards.map(({ corners }) => areasOf(flow, corners));
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const density = Math.min((sampleSpacing * radius) ** -2, maxSamples / sum(areas.map(sum)));
  const curves = cards.flatMap(({ corners }, card) => {
    const least = Math.ceil((8 * stations) / areas[card].length);
    const samples = areas[card].map((area) => Math.max(Math.ceil(area * density), least));
    const [middle] = traceStrips(flow, corners, samples, 1);
    if (!middle) return [];
    const length = sum(middle.slice(1).map((point, at) => Vector3.Distance(point, middle[at])));
    const strips = Math.min(Math.round(sum(areas[card]) / (length * stripWidth * radius)), 32);
    return strips > 1 ? traceStrips(flow, corners, samples, strips) : [middle];
  });
  return head.isFound ? rootLooseCurves(curves, head) : curves;
}

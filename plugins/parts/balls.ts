import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { readTriangles } from "../../src/mesh/triangles.js";
import { indexRangesOf, type Surface } from "./types.js";

export interface Ball {
  readonly center: Vector3;
  readonly radius: number;
}

function boxAround(points: Vector3[]) {
  const [min, max] = [points[0].clone(), points[0].clone()];
  for (const point of points) {
    min.minimizeInPlace(point);
    max.maximizeInPlace(point);
  }
  return { center: Vector3.Center(min, max), sides: max.subtract(min).asArray() };
}

/** The ball that a small surface fills, in the space of its vertices, or two if it is a pair such as both eyes. */
export function ballsOf(surface: Surface): Ball[] {
  const { positions, indices } = readTriangles(sourceOf(surface.mesh));
  const vertices = indexRangesOf(surface, indices.length).flatMap(({ indexStart, indexCount }) =>
    Array.from(indices.slice(indexStart, indexStart + indexCount)),
  );
  const points = [...new Set(vertices)].map((vertex) => Vector3.FromArray(positions, 3 * vertex));
  if (!points.length) return [];
  const { center, sides } = boxAround(points);
  const length = Math.max(...sides);
  const offsetOf = (point: Vector3) => point.subtract(center).asArray()[sides.indexOf(length)] / length;
  // A pair leaves the middle of its longest side empty, and is much longer than it is thick.
  const isPair =
    points.every((point) => Math.abs(offsetOf(point)) > 0.05) &&
    sides.filter((side) => side > 0.5 * length).length === 1;
  const groups = isPair ? [-1, 1].map((sign) => points.filter((point) => sign * offsetOf(point) > 0)) : [points];
  return groups.map(boxAround).map((box) => ({ center: box.center, radius: Math.max(...box.sides) / 2 }));
}

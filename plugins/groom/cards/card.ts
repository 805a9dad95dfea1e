import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Guides } from "../curves/guides.js";
import type { HairVolume } from "../curves/volume.js";

/** One cross-section of a card. */
export interface Row {
  readonly centre: Vector3;
  /** Unit vectors: out of the hair, and across the card. */
  readonly normal: Vector3;
  readonly side: Vector3;
  readonly halfWidth: number;
  /** The point of the strands that the row stands for. */
  readonly point: number;
  /** As in the volume: from 0 in the open to 1 deep inside, and how much less toward each direction. */
  readonly hidden: number;
  readonly outward: Vector3;
}

/** Fits a strip to a group of strands. @param lift how far it lies toward their outside, in standard deviations */
export function fitCard(
  { positions, pointCount }: Guides,
  group: number[],
  volume: HairVolume,
  segments: number,
  lift: number,
  leastWidth: number,
): Row[] {
  const sections = Array.from({ length: segments + 1 }, (_, row) => {
    // Hair bends most near its root, so the rows are closest there.
    const point = row + Math.round((pointCount - 1 - segments) * (row / segments) ** 2);
    const starts = group.map((strand) => 3 * (strand * pointCount + point));
    const points = starts.map((at) => Vector3.FromArray(positions, at));
    const centre = points.reduce((sum, each) => sum.addInPlace(each), Vector3.Zero()).scaleInPlace(1 / group.length);
    return { point, points, centre, ...volume.sample(points) };
  });
  const tangents = sections.map((_, row) =>
    sections[Math.min(row + 1, segments)].centre.subtract(sections[Math.max(row - 1, 0)].centre).normalize(),
  );
  const across = (vector: Vector3, row: number) => vector.subtract(tangents[row].scale(vector.dot(tangents[row])));

  // Carried from the root, the normal turns only gradually toward the outside, so that the card never flips.
  let normal = sections.reduce(
    (sum, { outward }, row) => sum.addInPlace(across(outward, row).scale(1 / (1 + row))),
    new Vector3(1e-4, 2e-4, 3e-4),
  );
  const rows = sections.map(({ point, points, centre, outward, hidden }, row) => {
    const carried = across(normal, row).normalize();
    const wanted = across(outward, row);
    normal = carried.addInPlace(wanted.scale(wanted.dot(carried) < 0 ? 0 : 2)).normalize();
    const side = tangents[row].cross(normal);
    const deviation = (axis: Vector3) =>
      Math.sqrt(points.reduce((sum, each) => sum + (each.dot(axis) - centre.dot(axis)) ** 2, 0) / points.length);
    // Roots stay on the scalp.
    const height = lift * deviation(normal) * Math.min((4 * row) / segments, 1);
    // The ends reach the outermost roots and tips, or partings would gape.
    const overhang = (row ? +(row === segments) : -1.7) * deviation(tangents[row]);
    return {
      centre: centre.add(normal.scale(height)).addInPlace(tangents[row].scale(overhang)),
      normal,
      side,
      halfWidth: Math.max(3.6 * deviation(side), leastWidth / 2),
      point,
      hidden,
      outward,
    };
  });
  // An even width keeps the painted strands from shearing.
  const mean = rows.reduce((sum, row) => sum + row.halfWidth, 0) / rows.length;
  return rows.map((row) => ({ ...row, halfWidth: (row.halfWidth + mean) / 2 }));
}

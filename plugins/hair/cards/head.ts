import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

export interface Head {
  readonly center: Vector3;
  readonly radius: number;
  /** Whether the hair wraps this sphere. If not, it is merely a sphere around the top of the hair. */
  readonly isFound: boolean;
}

/** The axis of the mesh's own space that points most nearly down. Files that are modelled with z up turn their nodes. */
export function downOf(mesh: Mesh): Vector3 {
  const { m } = mesh.computeWorldMatrix(true);
  const rises = [0, 4, 8].map((at) => m[at + 1] / (Math.hypot(m[at], m[at + 1], m[at + 2]) || 1));
  const axis = [0, 2].reduce(
    (best, other) => (Math.abs(rises[other]) > Math.abs(rises[best]) + 1e-3 ? other : best),
    1,
  );
  return Vector3.FromArray(rises.map((rise, other) => (other !== axis ? 0 : rise < 0 ? 1 : -1)));
}

export const meanOf = (points: Vector3[]) =>
  points.reduce((sum, point) => sum.addInPlace(point), Vector3.Zero()).scaleInPlace(1 / points.length);

/** The sphere that fits the top of the hair, by algebraic least squares (Kåsa 1976, "A Circle Fitting Procedure and Its Error Analysis"). */
export function findHead(points: Vector3[], down: Vector3): Head {
  const min = points.reduce((least, point) => least.minimizeInPlace(point), points[0].clone());
  const max = points.reduce((most, point) => most.maximizeInPlace(point), points[0].clone());
  const extent = max.subtract(min);
  const widths = extent.asArray().filter((_, axis) => !down.asArray()[axis]);
  // Below about half its width, hair hangs free of the skull.
  const limit = Math.min(min.dot(down), max.dot(down)) + 0.6 * Math.min(...widths);
  const crown = points.filter((point) => point.dot(down) <= limit);
  const mean = meanOf(crown);
  const size = extent.length() || 1;

  const moments = Array.from(Matrix.Scaling(0, 0, 0).m);
  const skew = Vector3.Zero();
  for (const point of crown) {
    const offset = point.subtract(mean).scaleInPlace(1 / size);
    const parts = offset.asArray();
    for (let at = 0; at < 11; at++) moments[at] += (parts[at >> 2] * (parts[at & 3] ?? 0)) / crown.length;
    skew.addInPlace(offset.scaleInPlace(offset.lengthSquared() / (2 * crown.length)));
  }
  const center = Vector3.TransformNormal(skew, Matrix.FromArray(moments).invert()).scaleInPlace(size).addInPlace(mean);
  const distances = crown.map((point) => Vector3.Distance(point, center));
  const radius = distances.reduce((sum, distance) => sum + distance, 0) / crown.length;
  const error = distances.reduce((sum, distance) => sum + Math.abs(distance - radius), 0) / crown.length;
  // A bent card fits a sphere too, but lies to one side of it. A flat one has no thickness to fit.
  const thickness = Matrix.FromArray(moments).determinant() / (moments[0] + moments[5] + moments[10]) ** 3;
  const isFound = thickness > 1e-3 && error < 0.15 * radius && Vector3.Distance(mean, center) < 0.85 * radius;
  return isFound ? { center, radius, isFound } : { center: mean, radius: size, isFound };
}

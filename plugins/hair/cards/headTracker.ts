import { Matrix, Vector3, type Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { pointAt } from "./cards.js";
import type { Head } from "./head.js";

/** In head radii. Hair that is farther out hangs free, and says little about the head. */
const onScalp = 1.2;

const center = /* @__PURE__ */ new Vector3();
const corner = /* @__PURE__ */ new Vector3();

/** Finds the head again in a mesh whose vertices are rewritten, as a fixed blend of four that lie on it. */
export class HeadTracker {
  private readonly vertices: number[];
  private readonly weights: number[];

  constructor(head: Head, { positions, indices }: { positions: FloatArray; indices: IndicesArray }) {
    const offsetOf = (vertex: number) =>
      pointAt(positions, vertex)
        .subtractInPlace(head.center)
        .scaleInPlace(1 / head.radius);
    const near = [...new Set(indices)].filter((vertex) => offsetOf(vertex).length() < onScalp);
    // Each corner is the farthest from the point, line or plane of those before it.
    const origin = offsetOf(near[0]);
    const rests = near.map((vertex) => offsetOf(vertex).subtractInPlace(origin));
    this.vertices = [near[0]];
    while (this.vertices.length < 4) {
      const best = rests.reduce(
        (most, rest, at) => (rest.lengthSquared() > rests[most].lengthSquared() ? at : most),
        0,
      );
      const axis = rests[best].normalizeToNew();
      for (const rest of rests) rest.subtractInPlace(axis.scale(rest.dot(axis)));
      this.vertices.push(near[best]);
    }
    // The barycentric coordinates of the centre, which is the origin of these offsets.
    const { m } = Matrix.FromArray(this.vertices.flatMap((vertex) => [...offsetOf(vertex).asArray(), 1])).invert();
    this.weights = [m[12], m[13], m[14], m[15]];
  }

  /** Writes the centre into the first three numbers of `result`. */
  follow(positions: FloatArray, result: Vector4): void {
    center.setAll(0);
    for (let index = 0; index < 4; index++)
      corner.fromArray(positions, 3 * this.vertices[index]).scaleAndAddToRef(this.weights[index], center);
    if (Number.isFinite(center.length())) result.set(center.x, center.y, center.z, result.w);
  }
}

import type { ColliderSet } from "../../src/motion/colliderSet.js";

/** Where two colliders overlap, leaving one may enter the other. */
const rounds = 6;
/** In metres. A point that is farther from a collider does not reach it within a step. */
const near = 0.03;
/** In metres. Without it, rounding would have resting hair touch what it was groomed against. */
const slack = 1e-5;

/** Keeps the points of one guide after another out of the colliders, and their segments at their length. */
export class Contacts {
  /** The point as a ball (0 to 3), the point before it (4 to 6), and the length between them (7). */
  readonly segment = new Float64Array(8);
  /** The length of the guide so far, and the length before which it cannot reach any collider. */
  readonly nextTest = new Float64Array(2);
  /** A metre in world units, and the clearance in metres. */
  readonly scale = new Float64Array(2);
  /** For each point, the collider that it was nearest to in the last step, or −1 if none was near. */
  readonly nearest: Int32Array;
  /** As `nextTest`, for each collider. A point's gap tells how many more points are safe. */
  private readonly nextTests: Float64Array;
  /** For each point and collider, the gap of the groom in metres. */
  private readonly restGaps: Float32Array;

  constructor(
    readonly colliders: ColliderSet,
    pointCount: number,
  ) {
    this.nextTests = new Float64Array(colliders.count);
    this.nearest = new Int32Array(pointCount).fill(-1);
    this.restGaps = new Float32Array(pointCount * colliders.count);
  }

  /** Takes `segment`'s point as the rest position of a point. */
  measure(point: number): void {
    const { colliders, segment } = this;
    segment[3] = 0;
    for (let index = 0; index < colliders.count; index++)
      this.restGaps[point * colliders.count + index] = colliders.gap(index, segment) / this.scale[0] - slack;
  }

  /** Keeps the gaps as they are in world units when a metre becomes `factor` times as long. */
  rescale(factor: number): void {
    for (let at = 0; at < this.restGaps.length; at++) this.restGaps[at] /= factor;
  }

  /** Whether a point was groomed onto the head, which is the first two colliders. */
  liesOnHead(point: number): boolean {
    const { count } = this.colliders;
    return this.restGaps.subarray(point * count, point * count + Math.min(count, 2)).some((gap) => gap < 0);
  }

  beginGuide(): void {
    for (let index = 0; index < this.nextTests.length; index++) this.nextTests[index] = 0;
    this.nextTest[0] = this.nextTest[1] = 0;
  }

  /** Moves `segment`'s point out of the colliders. @returns whether it touched any */
  resolve(point: number): boolean {
    const { colliders, segment, nextTests, nextTest, restGaps } = this;
    const { count } = colliders;
    const metre = this.scale[0], clearance = this.scale[1], length = nextTest[0]; // prettier-ignore
    let hasTouched = false;
    let last = -1;
    let least = near * metre;
    for (let round = 0, isClear = false; round < rounds && !isClear; round++) {
      isClear = true;
      for (let index = 0; index < count; index++) {
        if (index === last || (!hasTouched && nextTests[index] > length)) continue;
        const rest = restGaps[point * count + index];
        const radius = (segment[3] = metre * (rest < clearance ? rest : clearance));
        const gap = colliders.gap(index, segment);
        // Not all of it, since a gap to a tapered capsule can shrink a little faster than the point moves.
        nextTests[index] = length + 0.9 * (gap + radius - metre * clearance);
        if (gap < least) {
          least = gap;
          this.nearest[point] = index;
        }
        if (gap >= 0) continue;
        this.pushOut(index);
        // Colliders before this one were judged by where the point was.
        isClear = false;
        hasTouched = true;
        last = index;
      }
    }
    let next = Infinity;
    for (let index = 0; index < count; index++) {
      if (index === last) nextTests[index] = 0;
      if (nextTests[index] < next) next = nextTests[index];
    }
    nextTest[1] = next;
    return hasTouched;
  }

  /** Moves `segment`'s point out of its nearest collider only, without regard to length. @returns whether it moved */
  touchUp(point: number): boolean {
    const index = this.nearest[point];
    this.segment[3] = this.scale[0] * Math.min(this.restGaps[point * this.colliders.count + index], 0);
    return this.colliders.pushOut(index, this.segment);
  }

  /** Of the places on the collider's tangent plane at the segment's length, takes the nearest. */
  private pushOut(index: number): void {
    const { segment } = this;
    const x = segment[0], y = segment[1], z = segment[2]; // prettier-ignore
    if (!this.colliders.pushOut(index, segment)) return;
    const nx = segment[0] - x, ny = segment[1] - y, nz = segment[2] - z; // prettier-ignore
    const dx = segment[0] - segment[4], dy = segment[1] - segment[5], dz = segment[2] - segment[6]; // prettier-ignore
    const squared = nx * nx + ny * ny + nz * nz;
    const height = (dx * nx + dy * ny + dz * nz) / squared;
    const tx = dx - height * nx, ty = dy - height * ny, tz = dz - height * nz; // prettier-ignore
    const room = segment[7] * segment[7] - height * height * squared;
    const slide = Math.sqrt(room / (tx * tx + ty * ty + tz * tz)) - 1;
    // Out of reach of the point before, staying outside matters more than the length.
    if (!(slide < Infinity)) return;
    segment[0] += slide * tx;
    segment[1] += slide * ty;
    segment[2] += slide * tz;
  }
}

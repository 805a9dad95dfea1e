import type { FullCollider } from "./collider.js";
import { frameSize, invertFrame, pointToWorld, scaleOf } from "./frames.js";
import type { RigNode } from "./rig.js";

/**
 * A placed shape is: its first end (0 to 2) and radius (3), the way to its second end or a plane's normal (4 to 6),
 * the radius's growth along that way (7), and one over the way's squared length (8), which is 0 for a sphere.
 */
export const shapeSize = 9;

const [solid, hollow, plane] = [0, 1, 2];
const inverse = /* @__PURE__ */ new Float64Array(frameSize);

/**
 * Colliders in world space, with the gaps of VRMC_springBone and VRMC_springBone_extended_collider. Points are passed
 * as a ball, `[x, y, z, radius]`, because V8 allocates for each fraction that is an argument.
 */
export class ColliderSet {
  readonly count: number;
  /** Where `place` last put each collider, `shapeSize` numbers each. */
  readonly shapes: Float64Array;
  /** A ball round each collider, which is endless for a plane or a hollow shape. */
  private readonly bounds: Float64Array;
  /** As `shapes`, but in the nodes' spaces, with a capsule's second end and radius themselves. */
  private readonly locals: Float64Array;
  private readonly kinds: Uint8Array;
  /** Where the frames of each collider's two ends start. That of a second end is -1 if there is none. */
  private readonly ends: Int32Array;

  /** @param slotOf gives a node's place among the frames that `place` will get */
  constructor(colliders: readonly FullCollider[], slotOf: (node: RigNode) => number) {
    this.count = colliders.length;
    this.shapes = new Float64Array(this.count * shapeSize);
    this.bounds = new Float64Array(this.count * 4);
    this.locals = new Float64Array(this.count * shapeSize);
    this.kinds = new Uint8Array(this.count);
    this.ends = new Int32Array(this.count * 2);
    colliders.forEach(({ shape, node, tailNode, offset, radius, tail, tailRadius, inside, normal }, index) => {
      const second = shape === "plane" ? normal : tail;
      this.locals.set([...offset.asArray(), radius, ...second.asArray(), tailRadius ?? radius], index * shapeSize);
      this.kinds[index] = shape === "plane" ? plane : inside ? hollow : solid;
      this.ends.set([slotOf(node) * frameSize, shape === "capsule" ? slotOf(tailNode) * frameSize : -1], index * 2);
    });
  }

  /** Moves every collider to its node's frame. */
  place(frames: Float64Array): void {
    for (let index = 0; index < this.count; index++) this.placeOne(index, frames);
  }

  placeOne(index: number, frames: Float64Array): void {
    const { shapes, locals } = this;
    const at = index * shapeSize;
    const first = this.ends[index * 2];
    const second = this.ends[index * 2 + 1];
    const scale = scaleOf(frames, first);
    pointToWorld(frames, first, locals, at, shapes, at);
    shapes[at + 3] = scale * locals[at + 3];
    if (second >= 0) {
      pointToWorld(frames, second, locals, at + 4, shapes, at + 4);
      shapes[at + 7] = scale * locals[at + 7];
      for (let offset = at; offset < at + 4; offset++) shapes[offset + 4] -= shapes[offset];
      const squaredLength = shapes[at + 4] ** 2 + shapes[at + 5] ** 2 + shapes[at + 6] ** 2;
      shapes[at + 8] = squaredLength ? 1 / squaredLength : 0;
    } else if (this.kinds[index] === plane) {
      // Normals take the inverse transpose.
      invertFrame(frames, first, inverse, 0);
      for (let axis = 0; axis < 3; axis++) {
        shapes[at + 4 + axis] =
          inverse[3 * axis] * locals[at + 4] +
          inverse[3 * axis + 1] * locals[at + 5] +
          inverse[3 * axis + 2] * locals[at + 6];
      }
      const length = Math.sqrt(shapes[at + 4] ** 2 + shapes[at + 5] ** 2 + shapes[at + 6] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) shapes[at + 4 + axis] /= length;
    }
    const { bounds } = this;
    for (let axis = 0; axis < 3; axis++) bounds[4 * index + axis] = shapes[at + axis] + shapes[at + 4 + axis] / 2;
    const halfLength = shapes[at + 8] && 0.5 / Math.sqrt(shapes[at + 8]);
    bounds[4 * index + 3] =
      this.kinds[index] === solid ? halfLength + shapes[at + 3] + Math.max(shapes[at + 7], 0) : Infinity;
  }

  /** The first place in a list of colliders, from `from` on, of one that the ball may touch. Or the list's length. */
  nextNear(indices: Int32Array, from: number, ball: Float64Array): number {
    const { bounds } = this;
    const x = ball[0], y = ball[1], z = ball[2], radius = ball[3]; // prettier-ignore
    for (; from < indices.length; from++) {
      const at = 4 * indices[from];
      const dx = x - bounds[at], dy = y - bounds[at + 1], dz = z - bounds[at + 2], reach = radius + bounds[at + 3]; // prettier-ignore
      if (dx * dx + dy * dy + dz * dz < reach * reach) break;
    }
    return from;
  }

  /** The distance from the ball's surface to a collider's. It is negative where they overlap. */
  gap(index: number, ball: Float64Array): number {
    const { shapes } = this;
    const at = index * shapeSize;
    const x = ball[0] - shapes[at], y = ball[1] - shapes[at + 1], z = ball[2] - shapes[at + 2]; // prettier-ignore
    const along = x * shapes[at + 4] + y * shapes[at + 5] + z * shapes[at + 6];
    if (this.kinds[index] === plane) return along - ball[3];
    const t = Math.min(Math.max(along * shapes[at + 8], 0), 1);
    const dx = x - t * shapes[at + 4], dy = y - t * shapes[at + 5], dz = z - t * shapes[at + 6]; // prettier-ignore
    const outside = Math.sqrt(dx * dx + dy * dy + dz * dz) - shapes[at + 3] - t * shapes[at + 7];
    return (this.kinds[index] === solid ? outside : -outside) - ball[3];
  }

  /** Moves the ball the shortest way out of a collider. A negative radius lets it in by that much. @returns if it moved */
  pushOut(index: number, ball: Float64Array): boolean {
    const { shapes } = this;
    const at = index * shapeSize;
    const kind = this.kinds[index];
    const x = ball[0] - shapes[at], y = ball[1] - shapes[at + 1], z = ball[2] - shapes[at + 2]; // prettier-ignore
    const ax = shapes[at + 4], ay = shapes[at + 5], az = shapes[at + 6]; // prettier-ignore
    const along = x * ax + y * ay + z * az;
    if (kind === plane) {
      const depth = ball[3] - along;
      if (!(depth > 0)) return false;
      ball[0] += depth * ax;
      ball[1] += depth * ay;
      ball[2] += depth * az;
      return true;
    }
    const share = along * shapes[at + 8];
    const t = share < 0 ? 0 : share > 1 ? 1 : share;
    const dx = x - t * ax, dy = y - t * ay, dz = z - t * az; // prettier-ignore
    const squared = dx * dx + dy * dy + dz * dz;
    const wanted = shapes[at + 3] + t * shapes[at + 7] + (kind === solid ? ball[3] : -ball[3]);
    const limit = wanted > 0 ? wanted : 0;
    // A point on the very axis has no nearest way out, and the next step moves it off.
    if (!(kind === solid ? squared < limit * limit && squared > 0 : squared > limit * limit)) return false;
    const push = limit / Math.sqrt(squared) - 1;
    ball[0] += push * dx;
    ball[1] += push * dy;
    ball[2] += push * dz;
    return true;
  }
}

// Transforms in flat arrays of doubles, which stay exact far from the origin and allocate nothing.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

/** A frame is a world matrix without its last column: the x, y and z axes, then the origin. */
export const frameSize = 12;
/** A local transform is a rotation (x, y, z, w), a position and a scaling. */
export const localSize = 10;

const fromEuler = /* @__PURE__ */ new Quaternion();

/** The node's local rotation, in whichever form it is kept. Valid until the next call. */
export function rotationOf(node: TransformNode | Bone): Quaternion {
  return node.rotationQuaternion ?? Quaternion.FromEulerVectorToRef(node.rotation, fromEuler);
}

/** @returns whether that changed anything */
export function readLocal(node: TransformNode | Bone, locals: Float64Array, at: number): boolean {
  const { x, y, z, w } = rotationOf(node);
  const { x: px, y: py, z: pz } = node.position;
  const { x: sx, y: sy, z: sz } = node.scaling;
  const isTurned = locals[at] !== x || locals[at + 1] !== y || locals[at + 2] !== z || locals[at + 3] !== w;
  const isMoved = locals[at + 4] !== px || locals[at + 5] !== py || locals[at + 6] !== pz;
  if (!isTurned && !isMoved && locals[at + 7] === sx && locals[at + 8] === sy && locals[at + 9] === sz) return false;
  locals[at] = x;
  locals[at + 1] = y;
  locals[at + 2] = z;
  locals[at + 3] = w;
  locals[at + 4] = px;
  locals[at + 5] = py;
  locals[at + 6] = pz;
  locals[at + 7] = sx;
  locals[at + 8] = sy;
  locals[at + 9] = sz;
  return true;
}

/** Writes the frame at `to`: the local transform at `at`, under the frame at `parent`. */
export function composeFrame(frames: Float64Array, to: number, parent: number, locals: Float64Array, at: number): void {
  const x = locals[at], y = locals[at + 1], z = locals[at + 2], w = locals[at + 3]; // prettier-ignore
  const px = locals[at + 4], py = locals[at + 5], pz = locals[at + 6]; // prettier-ignore
  const sx = locals[at + 7], sy = locals[at + 8], sz = locals[at + 9]; // prettier-ignore
  const xx = sx * (1 - 2 * (y * y + z * z)), xy = sx * 2 * (x * y + z * w), xz = sx * 2 * (x * z - y * w); // prettier-ignore
  const yx = sy * 2 * (x * y - z * w), yy = sy * (1 - 2 * (x * x + z * z)), yz = sy * 2 * (y * z + x * w); // prettier-ignore
  const zx = sz * 2 * (x * z + y * w), zy = sz * 2 * (y * z - x * w), zz = sz * (1 - 2 * (x * x + y * y)); // prettier-ignore
  for (let axis = 0; axis < 3; axis++) {
    const a = frames[parent + axis], b = frames[parent + 3 + axis], c = frames[parent + 6 + axis]; // prettier-ignore
    frames[to + axis] = xx * a + xy * b + xz * c;
    frames[to + 3 + axis] = yx * a + yy * b + yz * c;
    frames[to + 6 + axis] = zx * a + zy * b + zz * c;
    frames[to + 9 + axis] = px * a + py * b + pz * c + frames[parent + 9 + axis];
  }
}

/** Takes the point at `from` out of the frame at `at`, into the world. The result may overwrite the point. */
export function pointToWorld(
  frames: Float64Array,
  at: number,
  points: ArrayLike<number>,
  from: number,
  result: Float64Array | Float32Array,
  to: number,
): void {
  const x = points[from], y = points[from + 1], z = points[from + 2]; // prettier-ignore
  result[to] = x * frames[at] + y * frames[at + 3] + z * frames[at + 6] + frames[at + 9];
  result[to + 1] = x * frames[at + 1] + y * frames[at + 4] + z * frames[at + 7] + frames[at + 10];
  result[to + 2] = x * frames[at + 2] + y * frames[at + 5] + z * frames[at + 8] + frames[at + 11];
}

/** Writes the inverse of the frame at `at`. That of a frame scaled to nothing is all zeros. */
export function invertFrame(frames: Float64Array, at: number, result: Float64Array, to: number): void {
  const a = frames[at], b = frames[at + 1], c = frames[at + 2]; // prettier-ignore
  const d = frames[at + 3], e = frames[at + 4], f = frames[at + 5]; // prettier-ignore
  const g = frames[at + 6], h = frames[at + 7], i = frames[at + 8]; // prettier-ignore
  const x = frames[at + 9], y = frames[at + 10], z = frames[at + 11]; // prettier-ignore
  const determinant = a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g);
  const k = determinant ? 1 / determinant : 0;
  result[to] = k * (e * i - f * h);
  result[to + 1] = k * (c * h - b * i);
  result[to + 2] = k * (b * f - c * e);
  result[to + 3] = k * (f * g - d * i);
  result[to + 4] = k * (a * i - c * g);
  result[to + 5] = k * (c * d - a * f);
  result[to + 6] = k * (d * h - e * g);
  result[to + 7] = k * (b * g - a * h);
  result[to + 8] = k * (a * e - b * d);
  for (let axis = to; axis < to + 3; axis++) {
    result[axis + 9] = -(x * result[axis] + y * result[axis + 3] + z * result[axis + 6]);
  }
}

/** The scale of the frame at `at`: the root mean square of its axes' lengths. */
export function scaleOf(frames: Float64Array, at: number): number {
  let sum = 0;
  for (let index = at; index < at + 9; index++) sum += frames[index] * frames[index];
  return Math.sqrt(sum / 3);
}

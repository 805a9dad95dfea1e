// The algorithm of VRMC_springBone 1.0, https://github.com/vrm-c/vrm-specification, on flat arrays.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ColliderSet } from "../../src/motion/colliderSet.js";
import { composeFrame, frameSize, invertFrame, localSize, pointToWorld, scaleOf } from "../../src/motion/frames.js";
import type { Values } from "../../src/parameters/parameter.js";
import type { springParameters } from "./parameters.js";
import type { Link, SpringLayout } from "./springLayout.js";

/** Avatars are tuned at 60 frames a second, and the algorithm's drag is per step. */
export const stepSeconds = 1 / 60;

/** The default stiffness, in chain lengths a second. With the default drag, one joint then just fails to overshoot. */
const chainLengthsASecond = 3;
/** In joint lengths: an end that is no deeper in a collider needs no further pass. */
const allowedDepth = 1e-3;

/** Where each of a link's numbers is kept. Compilers write an enum's values in place, which the inner loop needs. */
const enum State {
  /** Its end now and a step ago, in the world or its center's space. */
  end = 0,
  lastEnd = 3,
  /** From its head to its end at rest, in the parent's space. */
  arm = 6,
  /** Its settings, with the pulls given for one step. */
  gravity = 9,
  down = 12,
  stiffness = 15,
  droop,
  inertia,
  hitRadius,
  passes,
  size,
}

const scratch = /* @__PURE__ */ new Vector3();

function store({ x, y, z }: Vector3, numbers: Float64Array, at: number): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function restoreLength(head: Float64Array, ball: Float64Array): void {
  const x = ball[0] - head[0], y = ball[1] - head[1], z = ball[2] - head[2]; // prettier-ignore
  const k = head[3] / (Math.sqrt(x * x + y * y + z * z) || 1);
  ball[0] = head[0] + k * x;
  ball[1] = head[1] + k * y;
  ball[2] = head[2] + k * z;
}

export class SpringSolver {
  /** By slot. The caller fills those of the tracked nodes before each pass. */
  readonly frames: Float64Array;
  /** By link: the local transforms that the springs pull toward, and those that they came to. */
  readonly rests: Float64Array;
  readonly poses: Float64Array;
  /** Whether the last step moved any end by more than a millionth of its joint's length. */
  isStirring = true;
  private readonly states: Float64Array;
  private readonly toCenters: Float64Array;
  private readonly colliders: ColliderSet;
  /** The share of a step and the root's scale, for the pass at hand. V8 would allocate for them as arguments. */
  private readonly pass = new Float64Array(2);
  /** The head of the joint at hand with its length, and its end with the radius there. */
  private readonly head = new Float64Array(4);
  private readonly ball = new Float64Array(4);

  constructor(private readonly layout: SpringLayout) {
    const { links, tracked, centers } = layout;
    this.frames = new Float64Array((tracked.length + 1 + links.length) * frameSize);
    this.frames.set([1, 0, 0, 0, 1, 0, 0, 0, 1], tracked.length * frameSize);
    this.rests = new Float64Array(links.length * localSize);
    this.poses = new Float64Array(links.length * localSize);
    this.states = new Float64Array(links.length * State.size);
    this.toCenters = new Float64Array(centers.length * frameSize);
    this.colliders = new ColliderSet(layout.colliders, layout.slotOf);
  }

  /** @param defaults the settings of joints that have none of their own */
  configure(defaults: Values<typeof springParameters>): void {
    const { states } = this;
    for (const [index, { joint }] of this.layout.links.entries()) {
      if (!joint) continue;
      const own = joint.settings;
      const at = index * State.size;
      const speed = own.stiffness === undefined ? defaults.stiffness : own.stiffness;
      const pull = stepSeconds * (own.gravityPower ?? defaults.gravityPower);
      store((own.gravityDir ?? defaults.gravityDir).scaleToRef(pull, scratch), states, at + State.gravity);
      store(joint.down, states, at + State.down);
      states[at + State.stiffness] = stepSeconds * (speed ?? chainLengthsASecond * joint.chainLength);
      states[at + State.droop] = states[at + State.stiffness] * (own.droop ?? defaults.droop);
      states[at + State.inertia] = 1 - (own.dragForce ?? defaults.dragForce);
      states[at + State.hitRadius] = own.hitRadius ?? defaults.hitRadius;
      states[at + State.passes] = own.collisionPasses ?? defaults.collisionPasses;
    }
  }

  /** Takes note of a link's new entry in `rests`. */
  restChanged(index: number): void {
    const { rests, poses, states } = this;
    const at = index * localSize;
    const { joint } = this.layout.links[index];
    for (let offset = joint ? 4 : 0; offset < localSize; offset++) poses[at + offset] = rests[at + offset];
    if (!joint) return;
    const x = rests[at], y = rests[at + 1], z = rests[at + 2], w = rests[at + 3]; // prettier-ignore
    const vx = joint.tail.x * rests[at + 7], vy = joint.tail.y * rests[at + 8], vz = joint.tail.z * rests[at + 9]; // prettier-ignore
    const tx = 2 * (y * vz - z * vy), ty = 2 * (z * vx - x * vz), tz = 2 * (x * vy - y * vx); // prettier-ignore
    states[index * State.size + State.arm] = vx + w * tx + y * tz - z * ty;
    states[index * State.size + State.arm + 1] = vy + w * ty + z * tx - x * tz;
    states[index * State.size + State.arm + 2] = vz + w * tz + x * ty - y * tx;
  }

  /** Puts every end where `poses` has it, without speed. */
  hold(): void {
    const { frames, states, ball } = this;
    this.invertCenters();
    for (const [index, { slot, above, joint, center }] of this.layout.links.entries()) {
      composeFrame(frames, slot * frameSize, above * frameSize, this.poses, index * localSize);
      if (!joint) continue;
      const at = index * State.size;
      store(joint.tail, ball, 0);
      pointToWorld(frames, slot * frameSize, ball, 0, states, at + State.end);
      if (center >= 0) pointToWorld(this.toCenters, center * frameSize, states, at + State.end, states, at + State.end);
      states.copyWithin(at + State.lastEnd, at + State.end, at + State.end + 3);
    }
    this.isStirring = true;
  }

  /**
   * Works out `poses` one step on, or a share of a step on. Only a whole step is remembered, so that frames between two
   * steps show the present pose without changing what follows.
   */
  solve(share: number): void {
    const { frames, poses, colliders, pass } = this;
    const { links } = this.layout;
    pass[0] = share;
    pass[1] = scaleOf(frames, 0);
    if (share === 1) this.isStirring = false;
    this.invertCenters();
    colliders.place(frames);
    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      if (link.joint) {
        this.swing(index, link);
        if (link.meets.length) this.collide(index, link.meets);
        this.aim(index, link.above * frameSize);
        if (share === 1) this.remember(index, link.center);
      }
      if (!link.isNeeded) continue;
      composeFrame(frames, link.slot * frameSize, link.above * frameSize, poses, index * localSize);
      for (let carried = 0; carried < link.carries.length; carried++) colliders.placeOne(link.carries[carried], frames);
    }
  }

  /** Finds a joint's head, and moves its end by inertia, stiffness and gravity. */
  private swing(index: number, link: Link): void {
    const { frames, states, poses, head, ball } = this;
    const share = this.pass[0], scale = this.pass[1]; // prettier-ignore
    const at = index * State.size;
    const p = link.above * frameSize;
    pointToWorld(frames, p, poses, index * localSize + 4, head, 0);
    const ax = states[at + State.arm], ay = states[at + State.arm + 1], az = states[at + State.arm + 2]; // prettier-ignore
    const restX = ax * frames[p] + ay * frames[p + 3] + az * frames[p + 6];
    const restY = ax * frames[p + 1] + ay * frames[p + 4] + az * frames[p + 7];
    const restZ = ax * frames[p + 2] + ay * frames[p + 5] + az * frames[p + 8];
    const length = (head[3] = Math.sqrt(restX * restX + restY * restY + restZ * restZ));

    const kept = share * states[at + State.inertia];
    for (let axis = 0; axis < 3; axis++) {
      const end = states[at + State.end + axis];
      ball[axis] = end + kept * (end - states[at + State.lastEnd + axis]);
    }
    if (link.center >= 0) pointToWorld(frames, this.layout.centers[link.center] * frameSize, ball, 0, ball, 0);
    const pull = share * scale;
    const back = length > 0 ? states[at + State.stiffness] / length : 0;
    ball[0] += pull * (back * restX + states[at + State.gravity]);
    ball[1] += pull * (back * restY + states[at + State.gravity + 1]);
    ball[2] += pull * (back * restZ + states[at + State.gravity + 2]);
    if (states[at + State.droop] > 0) {
      // Hair is modelled as it hangs, so only the change of gravity in its anchor's space acts on it.
      const a = link.anchor * frameSize;
      const dx = states[at + State.down], dy = states[at + State.down + 1], dz = states[at + State.down + 2]; // prettier-ignore
      const x = dx * frames[a] + dy * frames[a + 3] + dz * frames[a + 6];
      const y = dx * frames[a + 1] + dy * frames[a + 4] + dz * frames[a + 7];
      const z = dx * frames[a + 2] + dy * frames[a + 5] + dz * frames[a + 8];
      const weight = pull * states[at + State.droop];
      const k = weight / (Math.sqrt(x * x + y * y + z * z) || 1);
      ball[0] -= k * x;
      ball[1] -= k * y + weight;
      ball[2] -= k * z;
    }
    restoreLength(head, ball);
    ball[3] = scale * states[at + State.hitRadius];
  }

  private remember(index: number, center: number): void {
    const { states, head, ball } = this;
    const at = index * State.size;
    if (center >= 0) pointToWorld(this.toCenters, center * frameSize, ball, 0, ball, 0);
    let squaredMove = 0;
    for (let axis = 0; axis < 3; axis++) {
      const end = states[at + State.end + axis];
      squaredMove += (ball[axis] - end) * (ball[axis] - end);
      states[at + State.lastEnd + axis] = end;
      states[at + State.end + axis] = ball[axis];
    }
    if (squaredMove > 1e-12 * head[3] * head[3]) this.isStirring = true;
  }

  private invertCenters(): void {
    const { centers } = this.layout;
    for (let index = 0; index < centers.length; index++) {
      invertFrame(this.frames, centers[index] * frameSize, this.toCenters, index * frameSize);
    }
  }

  /** Restoring the length takes the end back in a little, so further passes bring it nearer to the surface. */
  private collide(index: number, meets: Int32Array): void {
    const { colliders, head, ball } = this;
    const mostPasses = this.states[index * State.size + State.passes];
    for (let pass = 0, isHit = true; isHit && pass < mostPasses; pass++) {
      isHit = false;
      for (let at = 0; (at = colliders.nextNear(meets, at, ball)) < meets.length; at++) {
        if (!colliders.pushOut(meets[at], ball)) continue;
        restoreLength(head, ball);
        isHit = true;
      }
      if (!pass) ball[3] -= allowedDepth * head[3];
    }
  }

  /** Turns a joint from its rest, by the shortest way, until it points at the ball. Its parent's frame starts at `p`. */
  private aim(index: number, p: number): void {
    const { frames, states, rests, poses, head, ball } = this;
    const at = index * localSize;
    const dx = ball[0] - head[0], dy = ball[1] - head[1], dz = ball[2] - head[2]; // prettier-ignore
    // The direction in the parent's space, by Cramer's rule. Its length does not matter, so there is no division.
    const ux = frames[p], uy = frames[p + 1], uz = frames[p + 2]; // prettier-ignore
    const vx = frames[p + 3], vy = frames[p + 4], vz = frames[p + 5]; // prettier-ignore
    const wx = frames[p + 6], wy = frames[p + 7], wz = frames[p + 8]; // prettier-ignore
    const nx = vy * wz - vz * wy, ny = vz * wx - vx * wz, nz = vx * wy - vy * wx; // prettier-ignore
    const mx = dy * uz - dz * uy, my = dz * ux - dx * uz, mz = dx * uy - dy * ux; // prettier-ignore
    const sign = ux * nx + uy * ny + uz * nz < 0 ? -1 : 1;
    const bx = sign * (dx * nx + dy * ny + dz * nz);
    const by = -sign * (wx * mx + wy * my + wz * mz);
    const bz = sign * (vx * mx + vy * my + vz * mz);
    const from = index * State.size + State.arm;
    const ax = states[from], ay = states[from + 1], az = states[from + 2]; // prettier-ignore
    // The arc from a to b is (a × b, |a||b| + a · b), normalised (Melax 2000, "The Shortest Arc Quaternion").
    const lengths = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz));
    let x = ay * bz - az * by, y = az * bx - ax * bz, z = ax * by - ay * bx; // prettier-ignore
    let w = lengths + ax * bx + ay * by + az * bz;
    if (!(lengths > 0)) {
      x = y = z = 0;
      w = 1;
    } else if (w < 1e-12 * lengths) {
      // Opposite directions: any axis across them will do.
      const isAlongX = Math.abs(ax) > Math.abs(az);
      x = isAlongX ? -ay : 0;
      y = isAlongX ? ax : -az;
      z = isAlongX ? 0 : ay;
      w = 0;
    }
    const k = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    const rx = k * rests[at], ry = k * rests[at + 1], rz = k * rests[at + 2], rw = k * rests[at + 3]; // prettier-ignore
    poses[at] = w * rx + x * rw + y * rz - z * ry;
    poses[at + 1] = w * ry + y * rw + z * rx - x * rz;
    poses[at + 2] = w * rz + z * rw + x * ry - y * rx;
    poses[at + 3] = w * rw - x * rx - y * ry - z * rz;
  }
}

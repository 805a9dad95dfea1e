// The algorithm of VRMC_springBone 1.0, https://github.com/vrm-c/vrm-specification, on flat arrays.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ColliderSet } from "../../src/motion/colliderSet.js";
import { composeFrame, frameSize, invertFrame, localSize, pointToWorld, scaleOf } from "../../src/motion/frames.js";
import type { Values } from "../../src/parameters/parameter.js";
import type { springParameters } from "./parameters.js";
import type { SpringLayout } from "./springLayout.js";

/** Avatars are tuned at 60 frames a second, and the algorithm's drag is per step. */
export const stepSeconds = 1 / 60;

/** The default stiffness, in chain lengths a second. With the default drag, one joint then just fails to overshoot. */
const chainLengthsASecond = 3;
/** In joint lengths: an end that is no deeper in a collider needs no further pass. */
const allowedDepth = 1e-3;

// What is kept for each link: its end now and a step ago, in the world or its center's space; its end at rest, from its
// head in the parent's space; and its settings, with the pulls given for one step.
const [end, lastEnd, arm, gravity, down] = [0, 3, 6, 9, 12];
const [stiffness, droop, inertia, hitRadius, passes] = [15, 16, 17, 18, 19];
const stateSize = 20;

/** The head of the joint at hand, and its length. */
const head = /* @__PURE__ */ new Float64Array(4);
/** Its end, and the radius there. */
const ball = /* @__PURE__ */ new Float64Array(4);
const inverse = /* @__PURE__ */ new Float64Array(frameSize);
const scratch = /* @__PURE__ */ new Vector3();

function store({ x, y, z }: Vector3, numbers: Float64Array, at: number): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function restoreLength(): void {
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

  constructor(private readonly layout: SpringLayout) {
    const { links, tracked, centers } = layout;
    this.frames = new Float64Array((tracked.length + 1 + links.length) * frameSize);
    this.frames.set([1, 0, 0, 0, 1, 0, 0, 0, 1], tracked.length * frameSize);
    this.rests = new Float64Array(links.length * localSize);
    this.poses = new Float64Array(links.length * localSize);
    this.states = new Float64Array(links.length * stateSize);
    this.toCenters = new Float64Array(centers.length * frameSize);
    this.colliders = new ColliderSet(layout.colliders, layout.slotOf);
  }

  /** @param defaults the settings of joints that have none of their own */
  configure(defaults: Values<typeof springParameters>): void {
    const { states } = this;
    for (const [index, { joint }] of this.layout.links.entries()) {
      if (!joint) continue;
      const own = joint.settings;
      const at = index * stateSize;
      const speed = own.stiffness === undefined ? defaults.stiffness : own.stiffness;
      const pull = stepSeconds * (own.gravityPower ?? defaults.gravityPower);
      store((own.gravityDir ?? defaults.gravityDir).scaleToRef(pull, scratch), states, at + gravity);
      store(joint.down, states, at + down);
      states[at + stiffness] = stepSeconds * (speed ?? chainLengthsASecond * joint.chainLength);
      states[at + droop] = states[at + stiffness] * (own.droop ?? defaults.droop);
      states[at + inertia] = 1 - (own.dragForce ?? defaults.dragForce);
      states[at + hitRadius] = own.hitRadius ?? defaults.hitRadius;
      states[at + passes] = own.collisionPasses ?? defaults.collisionPasses;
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
    states[index * stateSize + arm] = vx + w * tx + y * tz - z * ty;
    states[index * stateSize + arm + 1] = vy + w * ty + z * tx - x * tz;
    states[index * stateSize + arm + 2] = vz + w * tz + x * ty - y * tx;
  }

  /** Puts every end where `poses` has it, without speed. */
  hold(): void {
    const { frames, states } = this;
    this.invertCenters();
    for (const [index, { slot, above, joint, center }] of this.layout.links.entries()) {
      composeFrame(frames, slot * frameSize, above * frameSize, this.poses, index * localSize);
      if (!joint) continue;
      const at = index * stateSize;
      store(joint.tail, ball, 0);
      pointToWorld(frames, slot * frameSize, ball, 0, states, at + end);
      if (center >= 0) pointToWorld(this.toCenters, center * frameSize, states, at + end, states, at + end);
      states.copyWithin(at + lastEnd, at + end, at + end + 3);
    }
    this.isStirring = true;
  }

  /**
   * Works out `poses` one step on, or a share of a step on. Only a whole step is remembered, so that frames between two
   * steps show the present pose without changing what follows.
   */
  solve(share: number): void {
    const { frames, states, poses, colliders } = this;
    const { links, centers } = this.layout;
    const scale = scaleOf(frames, 0);
    let isStirring = false;
    this.invertCenters();
    colliders.place(frames);

    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      const p = link.above * frameSize;
      if (link.joint) {
        const at = index * stateSize;
        pointToWorld(frames, p, poses, index * localSize + 4, head, 0);
        const ax = states[at + arm], ay = states[at + arm + 1], az = states[at + arm + 2]; // prettier-ignore
        const restX = ax * frames[p] + ay * frames[p + 3] + az * frames[p + 6];
        const restY = ax * frames[p + 1] + ay * frames[p + 4] + az * frames[p + 7];
        const restZ = ax * frames[p + 2] + ay * frames[p + 5] + az * frames[p + 8];
        head[3] = Math.sqrt(restX * restX + restY * restY + restZ * restZ);

        const kept = share * states[at + inertia];
        for (let axis = 0; axis < 3; axis++) {
          ball[axis] = states[at + end + axis] + kept * (states[at + end + axis] - states[at + lastEnd + axis]);
        }
        if (link.center >= 0) pointToWorld(frames, centers[link.center] * frameSize, ball, 0, ball, 0);
        const pull = share * scale;
        const back = states[at + stiffness] / (head[3] || 1);
        ball[0] += pull * (back * restX + states[at + gravity]);
        ball[1] += pull * (back * restY + states[at + gravity + 1]);
        ball[2] += pull * (back * restZ + states[at + gravity + 2]);
        if (states[at + droop]) {
          // Hair is modelled as it hangs, so only the change of gravity in its anchor's space acts on it.
          const a = link.anchor * frameSize;
          const dx = states[at + down], dy = states[at + down + 1], dz = states[at + down + 2]; // prettier-ignore
          const x = dx * frames[a] + dy * frames[a + 3] + dz * frames[a + 6];
          const y = dx * frames[a + 1] + dy * frames[a + 4] + dz * frames[a + 7];
          const z = dx * frames[a + 2] + dy * frames[a + 5] + dz * frames[a + 8];
          const weight = pull * states[at + droop];
          const k = weight / (Math.sqrt(x * x + y * y + z * z) || 1);
          ball[0] -= k * x;
          ball[1] -= k * y + weight;
          ball[2] -= k * z;
        }
        restoreLength();
        ball[3] = scale * states[at + hitRadius];
        if (link.meets.length) this.collide(link.meets, states[at + passes] | 0);
        this.aim(index, p);

        if (share === 1) {
          if (link.center >= 0) pointToWorld(this.toCenters, link.center * frameSize, ball, 0, ball, 0);
          let squaredMove = 0;
          for (let axis = 0; axis < 3; axis++) {
            squaredMove += (ball[axis] - states[at + end + axis]) ** 2;
            states[at + lastEnd + axis] = states[at + end + axis];
            states[at + end + axis] = ball[axis];
          }
          isStirring ||= squaredMove > 1e-12 * head[3] * head[3];
        }
      }
      composeFrame(frames, link.slot * frameSize, p, poses, index * localSize);
      for (let carried = 0; carried < link.carries.length; carried++) colliders.placeOne(link.carries[carried], frames);
    }
    if (share === 1) this.isStirring = isStirring;
  }

  private invertCenters(): void {
    const { centers } = this.layout;
    for (let index = 0; index < centers.length; index++) {
      invertFrame(this.frames, centers[index] * frameSize, this.toCenters, index * frameSize);
    }
  }

  /** Restoring the length takes the end back in a little, so further passes bring it nearer to the surface. */
  private collide(meets: Int32Array, mostPasses: number): void {
    for (let pass = 0, isHit = true; isHit && pass < mostPasses; pass++) {
      isHit = false;
      for (let index = 0; index < meets.length; index++) {
        if (!this.colliders.pushOut(meets[index], ball)) continue;
        restoreLength();
        isHit = true;
      }
      if (!pass) ball[3] -= allowedDepth * head[3];
    }
  }

  /** Turns a joint from its rest, by the shortest way, until it points at the ball. */
  private aim(index: number, parentFrame: number): void {
    const { states, rests, poses } = this;
    const at = index * localSize;
    invertFrame(this.frames, parentFrame, inverse, 0);
    const dx = ball[0] - head[0], dy = ball[1] - head[1], dz = ball[2] - head[2]; // prettier-ignore
    const bx = dx * inverse[0] + dy * inverse[3] + dz * inverse[6];
    const by = dx * inverse[1] + dy * inverse[4] + dz * inverse[7];
    const bz = dx * inverse[2] + dy * inverse[5] + dz * inverse[8];
    const from = index * stateSize + arm;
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

import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import { frameSize, localSize, readLocal, scaleOf } from "../../src/motion/frames.js";
import { setRotation } from "../../src/motion/rig.js";
import { StepClock } from "../../src/motion/stepClock.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import type { Joint } from "./joints.js";
import { SpringLayout, type Link } from "./springLayout.js";
import { SpringSolver, stepSeconds } from "./springSolver.js";

/** In seconds. Steps are cheap, so the motion stays the same down to four frames a second. */
const longestFrame = 0.25;
/** A model of any size is taken for a person: its springs hang 1.6 m above its root, and are about 0.2 m long. */
const anchorMetres = 1.6;
const chainMetres = 0.2;
/** A swing passes through one still step where it turns round, so rest takes several. */
const stillStepsToSleep = 4;

const rotation = /* @__PURE__ */ new Quaternion();

/** Runs a solver on the scene's nodes: reads their poses, cuts time into steps, and writes the joints. */
export class Simulation {
  readonly solver: SpringSolver;
  readonly tracked: TrackedNodes;
  /** The longest chain's length, in the root's units. */
  readonly reach: number;
  /** The slots that chains hang from. */
  readonly anchors: number[];
  private readonly links: readonly Link[];
  private readonly clock = new StepClock(stepSeconds, longestFrame);
  /** The anchors whose moves swing a chain. The others carry chains with a center, which mind only their turns. */
  private readonly freeAnchors: boolean[];
  /** The length of a metre, in the root's units. */
  private readonly metre: number;
  /** By link: the local transform that its node was last seen with, and its rest in this frame and the last. */
  private readonly seen: Float64Array;
  private readonly rests: Float64Array;
  private readonly lastRests: Float64Array;
  private stillSteps = 0;

  constructor(root: Node, joints: readonly Joint[]) {
    const layout = new SpringLayout(root, joints);
    const links = (this.links = layout.links);
    this.solver = new SpringSolver(layout);
    this.tracked = new TrackedNodes(layout.tracked, root);
    this.anchors = [...new Set(links.map(({ anchor }) => anchor))].filter((slot) => slot < layout.tracked.length);
    this.freeAnchors = this.anchors.map((slot) => links.some(({ anchor, center }) => anchor === slot && center < 0));

    const { current } = this.tracked;
    const heightOf = (slot: number) =>
      Math.hypot(...[9, 10, 11].map((at) => current[slot * frameSize + at] - current[at])) / (scaleOf(current, 0) || 1);
    this.reach = joints.reduce((longest, joint) => Math.max(longest, joint.chainLength), 0);
    this.metre = Math.max(this.reach / chainMetres, ...this.anchors.map((slot) => heightOf(slot) / anchorMetres));

    this.seen = new Float64Array(links.length * localSize);
    links.forEach(({ node }, index) => readLocal(node, this.seen, index * localSize));
    this.rests = this.seen.slice();
    links.forEach(({ joint }, index) => joint && this.rests.set(joint.rest.asArray(), index * localSize));
    this.lastRests = this.rests.slice();
    this.reset();
  }

  /** Whether a node has a new parent, which needs a new simulation. */
  get isOutdated(): boolean {
    const { links } = this;
    for (let index = 0; index < links.length; index++)
      if (links[index].node.parent !== links[index].parent) return true;
    return false;
  }

  wake(): void {
    this.stillSteps = 0;
  }

  reset(): void {
    this.readRests();
    this.solver.poses.set(this.rests);
    this.tracked.read();
    this.clock.reset();
    this.hold();
    this.write();
  }

  /** @param isContinuous false if the nodes have moved unwatched since the last call */
  advance(seconds: number, isContinuous: boolean): void {
    const { clock, solver, tracked } = this;
    const steps = clock.advance(seconds);
    const isAnimated = this.readRests();
    const hasMoved = tracked.read();
    if (isAnimated || hasMoved || !isContinuous) this.wake();
    if (this.stillSteps >= stillStepsToSleep) return;
    if (!isContinuous || (hasMoved && this.hasJumped())) this.hold();

    for (let step = 0; step < steps; step++) {
      this.blend(clock.blendAt(step), isAnimated);
      solver.solve(1);
      this.stillSteps = solver.isStirring || isAnimated || hasMoved ? 0 : this.stillSteps + 1;
    }
    if (clock.fraction || !steps) {
      this.blend(1, isAnimated);
      if (clock.fraction) solver.solve(clock.fraction);
    }
    this.write();
  }

  private hasJumped(): boolean {
    const metre = this.metre * scaleOf(this.tracked.current, 0);
    for (let index = 0; index < this.anchors.length; index++) {
      const size = this.freeAnchors[index] ? metre : Infinity;
      if (this.tracked.hasJumped(this.anchors[index], this.clock.seconds, size)) return true;
    }
    return false;
  }

  /** Brings the chains along to the present pose, in the shape that they have. */
  private hold(): void {
    this.tracked.forgetMove();
    this.blend(1, true);
    this.solver.hold();
    this.wake();
  }

  /** An animation or the application may pose the joints too. The springs then pull toward that pose. */
  private readRests(): boolean {
    const { links, seen, rests } = this;
    let isAnimated = false;
    for (let index = 0; index < links.length; index++) {
      const { node, joint } = links[index];
      const at = index * localSize;
      const x = seen[at], y = seen[at + 1], z = seen[at + 2], w = seen[at + 3]; // prettier-ignore
      if (!readLocal(node, seen, at)) continue;
      if (!isAnimated) this.lastRests.set(rests);
      isAnimated = true;
      const isTurned = x !== seen[at] || y !== seen[at + 1] || z !== seen[at + 2] || w !== seen[at + 3];
      for (let offset = isTurned ? 0 : 4; offset < localSize; offset++) rests[at + offset] = seen[at + offset];
      joint?.rest.set(rests[at], rests[at + 1], rests[at + 2], rests[at + 3]);
    }
    return isAnimated;
  }

  /** Gives the solver the pose between the last frame (0) and this one (1). */
  private blend(blend: number, isAnimated: boolean): void {
    const { solver, rests, lastRests } = this;
    this.tracked.blend(blend, solver.frames);
    if (!isAnimated) return;
    const result = solver.rests;
    for (let index = 0; index < this.links.length; index++) {
      const at = index * localSize;
      let agreement = 0;
      for (let q = at; q < at + 4; q++) agreement += rests[q] * lastRests[q];
      let squaredLength = 0;
      for (let q = at; q < at + localSize; q++) {
        // A quaternion and its negative are one rotation.
        const last = agreement < 0 && q < at + 4 ? -lastRests[q] : lastRests[q];
        result[q] = rests[q] + (1 - blend) * (last - rests[q]);
        if (q < at + 4) squaredLength += result[q] * result[q];
      }
      for (let q = at; q < at + 4; q++) result[q] /= Math.sqrt(squaredLength);
      solver.restChanged(index);
    }
  }

  private write(): void {
    const { links, seen } = this;
    const { poses } = this.solver;
    for (let index = 0; index < links.length; index++) {
      const { node, joint } = links[index];
      if (!joint) continue;
      const at = index * localSize;
      setRotation(node, rotation.set(poses[at], poses[at + 1], poses[at + 2], poses[at + 3]));
      readLocal(node, seen, at);
    }
  }
}

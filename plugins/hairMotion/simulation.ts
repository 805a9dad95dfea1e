import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FullCollider } from "../../src/motion/collider.js";
import { ColliderSet, shapeSize } from "../../src/motion/colliderSet.js";
import { frameSize, invertFrame, pointToWorld, scaleOf } from "../../src/motion/frames.js";
import { StepClock } from "../../src/motion/stepClock.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import { distance } from "../groom/index.js";
import type { Anchors } from "./anchors.js";
import { Contacts } from "./contacts.js";
import type { Hair } from "./guides/readHair.js";
import { Loads } from "./loads.js";
import { MotionTables } from "./motionTables.js";
import type { MotionSettings } from "./parameters.js";
import { pointSize, Solver, stepSeconds } from "./solver.js";

/** Hair sleeps once no tip has been faster than this, in metres a second, for half a second. */
const [restingSpeed, restingSteps] = [0.001, 0.5 / stepSeconds];
/** In metres. Less movement than this is rounding. */
const leastShift = 1e-6;

/** Runs the guides of one mesh on a clock, and writes what the shader needs. */
export class Simulation {
  readonly tables: MotionTables;
  /** The largest distance of any point from its rest, in the mesh's units. */
  readonly reach = new Float64Array(1);
  private readonly tracked: TrackedNodes;
  private readonly clock = new StepClock(stepSeconds);
  private readonly contacts: Contacts;
  private readonly solver: Solver;
  private readonly loads: Loads;
  /** The frames of the tracked nodes in a step. */
  private readonly nodes: Float64Array;
  /** The frames of the anchors as they are drawn, and their inverses. */
  private readonly present: Float64Array;
  private readonly inverses: Float64Array;
  private readonly capsule = new Float64Array(6);
  /** Where the frame of the head's anchor starts. */
  private readonly head: number;
  private metre: number;
  private quietSteps = 0;

  constructor(
    mesh: Mesh,
    readonly hair: Hair,
    private readonly anchors: Anchors,
    private readonly colliders: readonly FullCollider[],
  ) {
    const { count, pointCount, positions } = hair.guides;
    const nodes = [
      ...new Set([mesh, ...anchors.bones, ...colliders.flatMap(({ node, tailNode }) => [node, tailNode])]),
    ];
    this.tracked = new TrackedNodes(nodes, mesh);
    this.nodes = this.tracked.current.slice();
    this.inverses = new Float64Array(anchors.count * frameSize);
    this.present = this.inverses.slice();
    this.head = anchors.ofPoint[0];
    this.metre = hair.metre;
    this.contacts = new Contacts(new ColliderSet(colliders, (node) => nodes.indexOf(node)), count * pointCount);
    this.solver = new Solver(hair.guides, anchors.ofPoint, this.contacts);
    this.loads = new Loads(anchors, hair, this.solver.winds);
    this.tables = new MotionTables(mesh, hair, anchors.mainBoneOf(this.head)?.getIndex());
    this.carry();
    for (let point = 0; point < count * pointCount; point++) {
      pointToWorld(this.loads.frames, anchors.ofPoint[point], positions, 3 * point, this.contacts.segment, 0);
      this.contacts.measure(point);
      const length = point % pointCount && distance(positions, 3 * point, positions, 3 * point - 3);
      this.tables.guides.data[4 * point + 3] = length && 1 / length;
    }
  }

  configure(settings: MotionSettings): void {
    const metre = settings.unitsPerMetre ?? this.hair.metre;
    this.contacts.rescale(metre / this.metre);
    this.metre = metre;
    this.contacts.scale[1] = settings.clearance;
    this.solver.configure(settings, this.hair.down, metre);
    this.quietSteps = 0;
  }

  /**
   * @param wasRunning false if frames have been left out since the last call
   * @returns whether the hair may have moved
   */
  advance(seconds: number, settings: MotionSettings, wasRunning: boolean): boolean {
    const { tracked, clock, contacts, loads, solver, nodes } = this;
    const hasMoved = tracked.read();
    if (hasMoved || settings.wind.lengthSquared()) this.quietSteps = 0;
    if (this.quietSteps >= restingSteps) return false;
    const steps = clock.advance(seconds);
    const headSlot = Math.min(this.anchors.bones.length, 1);
    const hasJumped = hasMoved && (!seconds || tracked.hasJumped(headSlot, clock.seconds, contacts.scale[0]));
    if (!wasRunning || hasJumped) this.carry();
    if (!seconds) return false;
    for (let step = 0; step < steps; step++) {
      tracked.blend(clock.blendAt(step), nodes);
      loads.advance(nodes);
      this.placeColliders();
      loads.compute(settings, contacts.scale);
      solver.step(loads.frames, loads.loads);
      const isQuiet = solver.unrest[0] < (restingSpeed * stepSeconds * contacts.scale[0]) ** 2;
      this.quietSteps = isQuiet ? this.quietSteps + 1 : 0;
    }
    this.write();
    return true;
  }

  reset(): void {
    const { data } = this.tables.guides;
    for (let at = 0; at < data.length; at += 4) data.fill(0, at, at + 3);
    this.tracked.read();
    this.clock.reset();
    this.quietSteps = 0;
    this.carry();
    this.write();
  }

  /** A guide's points in world space, as they are drawn. */
  readGuide(guide: number): Float64Array {
    const { pointCount, positions } = this.hair.guides;
    const frames = this.present.slice();
    this.anchors.place(this.tracked.current, frames);
    const result = new Float64Array(3 * pointCount);
    for (let at = 0, point = guide * pointCount; at < result.length; at += 3, point++) {
      for (let axis = 0; axis < 3; axis++)
        result[at + axis] = positions[3 * point + axis] + this.tables.guides.data[4 * point + axis];
      pointToWorld(frames, this.anchors.ofPoint[point], result, at, result, at);
    }
    return result;
  }

  private placeColliders(): void {
    this.contacts.colliders.place(this.nodes);
    this.contacts.scale[0] = this.metre * scaleOf(this.loads.frames, this.head);
  }

  /** Takes the hair to the present pose in the shape that was last drawn, without speed. */
  private carry(): void {
    const { points } = this.solver;
    const { data } = this.tables.guides;
    const { ofPoint } = this.anchors;
    const { frames } = this.loads;
    this.tracked.forgetMove();
    this.nodes.set(this.tracked.current);
    this.loads.restart(this.nodes);
    this.placeColliders();
    for (let point = 0; point < ofPoint.length; point++) {
      for (let axis = 0, at = point * pointSize, from = ofPoint[point]; axis < 3; axis++, at++, from++) {
        points[at + 3] = points[at + 6] =
          data[4 * point] * frames[from] +
          data[4 * point + 1] * frames[from + 3] +
          data[4 * point + 2] * frames[from + 6];
        points[at + 9] = 0;
      }
    }
  }

  /** Writes the offsets in rest space, carried on from the last step to the present. Older ones would lag into colliders. */
  private write(): void {
    const { inverses, tables, present, contacts } = this;
    const { points } = this.solver;
    const { data } = tables.guides;
    const { ofPoint } = this.anchors;
    const { fraction } = this.clock;
    const { segment, nearest } = contacts;
    this.anchors.place(this.tracked.current, present);
    contacts.colliders.place(this.tracked.current);
    for (let at = 0; at < inverses.length; at += frameSize) invertFrame(present, at, inverses, at);
    let reach = 0, px = 0, py = 0, pz = 0; // prettier-ignore
    for (let point = 0, at = 0; point < ofPoint.length; point++, at += pointSize) {
      const frame = ofPoint[point];
      const ux = points[at + 3] + fraction * (points[at + 3] - points[at + 6]);
      const uy = points[at + 4] + fraction * (points[at + 4] - points[at + 7]);
      const uz = points[at + 5] + fraction * (points[at + 5] - points[at + 8]);
      let x = points[at] + ux * inverses[frame] + uy * inverses[frame + 3] + uz * inverses[frame + 6];
      let y = points[at + 1] + ux * inverses[frame + 1] + uy * inverses[frame + 4] + uz * inverses[frame + 7];
      let z = points[at + 2] + ux * inverses[frame + 2] + uy * inverses[frame + 5] + uz * inverses[frame + 8];
      const inverseLength = data[4 * point + 3];
      if (inverseLength && frame === ofPoint[point - 1]) {
        // Carrying on in a straight line stretches a segment that turns. One step of Newton's method restores it.
        const ex = x - px, ey = y - py, ez = z - pz; // prettier-ignore
        const excess = 2 / (1 + (ex * ex + ey * ey + ez * ez) * inverseLength * inverseLength) - 1;
        x += excess * ex;
        y += excess * ey;
        z += excess * ez;
      }
      if (fraction && nearest[point] >= 0) {
        segment[0] = x;
        segment[1] = y;
        segment[2] = z;
        pointToWorld(present, frame, segment, 0, segment, 0);
        if (contacts.touchUp(point)) {
          pointToWorld(inverses, frame, segment, 0, segment, 0);
          x = segment[0];
          y = segment[1];
          z = segment[2];
        }
      }
      const dx = (data[4 * point] = (px = x) - points[at]);
      const dy = (data[4 * point + 1] = (py = y) - points[at + 1]);
      const dz = (data[4 * point + 2] = (pz = z) - points[at + 2]);
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > reach) reach = squared;
    }
    this.reach[0] = Math.sqrt(reach);
    tables.isMoved = this.reach[0] > leastShift * this.metre;
    this.writeCapsules();
    tables.upload();
  }

  /** The first two colliders in the head's rest space, with the clearance. */
  private writeCapsules(): void {
    const { capsule, inverses, head } = this;
    const { shapes } = this.contacts.colliders;
    const { capsules } = this.tables;
    const scale = scaleOf(inverses, head);
    for (let index = 0; index < Math.min(this.colliders.length, 2); index++) {
      if (this.colliders[index].shape === "plane" || this.colliders[index].inside) continue;
      const at = index * shapeSize;
      for (let axis = 0; axis < 3; axis++) capsule[3 + axis] = shapes[at + axis] + shapes[at + 4 + axis];
      pointToWorld(inverses, head, shapes, at, capsule, 0);
      pointToWorld(inverses, head, capsule, 3, capsule, 3);
      const x = capsule[0], y = capsule[1], z = capsule[2]; // prettier-ignore
      capsules.setRowFromFloats(2 * index, x, y, z, scale * shapes[at + 3] + this.metre * this.contacts.scale[1]);
      capsules.setRowFromFloats(2 * index + 1, capsule[3] - x, capsule[4] - y, capsule[5] - z, scale * shapes[at + 7]);
    }
  }
}

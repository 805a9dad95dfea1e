// One step of the guides. Each point is kept as its offset from where the bones alone would put it, so hair that nothing
// disturbs stays exactly as groomed.
//
// A groom hangs already, so only the change of gravity since the rest pose acts on it. The tension that its weight causes
// is kept as a spring on each segment, which gives a chain its true period; stiffness adds to that tension. The springs
// are solved implicitly, so any stiffness is stable. Lengths are then restored from the root outward (Müller, Kim and
// Chentanez 2012, "Fast Simulation of Inextensible Hair and Fur").
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { seededRandom } from "../../src/random.js";
import { distance, type Strands } from "../groom/index.js";
import type { Contacts } from "./contacts.js";
import type { MotionSettings } from "./parameters.js";

/** Longer steps damp a swing by themselves, and let fast hair pass through colliders. */
export const stepSeconds = 1 / 120;

/**
 * A point is: its rest position (0 to 2), its offset in world space (3 to 5), that offset a step ago (6 to 8), its speed
 * in units a step (9 to 11), how much it follows the point before (12), and one over its pivot (13).
 */
export const pointSize = 14;

const standardGravity = 9.81;
/** Of a segment that does not hang, this share of its length counts toward `stiffLength`. */
const heldShare = 0.25;
/** The same for one that lies on the head. Hair that slid there would bare the scalp. */
const scalpShare = 0.06;
/** Guides differ in stiffness by up to this fraction, so that locks part a little instead of swinging as one. */
const variety = 0.25;

export class Solver {
  readonly points: Float64Array;
  /** For each guide, the push of the wind in this step. */
  readonly winds: Float64Array;
  /** The largest squared move of a tip in the last step. An array, since V8 would allocate a returned fraction. */
  readonly unrest = new Float64Array(1);
  /** The share of its speed that a point keeps over a step: in the air, and further on a collider. */
  private readonly kept = new Float64Array(2);
  private readonly sweep: Float64Array;

  /** @param anchorOf for each point, where the frame that carries it starts */
  constructor(
    private readonly guides: Strands,
    private readonly anchorOf: Int32Array,
    private readonly contacts: Contacts,
  ) {
    const { count, pointCount, positions } = guides;
    this.points = new Float64Array(count * pointCount * pointSize);
    for (let point = 0; point < count * pointCount; point++)
      this.points.set(positions.subarray(3 * point, 3 * point + 3), point * pointSize);
    this.winds = new Float64Array(3 * count);
    this.sweep = new Float64Array(3 * pointCount);
  }

  /** Factorises each guide's tridiagonal system (the Thomas algorithm). @param metre in the guides' units */
  configure(settings: MotionSettings, down: Vector3, metre: number): void {
    const { count, pointCount, positions } = this.guides;
    const { rootStiffness, tipStiffness, stiffLength, gravity } = settings;
    this.kept[0] = Math.exp(-(settings.damping + settings.drag) * stepSeconds);
    this.kept[1] = Math.exp(-settings.friction * stepSeconds);
    const random = seededRandom(0);
    const springs = new Float64Array(pointCount + 1);
    for (let first = 0; first < count * pointCount; first += pointCount) {
      const factor = 1 + variety * (2 * random() - 1);
      for (let point = 1, hung = 0; point < pointCount; point++) {
        const at = 3 * (first + point);
        // A thousandth of a millimetre stands in for a segment of no length.
        const length = Math.max(distance(positions, at, positions, at - 3) / metre, 1e-6);
        const fall = (axis: number) => (positions[at + axis] - positions[at - 3 + axis]) / (metre * length);
        const hanging = Math.max(fall(0) * down.x + fall(1) * down.y + fall(2) * down.z, 0);
        const share = this.contacts.liesOnHead(first + point) ? scalpShare : heldShare + (1 - heldShare) * hanging ** 4;
        const counted = length * share;
        const rootShare = Math.exp(-(hung + counted / 2) / stiffLength);
        const stiffness = factor * (tipStiffness + (rootStiffness - tipStiffness) * rootShare);
        const tension = (pointCount - point) * (gravity.length() + standardGravity * stiffness);
        springs[point] = (stepSeconds ** 2 * tension) / length;
        hung += counted;
      }
      for (let point = pointCount - 1, follows = 0; point > 0; point--) {
        const at = (first + point) * pointSize;
        this.points[at + 13] = 1 / (1 + springs[point] + springs[point + 1] * (1 - follows));
        this.points[at + 12] = follows = springs[point] * this.points[at + 13];
      }
    }
  }

  /**
   * @param frames of the anchors
   * @param loads for each anchor, a frame that turns a rest position into the change of its speed in this step
   */
  step(frames: Float64Array, loads: Float64Array): void {
    this.unrest[0] = 0;
    this.contacts.nearest.fill(-1);
    for (let guide = 0; guide < this.guides.count; guide++) {
      this.sweepToRoot(guide, loads);
      this.sweepToTip(guide, frames);
    }
  }

  private sweepToRoot(guide: number, loads: Float64Array): void {
    const { points, anchorOf, sweep, winds } = this;
    const { pointCount } = this.guides;
    const first = guide * pointCount;
    const kept = this.kept[0];
    const windX = winds[3 * guide], windY = winds[3 * guide + 1], windZ = winds[3 * guide + 2]; // prettier-ignore
    let x = 0, y = 0, z = 0, follows = 0; // prettier-ignore
    for (let point = pointCount - 1; point > 0; point--) {
      const at = (first + point) * pointSize;
      const load = anchorOf[first + point];
      const rx = points[at], ry = points[at + 1], rz = points[at + 2]; // prettier-ignore
      const fx = rx * loads[load] + ry * loads[load + 3] + rz * loads[load + 6] + loads[load + 9] + windX;
      const fy = rx * loads[load + 1] + ry * loads[load + 4] + rz * loads[load + 7] + loads[load + 10] + windY;
      const fz = rx * loads[load + 2] + ry * loads[load + 5] + rz * loads[load + 8] + loads[load + 11] + windZ;
      x = points[at + 3] + kept * points[at + 9] + fx + follows * x;
      y = points[at + 4] + kept * points[at + 10] + fy + follows * y;
      z = points[at + 5] + kept * points[at + 11] + fz + follows * z;
      follows = points[at + 12];
      sweep[3 * point] = x * points[at + 13];
      sweep[3 * point + 1] = y * points[at + 13];
      sweep[3 * point + 2] = z * points[at + 13];
    }
  }

  private sweepToTip(guide: number, frames: Float64Array): void {
    const { points, anchorOf, sweep, contacts } = this;
    const { segment, nextTest } = contacts;
    const { pointCount } = this.guides;
    const first = guide * pointCount;
    // Of the point before: its posed rest position, its offset by the springs alone, and its final offset.
    let px = 0, py = 0, pz = 0, sx = 0, sy = 0, sz = 0, ux = 0, uy = 0, uz = 0; // prettier-ignore
    contacts.beginGuide();
    for (let point = 0; point < pointCount; point++) {
      const at = (first + point) * pointSize;
      const frame = anchorOf[first + point];
      const rx = points[at], ry = points[at + 1], rz = points[at + 2]; // prettier-ignore
      const x = rx * frames[frame] + ry * frames[frame + 3] + rz * frames[frame + 6] + frames[frame + 9];
      const y = rx * frames[frame + 1] + ry * frames[frame + 4] + rz * frames[frame + 7] + frames[frame + 10];
      const z = rx * frames[frame + 2] + ry * frames[frame + 5] + rz * frames[frame + 8] + frames[frame + 11];
      if (point) {
        sx = sweep[3 * point] + points[at + 12] * sx;
        sy = sweep[3 * point + 1] + points[at + 12] * sy;
        sz = sweep[3 * point + 2] + points[at + 12] * sz;
        const ex = x - px, ey = y - py, ez = z - pz; // prettier-ignore
        const dx = ex + sx - ux, dy = ey + sy - uy, dz = ez + sz - uz; // prettier-ignore
        const length = Math.sqrt(ex * ex + ey * ey + ez * ez);
        const excess = length / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1) - 1;
        const cx = excess * dx, cy = excess * dy, cz = excess * dz; // prettier-ignore
        // The point before takes the reaction to this pull, in its speed only.
        points[at - pointSize + 9] -= cx;
        points[at - pointSize + 10] -= cy;
        points[at - pointSize + 11] -= cz;
        let nx = sx + cx, ny = sy + cy, nz = sz + cz, kept = 1; // prettier-ignore
        if ((nextTest[0] += length) >= nextTest[1]) {
          segment[0] = x + nx;
          segment[1] = y + ny;
          segment[2] = z + nz;
          segment[4] = px + ux;
          segment[5] = py + uy;
          segment[6] = pz + uz;
          segment[7] = length;
          if (contacts.resolve(first + point)) {
            nx = segment[0] - x;
            ny = segment[1] - y;
            nz = segment[2] - z;
            kept = this.kept[1];
          }
        }
        points[at + 9] = kept * (nx - (points[at + 6] = points[at + 3]));
        points[at + 10] = kept * (ny - (points[at + 7] = points[at + 4]));
        points[at + 11] = kept * (nz - (points[at + 8] = points[at + 5]));
        points[at + 3] = ux = nx;
        points[at + 4] = uy = ny;
        points[at + 5] = uz = nz;
      }
      px = x;
      py = y;
      pz = z;
    }
    const tip = (first + pointCount - 1) * pointSize;
    const move = points[tip + 9] ** 2 + points[tip + 10] ** 2 + points[tip + 11] ** 2;
    if (move > this.unrest[0]) this.unrest[0] = move;
  }
}

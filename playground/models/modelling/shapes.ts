import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Spline, Tau } from "./curves.js";
import { Grid, type Resolution } from "./grid.js";
import type { Surface } from "./surface.js";

/** A horizontal cross-section, centred on x = 0 and reaching from z = `front` to z = `back`. */
export type Ring = readonly [y: number, halfWidth: number, front: number, back: number];

/** A circular {@link Ring} about the y axis. */
export function Round(y: number, radius: number): Ring {
  return [y, radius, -radius, radius];
}

/** Options of {@link Loft}. */
export interface LoftOptions {
  /** The superellipse exponent of the cross-section: 2 is an ellipse, 4 a rounded box. */
  squareness?: number;
  /** Moves a point in place before normals are found: pleats, a nose. */
  sculpt?: (point: Vector3, u: number, v: number) => void;
}

/** The control rings of a {@link Loft} as a curve, closed by a point in the middle of each end. */
export function LoftProfile(rings: readonly Ring[]): (v: number) => Ring {
  const pole = ([y, , front, back]: Ring): Ring => [y, 0, (front + back) / 2, (front + back) / 2];
  return Spline([pole(rings[0]), ...rings, pole(rings[rings.length - 1])]);
}

/** A closed solid through stacked rings. u runs round it from the back, so that 0.5 faces -z. */
export function Loft(resolution: Resolution, rings: readonly Ring[], options: LoftOptions = {}): Surface {
  const { squareness = 2, sculpt } = options;
  const profile = LoftProfile(rings);
  return Grid(resolution, (u, v) => {
    const [y, halfWidth, front, back] = profile(v);
    const sin = Math.sin(u * Tau);
    const cos = Math.cos(u * Tau);
    const reach = (Math.abs(sin) ** squareness + Math.abs(cos) ** squareness) ** (-1 / squareness);
    const point = new Vector3(-halfWidth * sin * reach, y, (front + back + (back - front) * cos * reach) / 2);
    sculpt?.(point, u, v);
    return point;
  });
}

/** A control point of a {@link Sweep}, with the radius of the tube there. */
export type Knot = readonly [x: number, y: number, z: number, radius: number];

/** Options of {@link Sweep}. */
export interface SweepOptions {
  /** The direction in which the tube is flattened. The path must never run along it. */
  facing?: Vector3;
  /** Thickness over width. */
  flatness?: number;
}

/** A closed tube along a path, v running from its first knot to its last. A radius of 0 makes a sharp tip. */
export function Sweep([columns, rows]: Resolution, knots: readonly Knot[], options: SweepOptions = {}): Surface {
  const { facing = Vector3.Forward(), flatness = 1 } = options;
  const path = Spline(knots);
  const centreAt = (t: number) => Vector3.FromArray(path(t));
  return Grid([columns, rows + 2], (u, v) => {
    // The first and last rows are the poles of the caps.
    const row = Math.round(v * (rows + 2)) - 1;
    const t = Math.min(1, Math.max(0, row / rows));
    const radius = path(t)[3];
    const tangent = centreAt(t + 1e-3)
      .subtract(centreAt(t - 1e-3))
      .normalize();
    if (row < 0 || row > rows) return centreAt(t).add(tangent.scale(Math.sign(row) * radius * flatness * 0.4));
    const side = tangent.cross(facing).normalize();
    return centreAt(t)
      .add(side.scale(radius * Math.cos(u * Tau)))
      .add(side.cross(tangent).scale(radius * flatness * Math.sin(u * Tau)));
  });
}

/** A closed loop of tube round a path that lies roughly across `axis`. u runs along the path. */
export function Hoop(
  resolution: Resolution,
  centreAt: (angle: number) => Vector3,
  axis: Vector3,
  [radial, axial]: readonly [radial: number, axial: number],
): Surface {
  return Grid(resolution, (u, v) => {
    const centre = centreAt(u * Tau);
    const outwards = centreAt(u * Tau + 1e-3)
      .subtract(centre)
      .cross(axis)
      .normalize();
    return centre.add(outwards.scale(radial * Math.cos(v * Tau))).add(axis.scale(axial * Math.sin(v * Tau)));
  });
}

/**
 * Gives a patch two sides and a closed edge, as an inverted-hull outline needs. `pointAt` takes a position across
 * the patch and a side, both from -1 to 1 and tracing a circle, and v. One side has u below 0.5, the other above.
 */
export function Shell(resolution: Resolution, pointAt: (across: number, side: number, v: number) => Vector3): Surface {
  return Grid(resolution, (u, v) => pointAt(-Math.cos(u * Tau), v > 0 && v < 1 ? Math.sin(u * Tau) : 0, v));
}

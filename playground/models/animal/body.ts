import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Bump, Ease, Mix, Tau } from "../modelling/curves.js";
import { Grid, type Resolution } from "../modelling/grid.js";
import { LinearColor } from "../modelling/painting.js";
import { Placement, type Triple } from "../modelling/rig.js";
import { Loft, Sweep } from "../modelling/shapes.js";
import { ChainWeights } from "../modelling/skinWeights.js";
import { Surface, type Vertex } from "../modelling/surface.js";

const Rust = LinearColor("#d9661f");
const Gold = LinearColor("#f0a65a");
const Cream = LinearColor("#fff3e2");
const Cocoa = LinearColor("#3d2119");

const Eye = new Vector3(0.115, 0.775, -0.292);
const Nose = new Vector3(0, 0.715, -0.405);

function Blob(resolution: Resolution, [x, y, z]: Triple, sculpt?: (point: Vector3) => void): Surface {
  return Grid(resolution, (u, v) => {
    const ring = Math.sin(v * Math.PI);
    const point = new Vector3(x * ring * Math.sin(u * Tau), -y * Math.cos(v * Math.PI), z * ring * Math.cos(u * Tau));
    sculpt?.(point);
    return point;
  });
}

/** Paints `ground`, then each colour over it by its amount. */
const Paint = (ground: Color3, ...coats: (readonly [Color3, number])[]): Partial<Vertex> => ({
  color: coats.reduce((under, [color, amount]) => Color3.Lerp(under, color, amount), ground),
});

/** 1 inside an ellipse of the front view, mirrored in x = 0, with a soft edge. */
const Patch = ({ x, y }: Vector3, [centreX, centreY, radiusX, radiusY]: readonly number[]) =>
  Ease(1.2, 0.8, Math.hypot((Math.abs(x) - centreX) / radiusX, (y - centreY) / radiusY));

function BuildHead(): Surface {
  return Blob([72, 48], [0.26, 0.205, 0.22], (point) => {
    point.x *= 1 + 0.16 * Bump(-0.06, 0.16, point.y);
    point.z -= 0.105 * Ease(0.135, 0, Math.hypot(0.85 * point.x, point.y + 0.062)) * Ease(0, -0.1, point.z);
  })
    .move(0, 0.76, -0.09)
    .map(({ position }) => {
      const front = Ease(-0.05, -0.16, position.z);
      return Paint(
        Rust,
        [Gold, 0.6 * front * Patch(position, [0, 0.85, 0.09, 0.12])],
        [Cream, front * Patch(position, [0, 0.675, 0.1, 0.075])],
        [Cream, front * Patch(position, [0.235, 0.69, 0.075, 0.085])],
        [Cream, front * Patch(position, [0.1, 0.862, 0.036, 0.026])],
        [Cocoa, 0.8 * front * Patch(position, [0.118, 0.768, 0.048, 0.05])],
      );
    })
    .skin("head");
}

function BuildEar(): Surface {
  return Blob([24, 16], [0.095, 0.125, 0.035], (point) => {
    point.z -= 4.5 * point.x ** 2;
    point.x *= 1 - 2.6 * Math.max(point.y, 0);
  })
    .map(({ position, normal }) =>
      Paint(Cream, [Cocoa, Ease(0, 0.6, normal.z)], [Cocoa, 0.85 * Patch(position, [0, -0.015, 0.04, 0.07])]),
    )
    .transform(Placement([0.205, 0.955, -0.07], [0, -15, -30]))
    .skin("ear.L");
}

/** The dark chest. The forelegs take it on where they meet the torso, which hides the joint. */
const Chest = ({ x, y, z }: Vector3) => Ease(-0.03, -0.14, z) * Ease(0.62, 0.48, y) * Ease(0.2, 0.09, Math.abs(x));

const Underside = (position: Vector3) =>
  Math.max(Chest(position), Ease(0.5, 0.32, position.y) * Ease(0, -0.12, position.z));

function BuildTorso(): Surface {
  const rings = [
    [0.01, 0.2, -0.12, 0.24],
    [0.15, 0.27, -0.19, 0.3],
    [0.38, 0.2, -0.21, 0.19],
    [0.58, 0.16, -0.2, 0.1],
    [0.68, 0.1, -0.16, 0.03],
  ] as const;
  return Loft([40, 28], rings)
    .map(({ position }) => Paint(Rust, [Cocoa, Underside(position)]))
    .skin(({ y }) => ChainWeights(y, "hips", ["chest", 0.2, 0.5]));
}

function BuildLegs(): Surface {
  const dark = ({ position }: Vertex) => Paint(Rust, [Cocoa, Math.max(Chest(position), Ease(0.5, 0.32, position.y))]);
  const foreleg = Sweep(
    [20, 14],
    [
      [0.11, 0.5, -0.08, 0.06],
      [0.14, 0.38, -0.16, 0.075],
      [0.11, 0.17, -0.22, 0.055],
      [0.105, 0.04, -0.23, 0.055],
    ],
  );
  const paw = Blob([20, 12], [0.062, 0.045, 0.085]);
  const haunch = Blob([28, 18], [0.11, 0.15, 0.17])
    .move(0.2, 0.16, 0.04)
    .map(({ position }) => Paint(Rust, [Cocoa, Ease(0.17, 0.04, position.y)]));
  const paws = [paw.move(0.105, 0.045, -0.26), paw.transform(Placement([0.27, 0.045, -0.12], [0, -25, 0]))];
  return Surface.Join([Surface.Join([foreleg, ...paws]).map(dark), haunch]).skin(({ y }) =>
    ChainWeights(y, "hips", ["chest", 0.3, 0.55]),
  );
}

function BuildTail(): Surface {
  const knots = [
    [0, 0.12, 0.2, 0.05],
    [-0.14, 0.1, 0.4, 0.09],
    [-0.42, 0.13, 0.36, 0.115],
    [-0.58, 0.34, 0.24, 0.12],
    [-0.57, 0.58, 0.2, 0.1],
    [-0.5, 0.7, 0.19, 0.03],
  ] as const;
  return Sweep([28, 72], knots, { facing: new Vector3(0.3, -0.4, 1) }).map(({ v }) => ({
    ...Paint(Rust, [Gold, Ease(-0.3, 0.5, Math.sin(v * Tau * 6.5))], [Cocoa, Ease(0.82, 0.92, v)]),
    weights: ChainWeights(v, "hips", ["tail", 0.1, 0.4], ["tailTip", 0.45, 0.8]),
  }));
}

/** All that has fur. */
export const BuildCoat = (): Surface =>
  Surface.Join([BuildHead(), BuildTorso(), BuildTail(), Surface.Join([BuildEar(), BuildLegs()]).paired()]);

/** The fur's length at a point, from 0 to 1: short on the face and paws, so that the eyes stay clear. */
export function FurLength(position: Vector3): number {
  const mirrored = new Vector3(Math.abs(position.x), position.y, position.z);
  const face = Math.min(Vector3.Distance(mirrored, Eye) + 0.02, Vector3.Distance(position, Nose));
  const body = Mix(0.75, 1, Ease(-0.25, -0.4, position.x) * Ease(0.05, 0.12, position.z));
  return body * Mix(0.14, 1, Ease(0.06, 0.25, face)) * Mix(0.4, 1, Ease(0.03, 0.25, position.y));
}

/** The eyes, with their catchlights, and the nose. */
export function BuildFeatures(): Surface {
  const black = () => Paint(LinearColor("#140b09"));
  const eye = Blob([20, 14], [0.036, 0.04, 0.028]).map(black).move(Eye.x, Eye.y, Eye.z).paired();
  const glints = [-1, 1].map((side) =>
    Blob([10, 6], [0.009, 0.009, 0.004])
      .map(() => Paint(Color3.White()))
      .move(side * Eye.x + 0.011, Eye.y + 0.015, Eye.z - 0.024),
  );
  const nose = Blob([20, 14], [0.036, 0.025, 0.026], (point) => (point.x *= 1 + 14 * point.y));
  return Surface.Join([eye, ...glints, nose.map(black).move(Nose.x, Nose.y, Nose.z)]).skin("head");
}

import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Mix, Profile, Radians } from "../modelling/curves.js";
import { Grid } from "../modelling/grid.js";
import { FillBand, FillEllipse, PaintTexture, WithStops, type Brush } from "../modelling/painting.js";
import { Shell, Sweep, type Knot } from "../modelling/shapes.js";
import { ChainWeights } from "../modelling/skinWeights.js";
import { Surface } from "../modelling/surface.js";
import { HeadCentre } from "./head.js";
import { Palette } from "./palette.js";

/**
 * A clump that lies on the scalp. Angles are in degrees: azimuth from the nose towards +x, and descent from the crown.
 * `sweep` turns the tip sideways, `lift` stacks the layers, and `flick` curls the tip out or, if negative, in.
 */
type Clump = readonly [azimuth: number, halfWidth: number, length: number, sweep: number, lift: number, flick: number];

const ScalpRadius = 0.172;

const Fringe: readonly Clump[] = [
  [4, 14, 103, -9, 0.014, -0.018],
  [-15, 13, 92, -14, 0.007, -0.01],
  [20, 13, 92, 12, 0.009, -0.012],
  [-33, 12, 100, -16, 0.01, -0.008],
  [38, 11, 102, 13, 0.004, -0.004],
  [11, 7, 90, 2, 0.001, -0.004],
  [-7, 7, 87, -8, 0.001, -0.004],
];

const Sidelocks: readonly Clump[] = [
  [64, 13, 160, -12, 0.013, -0.012],
  [77, 10, 112, -2, 0.008, 0.014],
];

const Back: readonly Clump[] = [
  [92, 12, 108, 4, 0.006, 0.004],
  [107, 16, 150, -12, 0, 0],
  [128, 15, 153, -8, 0.009, -0.008],
  [148, 14, 156, -4, 0, -0.008],
  [168, 13, 158, 0, 0.004, -0.012],
  [157, 13, 124, -8, 0.014, 0.006],
];

// prettier-ignore
const Tail: readonly (readonly Knot[])[] = [
  [[0.12, 1.18, 0.06, 0.02], [0.19, 1.245, 0.08, 0.028], [0.28, 1.2, 0.105, 0.054], [0.295, 1.04, 0.13, 0.066],
   [0.245, 0.9, 0.14, 0.05], [0.25, 0.79, 0.14, 0.03], [0.32, 0.725, 0.13, 0]],
  [[0.12, 1.18, 0.06, 0.014], [0.2, 1.275, 0.08, 0.02], [0.32, 1.235, 0.095, 0.036], [0.35, 1.08, 0.11, 0.038],
   [0.325, 0.96, 0.11, 0.028], [0.385, 0.885, 0.11, 0]],
  [[0.12, 1.18, 0.055, 0.014], [0.195, 1.255, 0.06, 0.02], [0.28, 1.205, 0.06, 0.034], [0.3, 1.06, 0.075, 0.04],
   [0.285, 0.94, 0.085, 0.03], [0.225, 0.85, 0.085, 0]],
  [[0.12, 1.18, 0.065, 0.014], [0.19, 1.255, 0.095, 0.02], [0.275, 1.21, 0.14, 0.036], [0.275, 1.05, 0.18, 0.046],
   [0.275, 0.91, 0.18, 0.034], [0.335, 0.815, 0.19, 0]],
];

// prettier-ignore
const Cowlick: readonly Knot[] = [
  [0, 1.255, -0.03, 0.006], [0.008, 1.305, -0.04, 0.009], [-0.02, 1.335, -0.055, 0.014], [-0.06, 1.325, -0.07, 0.009],
  [-0.072, 1.295, -0.078, 0],
];

/** A dome over the skull. Below its equator hair hangs, drawing in more slowly than the head does. */
function OnScalp(azimuth: number, descent: number, lift: number): Vector3 {
  const dome = Radians(Math.min(descent, 90));
  const hang = Radians(descent) - dome;
  const radius = ScalpRadius + lift;
  const reach = radius * Math.sin(dome) * (1 - 0.13 * hang * hang);
  const height = radius * Math.cos(dome) - ScalpRadius * hang;
  return new Vector3(reach * Math.sin(Radians(azimuth)), height, -reach * Math.cos(Radians(azimuth))).addInPlace(
    HeadCentre,
  );
}

function BuildClump([azimuth, halfWidth, length, sweep, lift, flick]: Clump): Surface {
  return Shell([8, 16], (across, side, row) => {
    // Rows crowd towards the tip, where the outline curves most.
    const v = Mix(row, Math.sin((row * Math.PI) / 2), 0.4);
    const taper = 1 - v ** 5;
    const rise = Math.sin((Math.min(1, (v * length) / 45) * Math.PI) / 2);
    return OnScalp(
      azimuth + sweep * v ** 3 + across * halfWidth * taper,
      v * length,
      (lift + side * 0.009 * taper) * rise + flick * v ** 6,
    );
  });
}

/** Fills the gaps between clumps. It ends at the hairline, and closes inside the head. */
function BuildCap(): Surface {
  const hairline = Profile([62, 62, 66, 115, 128, 132, 132]);
  return Grid([24, 12], (u, v) => {
    const azimuth = Mix(-180, 180, u);
    return v === 1 ? HeadCentre.clone() : OnScalp(azimuth, v * 1.09 * hairline(Math.abs(azimuth) / 180), -0.003);
  }).map(({ v }) => ({ u: 0, v: v * 0.6 }));
}

/** All the hair. v runs from root to tip. */
export function BuildHair(): Surface {
  const sidelocks = Surface.Join(Sidelocks.map(BuildClump)).skin(({ y }) =>
    ChainWeights(y, "head", ["sidelock.L", 1.1, 0.95]),
  );
  const tail = Surface.Join(Tail.map((knots) => Sweep([8, 30], knots, { flatness: 0.8 }))).skin(({ x, y }) =>
    // The tail leaves the head sideways before it falls, so its joints are spaced along a diagonal.
    ChainWeights(x - y, "head", ["tail1.L", -1.05, -0.95], ["tail2.L", -0.9, -0.72], ["tail3.L", -0.72, -0.54]),
  );
  return Surface.Join([
    Surface.Join([BuildCap(), ...Fringe.map(BuildClump), Surface.Join(Back.map(BuildClump)).paired()]).skin("head"),
    Surface.Join([sidelocks, tail]).paired(),
    Sweep([6, 18], Cowlick, { flatness: 0.6 }).skin("cowlick"),
  ]);
}

/** A gradient from root to tip. Both faces of a clump darken towards their edges, which tells the layers apart. */
export function PaintHair(scene: Scene): Texture {
  const paint = (brush: Brush) => {
    FillBand(brush, WithStops(brush.createLinearGradient(0, 0, 0, 1), Palette.hair), 0, 1);
    for (const edge of [0, 0.5, 1]) FillEllipse(brush, `${Palette.hairLine}48`, [edge, 0.68], [0.085, 0.5]);
    for (const face of [0, 0.5]) {
      FillEllipse(brush, `${Palette.hairLine}70`, [face + 0.2, 0.72], [0.005, 0.2]);
      FillEllipse(brush, `${Palette.hairLine}50`, [face + 0.3, 0.4], [0.004, 0.17]);
    }
  };
  return PaintTexture("hair", [256, 256], paint, scene);
}

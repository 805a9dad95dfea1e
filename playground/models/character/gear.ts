import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PaintedPart } from "../modelling/atlas.js";
import { Ease, Tau } from "../modelling/curves.js";
import { FillBand, FillEllipse, type Brush } from "../modelling/painting.js";
import { Placement, type Rig } from "../modelling/rig.js";
import { Hoop, Loft, Round, type Ring } from "../modelling/shapes.js";
import { Surface } from "../modelling/surface.js";
import { OnArms, OnLegs } from "./limbs.js";
import { Palette } from "./palette.js";
import { TrunkWeights } from "./tunic.js";

const BeltHeight = 0.668;
const DaggerPlacement = Placement([-0.112, 0.642, -0.078], [6, 35, -42]);
const PouchPlacement = Placement([0.092, 0.648, -0.07], [30, -42, 14]);

function Boots(rig: Rig): PaintedPart[] {
  const boot = Loft(
    [20, 24],
    [
      [0, 0.042, -0.102, 0.046],
      [0.002, 0.046, -0.108, 0.05],
      [0.018, 0.046, -0.108, 0.05],
      [0.02, 0.042, -0.102, 0.045],
      [0.046, 0.045, -0.106, 0.047],
      [0.068, 0.037, -0.064, 0.042],
      [0.1, 0.029, -0.033, 0.032],
      [0.16, 0.037, -0.037, 0.042],
      [0.24, 0.046, -0.044, 0.05],
    ],
    { squareness: 2.3 },
  );
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.leatherDark, -0.01, 0.02);
    FillBand(brush, Palette.leatherDark, 0.098, 0.116);
    FillEllipse(brush, Palette.gold, [0.68, 0.107], [0.028, 0.0065]);
  };
  const notch = (point: Vector3, u: number) => {
    point.y -= 0.014 * Math.cos(u * Tau * 2 + Math.PI) * Ease(0.25, 0.2, point.y);
  };
  const cuff = Loft(
    [16, 10],
    [
      [0.258, 0.044, -0.043, 0.047],
      [0.262, 0.052, -0.051, 0.055],
      [0.235, 0.056, -0.055, 0.059],
      [0.2, 0.06, -0.059, 0.063],
      [0.203, 0.05, -0.05, 0.054],
    ],
    { sculpt: notch },
  );
  const place = (surface: Surface) => OnLegs(surface, rig);
  return [
    { surface: boot, color: Palette.leather, paint, place },
    { surface: cuff, color: Palette.leatherLight, place },
  ];
}

function Gloves(rig: Rig): PaintedPart {
  const surface = Loft(
    [14, 18],
    [
      Round(-0.19, 0.028),
      Round(-0.182, 0.039),
      Round(-0.198, 0.036),
      Round(-0.23, 0.025),
      [-0.255, 0.017, -0.02, 0.02],
      [-0.275, 0.019, -0.034, 0.029],
      [-0.303, 0.016, -0.036, 0.036],
      [-0.307, 0.014, -0.035, 0.035],
    ],
    { squareness: 2.3 },
  );
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.leatherLight, -0.205, -0.17);
    FillBand(brush, Palette.leatherDark, -0.256, -0.244);
  };
  return { surface, color: Palette.leather, paint, place: (glove) => OnArms(glove, rig) };
}

function Belt(): PaintedPart {
  const ring = (height: number, grow: number): Ring => [BeltHeight + height, 0.08 + grow, -0.066 - grow, 0.062 + grow];
  const surface = Loft([24, 8], [ring(0.018, -0.002), ring(0.017, 0.003), ring(-0.017, 0.011), ring(-0.018, 0.005)]);
  return { surface: surface.skin(TrunkWeights), color: Palette.leatherDark };
}

function Pouch(): PaintedPart {
  const surface = Loft(
    [16, 12],
    [
      [0.004, 0.028, -0.012, 0.012],
      [-0.004, 0.034, -0.02, 0.014],
      [-0.045, 0.039, -0.026, 0.014],
      [-0.066, 0.032, -0.018, 0.012],
    ],
    { squareness: 3 },
  );
  const paint = (brush: Brush) => {
    FillEllipse(brush, Palette.leatherDark, [0.5, 0], [0.225, 0.04]);
    FillEllipse(brush, Palette.leatherLight, [0.5, 0], [0.215, 0.037]);
    FillEllipse(brush, Palette.gold, [0.5, -0.034], [0.028, 0.007]);
  };
  return { surface, color: Palette.leather, paint, place: (pouch) => pouch.transform(PouchPlacement).skin("hips") };
}

function Dagger(): PaintedPart {
  const surface = Loft(
    [10, 14],
    [
      Round(0.062, 0.009),
      Round(0.004, 0.009),
      [0, 0.02, -0.009, 0.009],
      [-0.03, 0.02, -0.009, 0.009],
      [-0.105, 0.019, -0.008, 0.008],
      [-0.14, 0.003, -0.003, 0.003],
    ],
  );
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.gold, -0.15, -0.108);
    FillBand(brush, Palette.leatherLight, -0.04, -0.028);
    FillBand(brush, Palette.cape, 0, 0.07);
  };
  return {
    surface,
    color: Palette.leatherDark,
    paint,
    place: (dagger) => dagger.transform(DaggerPlacement).skin("hips"),
  };
}

/** A round knob about the origin. */
function Stud(radius: number, height: number): Surface {
  return Loft([16, 6], [Round(height, radius * 0.6), Round(0, radius * 1.2), Round(-height, radius * 0.6)]);
}

/** Boots, gloves, belt, pouch and sheath. */
export function BuildLeather(rig: Rig): PaintedPart[] {
  return [...Boots(rig), Gloves(rig), Belt(), Pouch(), Dagger()];
}

/** The buckle, the brooch and the dagger's hilt. */
export function BuildMetal(): Surface {
  const frame = (angle: number) => new Vector3(0.021 * Math.sin(angle), 0.019 * Math.cos(angle), 0);
  const buckle = Surface.Join([Hoop([20, 6], frame, Vector3.Forward(), [0.005, 0.005]), Stud(0.014, 0.003)]);
  const brooch = Stud(0.018, 0.007).transform(Placement([0, 0.842, -0.09], [90, 0, 0]));
  const guard = Stud(0.008, 0.036).transform(Placement([0, 0.004, 0], [0, 0, 90]));
  const hilt = Surface.Join([guard, Stud(0.013, 0.011).move(0, 0.064, 0)]).transform(DaggerPlacement);
  return Surface.Join([hilt.skin("hips"), buckle.move(0, BeltHeight, -0.075).skin(TrunkWeights), brooch.skin("chest")]);
}

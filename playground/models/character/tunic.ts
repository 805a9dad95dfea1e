import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PaintedPart } from "../modelling/atlas.js";
import { Ease, Tau } from "../modelling/curves.js";
import { FillBand, FillPolygon, type Brush } from "../modelling/painting.js";
import type { Rig } from "../modelling/rig.js";
import { Loft, Round } from "../modelling/shapes.js";
import { BlendWeights, ChainWeights, type Weights } from "../modelling/skinWeights.js";
import { OnArms, OnLegs } from "./limbs.js";
import { Palette } from "./palette.js";

/** Weights for anything worn on the trunk. Below the hips, cloth partly follows the nearer thigh. */
export function TrunkWeights({ x, y }: Vector3): Weights {
  const trunk = ChainWeights(y, "hips", ["spine", 0.67, 0.72], ["chest", 0.72, 0.8]);
  const thighs = ChainWeights(x, "thigh.R", ["thigh.L", -0.08, 0.08]);
  return BlendWeights(trunk, thighs, 0.55 * Ease(0.6, 0.44, y));
}

/** Paints a row of diamonds round a garment. */
export function PaintDiamonds(brush: Brush, color: string, count: number, y: number, halfHeight: number): void {
  const halfWidth = 0.27 / count;
  for (let index = 0; index <= count; index++) {
    const u = index / count;
    // prettier-ignore
    FillPolygon(brush, color, [[u - halfWidth, y], [u, y + halfHeight], [u + halfWidth, y], [u, y - halfHeight]]);
  }
}

/** Radial folds that deepen from `top` down to `hem`. */
function Folds(count: number, depth: number, top: number, hem: number): (point: Vector3, u: number) => void {
  return (point, u) => {
    const swell = 1 + depth * Ease(top, hem, point.y) * Math.cos(u * Tau * count);
    point.x *= swell;
    point.z *= swell;
  };
}

function Bodice(): PaintedPart {
  const surface = Loft(
    [24, 16],
    [
      [0.63, 0.08, -0.062, 0.06],
      [0.68, 0.073, -0.06, 0.054],
      [0.73, 0.082, -0.07, 0.058],
      [0.785, 0.094, -0.082, 0.062],
      [0.84, 0.1, -0.062, 0.06],
      [0.875, 0.06, -0.04, 0.042],
    ],
  );
  const paint = (brush: Brush) => {
    const panel = (color: string, grow: number) =>
      // prettier-ignore
      FillPolygon(brush, color, [[0.465 - grow, 0.62], [0.42 - grow, 0.88], [0.58 + grow, 0.88], [0.535 + grow, 0.62]]);
    panel(Palette.gold, 0.012);
    panel(Palette.linen, 0);
    for (const y of [0.705, 0.735, 0.765]) {
      for (const side of [-1, 1]) {
        const [from, to] = [0.5 - side * 0.045, 0.5 + side * 0.05];
        // prettier-ignore
        FillPolygon(brush, Palette.leather, [[from, y], [from, y + 0.005], [to, y + 0.031], [to, y + 0.026]]);
      }
    }
  };
  return { surface: surface.skin(TrunkWeights), color: Palette.tunic, paint };
}

function Skirt(): PaintedPart {
  const surface = Loft(
    [60, 14],
    [
      [0.68, 0.07, -0.055, 0.052],
      [0.645, 0.088, -0.07, 0.07],
      [0.59, 0.132, -0.105, 0.11],
      [0.52, 0.168, -0.138, 0.142],
      [0.472, 0.188, -0.156, 0.16],
      [0.466, 0.186, -0.154, 0.158],
      [0.49, 0.15, -0.12, 0.12],
    ],
    { sculpt: Folds(10, 0.06, 0.66, 0.48) },
  );
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.tunicDark, 0.4, 0.525);
    FillBand(brush, Palette.gold, 0.523, 0.528);
    FillBand(brush, Palette.gold, 0.4, 0.483);
    PaintDiamonds(brush, Palette.linen, 30, 0.503, 0.012);
  };
  return { surface: surface.skin(TrunkWeights), color: Palette.tunic, paint };
}

function Petticoat(): PaintedPart {
  const surface = Loft(
    [60, 8],
    [
      [0.51, 0.135, -0.105, 0.108],
      [0.47, 0.16, -0.13, 0.133],
      [0.44, 0.192, -0.16, 0.162],
      [0.436, 0.18, -0.148, 0.15],
      [0.47, 0.12, -0.09, 0.09],
    ],
    { sculpt: Folds(15, 0.04, 0.49, 0.44) },
  );
  return { surface: surface.skin(TrunkWeights), color: Palette.linen };
}

function Sleeves(rig: Rig): PaintedPart {
  const surface = Loft(
    [16, 18],
    [
      Round(0.028, 0.022),
      Round(0, 0.042),
      Round(-0.045, 0.051),
      Round(-0.082, 0.047),
      Round(-0.088, 0.028),
      Round(-0.097, 0.034),
      Round(-0.108, 0.033),
      Round(-0.109, 0.028),
    ],
  );
  const paint = (brush: Brush) => FillBand(brush, Palette.tunic, -0.12, -0.093);
  return { surface, color: Palette.linen, paint, place: (sleeve) => OnArms(sleeve, rig) };
}

function Legs(rig: Rig): PaintedPart {
  const surface = Loft(
    [14, 16],
    [
      Round(0.54, 0.052),
      Round(0.47, 0.055),
      Round(0.39, 0.048),
      [0.325, 0.038, -0.042, 0.036],
      [0.28, 0.038, -0.037, 0.04],
      [0.22, 0.039, -0.036, 0.044],
    ],
  );
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.skin, 0.39, 0.6);
    FillBand(brush, Palette.gold, 0.372, 0.378);
  };
  return { surface, color: Palette.stocking, paint, place: (leg) => OnLegs(leg, rig) };
}

/** The dress, with its petticoat and stockings. */
export function BuildTunic(rig: Rig): PaintedPart[] {
  return [Bodice(), Skirt(), Petticoat(), Sleeves(rig), Legs(rig)];
}

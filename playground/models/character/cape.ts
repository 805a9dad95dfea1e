import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PaintedPart } from "../modelling/atlas.js";
import { Ease, Mix, Radians, Spline } from "../modelling/curves.js";
import { FillBand, FillPolygon, type Brush } from "../modelling/painting.js";
import { Placement } from "../modelling/rig.js";
import { Hoop, Shell, Sweep } from "../modelling/shapes.js";
import { ChainWeights } from "../modelling/skinWeights.js";
import { Surface } from "../modelling/surface.js";
import { Palette } from "./palette.js";
import { PaintDiamonds } from "./tunic.js";

/** From collar to hem, arcs round the back: height, half-width, depth, and degrees to either side of the spine. */
const Drape = Spline([
  [0.885, 0.06, 0.055, 85],
  [0.865, 0.125, 0.09, 68],
  [0.77, 0.18, 0.125, 56],
  [0.64, 0.245, 0.175, 58],
  [0.52, 0.3, 0.22, 62],
  [0.42, 0.335, 0.25, 65],
]);

/** An eight-pointed star on the outer side. */
function PaintCompass(brush: Brush): void {
  const corners = Array.from({ length: 16 }, (_, index) => {
    const angle = (index * Math.PI) / 8;
    const reach = [1, 0.28, 0.58, 0.28][index % 4];
    return [0.25 + 0.075 * reach * Math.sin(angle), 0.68 + 0.08 * reach * Math.cos(angle)] as const;
  });
  FillPolygon(brush, Palette.gold, corners);
}

function Cape(): PaintedPart {
  const surface = Shell([64, 14], (across, side, row) => {
    // Rows crowd at the collar and hem, where the two sides meet.
    const v = Mix(row, Ease(0, 1, row), 0.9);
    const [y, halfWidth, depth, spread] = Drape(v);
    // Spacing the columns evenly gives every fold the same number of them.
    const along = Math.asin(across) / (Math.PI / 2);
    const angle = Radians(spread) * along;
    const swell = 0.016 * v * Math.cos(along * Math.PI * 4) + 0.004 * Math.sign(Math.round(side * 100));
    return new Vector3((halfWidth + swell) * Math.sin(angle), y, (depth + swell) * Math.cos(angle));
  }).skin(({ y }) => ChainWeights(y, "chest", ["cape1", 0.88, 0.8], ["cape2", 0.78, 0.62], ["cape3", 0.62, 0.46]));
  const paint = (brush: Brush) => {
    PaintDiamonds(brush, Palette.linen, 32, 0.478, 0.015);
    PaintCompass(brush);
    brush.fillStyle = Palette.lining;
    brush.fillRect(0.5, 0, 0.5, 1);
    FillBand(brush, Palette.gold, 0.436, 0.448);
  };
  return { surface, color: Palette.cape, paint };
}

function Scarf(): PaintedPart {
  const wrap = (y: number, radius: number, droop: number, tilt: number, thickness: number) =>
    Hoop(
      [22, 8],
      (angle) => {
        const [x, z] = [Math.sin(angle), Math.cos(angle)];
        return new Vector3(radius * x, y + droop * z + tilt * x, radius * 0.92 * z - 0.006);
      },
      Vector3.Up(),
      [thickness * 0.85, thickness],
    );
  const surface = Surface.Join([wrap(0.866, 0.068, 0.022, 0.004, 0.024), wrap(0.899, 0.052, 0.015, -0.005, 0.022)]);
  return { surface: surface.skin("chest"), color: Palette.cape };
}

function Ribbons(): PaintedPart {
  const loop = (side: number) =>
    Shell([14, 8], (across, face, v) => {
      const height = Mix(0.007, 0.034, Math.sin(v * 2));
      const length = 0.07 - 0.008 * across ** 4;
      return new Vector3(
        side * v * length,
        across * height + 0.008 * v,
        face * 0.014 * Math.sqrt(Math.sin(Math.PI * v)),
      );
    });
  const knot = Sweep(
    [8, 4],
    [
      [0, -0.01, -0.003, 0.009],
      [0, 0, -0.003, 0.018],
      [0, 0.01, -0.003, 0.009],
    ],
  );
  const bow = Surface.Join([loop(-1), loop(1), knot]).transform(Placement([0.159, 1.218, 0.006], [16, -18, -50]));
  return { surface: bow.skin("head").paired(), color: Palette.tunic };
}

/** The cloth worn over the dress: cape, scarf and hair ribbons. */
export function BuildOuterwear(): PaintedPart[] {
  return [Cape(), Scarf(), Ribbons()];
}

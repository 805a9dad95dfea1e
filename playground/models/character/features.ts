import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Ease, Mix, Profile, Spline } from "../modelling/curves.js";
import { Grid, type Resolution } from "../modelling/grid.js";
import { FillBand, FillEllipse, LinearColor, PaintTexture, WithStops, type Brush } from "../modelling/painting.js";
import { Surface } from "../modelling/surface.js";
import { FaceNormal, HeadCentre, OnFace } from "./head.js";
import { Palette } from "./palette.js";

// The features are opaque shapes laid on the face. They need no alpha, stay sharp in close-up, and can morph.

/** How far each expression has gone, from 0 to 1. */
export interface Expression {
  blink?: number;
  smile?: number;
}

type Point = readonly [x: number, y: number];
type Curve = (t: number) => Point;

const EyeCentre: Point = [0.073, 1.034];
/** The side of the square that the eye texture covers. */
const EyeTextureSize = 0.1;

/** A curve whose points are given in thousandths of a unit from `origin`. */
function Drawn([originX, originY]: Point, points: readonly Point[]): Curve {
  return Spline(points.map(([x, y]): Point => [originX + x / 1000, originY + y / 1000]));
}

// prettier-ignore
const Lines = {
  upperLid: Drawn(EyeCentre, [[-34, 2], [-31, 23], [-10, 36], [20, 34], [37, 20], [41, 3]]),
  lowerLid: Drawn(EyeCentre, [[-34, 2], [-32, -23], [-13, -34], [17, -34], [35, -22], [41, 3]]),
  closedLid: Drawn(EyeCentre, [[-34, -6], [-26, -13], [-10, -20], [16, -20], [33, -13], [42, -5]]),
  crease: Drawn(EyeCentre, [[-27, 37], [-12, 46], [8, 47], [22, 43]]),
  brow: Drawn(EyeCentre, [[-30, 61], [-12, 67], [14, 66], [36, 55]]),
  upperLip: Drawn([0, 0.966], [[-19, 4], [-9, -3], [9, -3], [19, 4]]),
  lowerLip: Drawn([0, 0.966], [[-19, 4], [-9, -4], [9, -4], [19, 4]]),
  smilingUpperLip: Drawn([0, 0.966], [[-22, 6], [-10, 2], [10, 2], [22, 6]]),
  smilingLowerLip: Drawn([0, 0.966], [[-22, 6], [-18, -22], [18, -22], [22, 6]]),
};

function Between(from: Curve, to: Curve, amount: number): Curve {
  return (t) => {
    const [start, end] = [from(t), to(t)];
    return [Mix(start[0], end[0], amount), Mix(start[1], end[1], amount)];
  };
}

/** A curve moved sideways, to its left, by a distance that varies along it. */
function Offset(curve: Curve, distanceAt: (t: number) => number): Curve {
  return (t) => {
    const [before, [x, y], after] = [curve(t - 0.01), curve(t), curve(t + 0.01)];
    const angle = Math.atan2(after[1] - before[1], after[0] - before[0]);
    return [x - Math.sin(angle) * distanceAt(t), y + Math.cos(angle) * distanceAt(t)];
  };
}

/** The area between two curves, `lift` in front of the face. */
function Decal(resolution: Resolution, from: Curve, to: Curve, lift: number): Surface {
  return Grid(resolution, (u, v) => OnFace(...Between(from, to, v)(u), lift), HeadCentre)
    .map(({ position }) => ({ normal: FaceNormal(position) }))
    .skin("head");
}

/** A brush stroke whose widths are given in thousandths of a unit. */
function Stroke(curve: Curve, widths: readonly number[], hex: string): Surface {
  const width = Profile(widths.map((value) => value / 1000));
  const color = LinearColor(hex);
  const inner = Offset(curve, (t) => -0.2 * width(t));
  const outer = Offset(curve, (t) => 0.8 * width(t));
  return Decal([widths.length * 3, 1], inner, outer, 0.0024).map(() => ({ color }));
}

function Lids(blink: number): { upper: Curve; lower: Curve } {
  return {
    upper: Between(Lines.upperLid, Lines.closedLid, blink),
    lower: Between(Lines.lowerLid, Lines.closedLid, blink),
  };
}

/** The openings of the eyes. UVs are not mirrored, so both eyes look one way and catch the same light. */
export function BuildEyes({ blink = 0 }: Expression = {}): Surface {
  const { upper, lower } = Lids(blink);
  return Decal([18, 6], lower, upper, 0.0014)
    .paired()
    .map(({ position: { x, y } }) => ({
      u: 0.5 + (x - Math.sign(x) * EyeCentre[0]) / EyeTextureSize,
      v: 0.5 + (y - EyeCentre[1]) / EyeTextureSize,
    }));
}

/** Lashes, brows and mouth, coloured by vertex. */
export function BuildLinework({ blink = 0, smile = 0 }: Expression = {}): Surface {
  const { upper, lower } = Lids(blink);
  // prettier-ignore
  const flick = (t: number, x: number, y: number) =>
    Stroke(Drawn(upper(t), [[0, 1], [x * 0.6, Mix(y * 0.4, -2, blink)], [x, Mix(y, -4, blink)]]), [7, 5, 0], Palette.lash);
  const lowerLash: Curve = (t) => lower(Mix(0.75, 0.35, t));
  const side = Surface.Join([
    Stroke(
      upper,
      [0, 5, 8.5, 10.5, 12, 10, 0].map((width) => width * Mix(1, 0.6, blink)),
      Palette.lash,
    ),
    flick(0.66, 17, 9),
    flick(0.82, 16, 5),
    Stroke(lowerLash, [0, 3, 2, 0], Palette.brow),
    Stroke(
      Offset(Lines.crease, () => -0.012 * blink),
      [0, 2, 2, 0],
      "#dd9482",
    ),
    Stroke(
      Offset(Lines.brow, () => 0.005 * (smile - blink)),
      [1, 6, 4, 0],
      Palette.brow,
    ),
  ]);

  const [throat, tongue] = [LinearColor(Palette.mouth), LinearColor(Palette.tongue)];
  const upperLip = Between(Lines.upperLip, Lines.smilingUpperLip, smile);
  const lowerLip = Between(Lines.lowerLip, Lines.smilingLowerLip, smile);
  const mouth = Decal([14, 4], upperLip, lowerLip, 0.0016).map(({ v }) => ({
    color: Color3.Lerp(throat, tongue, Ease(0, 0.6, v)),
  }));
  const lips = [upperLip, lowerLip].map((lip) => Stroke(lip, [1, 2, 2, 2, 1], Palette.mouth));
  return Surface.Join([side.paired(), mouth, ...lips]);
}

/** An iris on its white. Its `uOffset` turns the gaze. */
export function PaintEye(scene: Scene): Texture {
  const paint = (brush: Brush) => {
    const [glow, , , ink] = Palette.iris;
    FillBand(brush, "#fffdfa", 0, 1);
    brush.translate(0.5, 0.5);
    FillEllipse(brush, ink, [0, 0.01], [0.285, 0.365]);
    const iris = WithStops(brush.createLinearGradient(0, -0.32, 0, 0.3), Palette.iris);
    FillEllipse(brush, iris, [0, 0.01], [0.263, 0.343]);
    FillEllipse(brush, `${glow}90`, [0, -0.2], [0.155, 0.095]);
    FillEllipse(brush, `${ink}50`, [0, 0.04], [0.165, 0.225]);
    FillEllipse(brush, ink, [0, 0.05], [0.105, 0.155]);
    // The shadow of the upper lid.
    FillBand(brush, WithStops(brush.createLinearGradient(0, 0.14, 0, 0.2), ["#3a357000", "#3a357048"]), 0, 0.5);
    FillEllipse(brush, "#ffffff", [-0.12, 0.145], [0.088, 0.092]);
    FillEllipse(brush, "#ffffff", [0.135, -0.14], [0.04, 0.04]);
    FillEllipse(brush, "#ffffffc0", [-0.165, 0.005], [0.022, 0.022]);
  };
  const texture = PaintTexture("eyes", [256, 256], paint, scene);
  texture.wrapU = Texture.CLAMP_ADDRESSMODE;
  return texture;
}

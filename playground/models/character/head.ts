import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Bump, Ease, Mix } from "../modelling/curves.js";
import { FillBand, FillEllipse, PaintTexture, WithStops, type Brush } from "../modelling/painting.js";
import { Loft, LoftProfile, Sweep, type Ring } from "../modelling/shapes.js";
import type { Surface } from "../modelling/surface.js";
import { Palette } from "./palette.js";

/** The middle of the skull. */
export const HeadCentre = new Vector3(0, 1.09, 0.008);

const Rings: readonly Ring[] = [
  [0.916, 0.016, -0.116, -0.07],
  [0.932, 0.062, -0.132, 0],
  [0.958, 0.114, -0.145, 0.06],
  [0.995, 0.146, -0.152, 0.11],
  [1.045, 0.155, -0.148, 0.145],
  [1.11, 0.157, -0.152, 0.16],
  [1.18, 0.135, -0.128, 0.14],
  [1.235, 0.07, -0.06, 0.075],
];
const Squareness = 2.25;
const HeadProfile = LoftProfile(Rings);

/** The square of the xy plane that the face texture covers. */
const FaceArea = { size: 0.36, bottom: 0.9 };

/** The head, whose UVs are a projection from the front. */
export function BuildHead(): Surface {
  const addNose = (point: Vector3) => {
    if (point.z < 0) point.z -= 0.011 * Bump(0, 0.03, point.x) * Bump(0.995, 0.028, point.y);
  };
  return Loft([44, 32], Rings, { squareness: Squareness, sculpt: addNose })
    .map(({ position, normal }) => ({
      normal: Vector3.Lerp(normal, FaceNormal(position), Ease(0.03, -0.06, position.z)).normalize(),
      u: 0.5 + position.x / FaceArea.size,
      v: (position.y - FaceArea.bottom) / FaceArea.size,
    }))
    .skin("head");
}

/** Long, pointed ears, flushed on the inside. */
export function BuildEars(): Surface {
  const flush = new Color3(1, 0.6, 0.6);
  return Sweep(
    [10, 10],
    [
      [0.135, 1.012, -0.02, 0.018],
      [0.172, 1.024, -0.012, 0.036],
      [0.215, 1.042, 0.004, 0.022],
      [0.262, 1.07, 0.024, 0],
    ],
    { flatness: 0.36 },
  )
    .map(({ normal, v }) => ({
      color: Color3.Lerp(Color3.White(), flush, Ease(-0.85, -1, normal.z) * Ease(1, 0.5, v)),
    }))
    .skin("head")
    .paired();
}

/** The point `lift` in front of the face at (x, y). */
export function OnFace(x: number, y: number, lift: number): Vector3 {
  let low = 0;
  let high = 1;
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    if (HeadProfile(middle)[0] < y) low = middle;
    else high = middle;
  }
  const [, halfWidth, front, back] = HeadProfile(low);
  const depth = (1 - Math.abs(x / halfWidth) ** Squareness) ** (1 / Squareness);
  return new Vector3(x, y, Mix((front + back) / 2, front, depth) - lift);
}

/** Shades the face as a tall egg, as cel artists do, so that no shadow pools under the cheeks or beside the nose. */
export function FaceNormal({ x, y, z }: Vector3): Vector3 {
  return new Vector3(x * 0.8, (y - 1.02) * 0.5, z).normalize();
}

/** Skin, with blush and the tip of the nose. */
export function PaintFace(scene: Scene): Texture {
  const paint = (brush: Brush) => {
    FillBand(brush, Palette.skin, 0, 1);
    brush.transform(1 / FaceArea.size, 0, 0, 1 / FaceArea.size, 0.5, -FaceArea.bottom / FaceArea.size);
    // The warm shade that the fringe leaves on the forehead.
    const fringeShade = [`${Palette.blush}00`, `${Palette.blush}70`];
    FillBand(brush, WithStops(brush.createLinearGradient(0, 1.07, 0, 1.16), fringeShade), 1, 1.3);
    FillEllipse(brush, "#e59a86", [0, 0.992], [0.003, 0.0024]);
    for (const side of [-1, 1]) {
      brush.save();
      brush.transform(0.04, 0, 0, 0.023, side * 0.092, 0.984);
      const glow = [`${Palette.blush}a0`, `${Palette.blush}70`, `${Palette.blush}00`];
      FillEllipse(brush, WithStops(brush.createRadialGradient(0, 0, 0, 0, 0, 1), glow), [0, 0], [1, 1]);
      brush.transform(1, 0, 0.35, 1, 0, 0);
      for (const x of [-0.28, 0, 0.28]) FillEllipse(brush, "#f47f7c", [x, -0.05], [0.028, 0.28]);
      brush.restore();
    }
  };
  return PaintTexture("face", [512, 512], paint, scene);
}

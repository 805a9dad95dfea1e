// The warden's shapes, each with the function that paints it. He faces -z.
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Bump, Ease, Mix, Tau } from "../modelling/curves.js";
import { Grid } from "../modelling/grid.js";
import { Loft, Round, Sweep } from "../modelling/shapes.js";
import { Surface } from "../modelling/surface.js";
import { Noise, Repeat, Swatches, type Texel } from "./texel.js";

export interface HeroPart {
  /** One grid of vertices. */
  surface: Surface;
  /** Its place in the atlas, in sixteenths. */
  tile: readonly [left: number, bottom: number, width: number, height: number];
  paint: (texel: Texel, point: Vector3, u: number, v: number) => void;
  /** Puts the surface, or copies of it, in place after painting. */
  place?: (surface: Surface) => Surface;
}

const { abs, hypot, max, min, sin, cos } = Math;
const { steel, edge, gold, soot, gem, bone, horn, cloth } = Swatches;

/** Hammered plate with scuffs. */
function Plate(texel: Texel, { x, y, z }: Vector3): Texel {
  const dents = Noise(22 * x + 9 * z, 22 * y - 9 * z);
  const scuffs = Ease(0.86, 0.98, Noise(30 * (x + y), 170 * (y - x + z))) * Ease(0.4, 0.7, dents);
  texel.fill(steel).blend(edge, 0.3 * scuffs);
  texel.height = 0.0011 * dents - 0.0004 * scuffs;
  return texel.shade(0.9 + 0.2 * dents);
}

const helm: HeroPart = {
  tile: [0, 8, 9, 8],
  surface: Loft(
    [72, 56],
    [
      [0.66, 0.13, -0.2, 0.15],
      [0.66, 0.165, -0.225, 0.19],
      [0.8, 0.15, -0.19, 0.16],
      [0.95, 0.175, -0.2, 0.19],
      [1.07, 0.15, -0.165, 0.17],
      [1.15, 0.05, -0.06, 0.07],
    ],
    {
      sculpt(point) {
        const front = Ease(0, -0.12, point.z);
        const across = abs(point.x);
        // A keel down the face, a scowling brow and a pointed chin.
        point.z -= front * (0.045 * max(1 - across / 0.12, 0) + 0.022 * Bump(0.93 + 0.42 * across, 0.05, point.y));
        point.y += 0.03 * max(1 - across / 0.05, 0) * Ease(1, 1.1, point.y);
        point.y -= front * 0.09 * max(1 - across / 0.17, 0) * Ease(0.8, 0.66, point.y);
      },
    },
  ),
  paint(texel, point) {
    const { y, z } = point;
    const x = abs(point.x);
    const behind = Ease(-0.04, 0.04, z);
    const brow = y - 0.925 - 0.42 * Mix(x, 0.17, behind);
    const jaw = y - 0.6 - 0.53 * Mix(min(x, 0.17), 0.17, behind);
    Plate(texel, point).shade(0.7 + 0.55 * Ease(0.65, 1.15, y));
    const vents = max(Repeat(x - 0.012, 0.03) - 0.005, abs(x - 0.072) - 0.045, abs(jaw - 0.115) - 0.04 + 0.14 * x);
    texel.emboss(soot, vents + behind, -0.004);
    texel.emboss(gold, min(abs(brow) - 0.02, jaw - 0.012, max(x - 0.012 - 0.14 * max(1.04 - y, 0), -brow)));
    texel.emboss(edge, hypot(brow - 0.045, Repeat(Math.atan2(x, -z) - 0.2, 0.27) * 0.17 + Ease(0.05, 0.03, x)) - 0.008);
    const eye = max(abs(brow + 0.046) - 0.021 * Ease(0.16, 0.05, x) + 0.003, 0.016 - x);
    texel.kindle(min(eye, max(x - 0.008 * Ease(0.62, 0.86, y), abs(y - 0.765) - 0.11)) + behind);
  },
};

const horns: HeroPart = {
  tile: [9, 8, 3, 8],
  surface: Sweep(
    [20, 40],
    [
      [0.12, 1, 0, 0.068],
      [0.27, 0.99, 0.01, 0.07],
      [0.42, 1.08, -0.01, 0.056],
      [0.43, 1.27, -0.07, 0.034],
      [0.3, 1.42, -0.12, 0],
    ],
  ),
  paint(texel, _, u, v) {
    const grain = Noise(u * 32, v * 5, 32);
    const rings = Repeat(v + 0.008 * sin(u * Tau * 2) + 0.01 * grain, 0.062) / 0.031;
    texel.fill(bone).blend(horn, Ease(0.45, 1, v + 0.15 * grain));
    texel.shade(Mix(0.72, 1, Ease(0, 0.6, rings)) * (0.88 + 0.16 * grain));
    texel.height = 0.003 * Math.sqrt(rings + 0.05) * Ease(0.15, 0.22, v);
    texel.emboss(gold, 0.7 * (v - 0.17)).emboss(edge, hypot(0.7 * (v - 0.135), 0.4 * Repeat(u, 0.125)) - 0.009);
  },
  place: (surface) => surface.paired(),
};

const breastplate: HeroPart = {
  tile: [0, 0, 9, 8],
  surface: Loft(
    [72, 48],
    [
      [0, 0.21, -0.17, 0.15],
      [0, 0.25, -0.2, 0.17],
      [0.12, 0.22, -0.17, 0.15],
      [0.32, 0.33, -0.27, 0.2],
      [0.52, 0.37, -0.26, 0.22],
      [0.65, 0.24, -0.13, 0.15],
    ],
    {
      squareness: 2.3,
      sculpt: (point) => (point.z -= 0.035 * max(1 - abs(point.x) / 0.16, 0) * Ease(0, -0.1, point.z)),
    },
  ),
  paint(texel, point) {
    const { y, z } = point;
    const x = abs(point.x);
    const behind = Ease(-0.1, 0, z);
    const hem = y - 0.19 - 0.55 * x + 0.035 * Bump(0, 0.08, x);
    Plate(texel, point).shade(0.55 + 0.7 * Ease(0, 0.55, y));
    for (const lame of [0.14, 0.07]) texel.emboss(edge, abs(hem + lame) - 0.006, 0.003);
    const boss = hypot(x, y - 0.39);
    // Veins fork away from the heart stone.
    const vein = (rise: number) =>
      abs(y - 0.39 - rise * x - 0.5 * Repeat(x + rise * 0.02, 0.075) + 0.02) - 0.009 * Ease(0.3, 0.06, x) + 0.002;
    texel.kindle(min(vein(0.3), vein(-0.2)) + behind + 0.03 * Ease(0.2, 0.29, x));
    texel.emboss(gold, min(abs(hem) - 0.017, y - 0.035, 0.62 * (1.25 * x + abs(y - 0.39)) - 0.085 + behind));
    texel.emboss(soot, boss - 0.062 + behind, -0.003);
    texel.emboss(edge, hypot(hem - 0.04, Repeat(x, 0.055) + Ease(0.05, 0.03, x)) - 0.008);
  },
};

const stone: HeroPart = {
  tile: [14, 12, 2, 4],
  surface: Loft([20, 14], [Round(-0.055, 0.03), Round(-0.025, 0.06), Round(0.025, 0.06), Round(0.055, 0.03)]),
  paint: (texel, { x, y }) => texel.fill(gem).blend(Swatches.flame, 0.8 * Ease(0.04, -0.02, hypot(x, y))),
  place: (surface) => surface.move(0, 0.39, -0.275),
};

const pauldrons: HeroPart = {
  tile: [9, 3, 7, 5],
  surface: Loft(
    [56, 28],
    [Round(0.02, 0.17), Round(-0.012, 0.225), Round(0, 0.21), Round(0.11, 0.185), Round(0.18, 0.07)],
    {
      sculpt: (point, u) => (point.y -= 0.025 * (1 - Repeat(u, 1 / 6) * 12) * Ease(0.1, 0, point.y)),
    },
  ),
  paint(texel, point, u, v) {
    const around = Repeat(u + 1 / 12, 1 / 6) * Tau * hypot(point.x, point.z);
    Plate(texel, point).shade(0.7 + 0.6 * v);
    const rune = abs(0.6 * (around + abs(0.5 * (v - 0.655)) * 1.05) - 0.019) - 0.002;
    texel.kindle(rune);
    texel.emboss(gold, min(0.4 * (v - 0.525), 0.4 * (0.8 - v))).blend(soot, Ease(0.34, 0.26, v));
    texel.emboss(edge, hypot(0.42 * (v - 0.485), Repeat(u, 1 / 18) * 1.3) - 0.008);
  },
  place(surface) {
    const lame = (scale: number, roll: number, x: number, y: number) =>
      surface.transform(Matrix.Scaling(scale, scale, scale).multiply(Matrix.RotationZ(roll))).move(x, y, 0);
    return Surface.Join([
      lame(1.08, -0.5, 0.41, 0.53),
      lame(0.9, -0.8, 0.47, 0.41),
      lame(0.72, -1.05, 0.5, 0.3),
    ]).paired();
  },
};

const spikes: HeroPart = {
  tile: [12, 12, 2, 4],
  surface: Sweep(
    [14, 14],
    [
      [0.48, 0.66, 0, 0.06],
      [0.56, 0.76, 0, 0.045],
      [0.6, 0.92, 0, 0],
    ],
  ),
  paint: (texel, _, u, v) => texel.fill(bone).blend(horn, Ease(0.4, 1, v + 0.2 * Noise(u * 16, v * 3, 16))),
  place: (surface) => surface.paired(),
};

const cowl: HeroPart = {
  tile: [12, 8, 4, 4],
  surface: Grid([56, 28], (u, v) => {
    const folds = 1 + 0.13 * sin(v * Tau * 5 + 2.5 * sin(u * Tau) + sin(u * Tau * 3));
    const reach = 0.195 + 0.075 * folds * cos(v * Tau);
    const droop = 0.075 * Bump(0.5, 0.3, u);
    return new Vector3(
      reach * sin(u * Tau),
      0.665 - droop + 0.075 * folds * sin(v * Tau),
      1.08 * reach * cos(u * Tau) - 0.01,
    );
  }),
  paint(texel, _, u, v) {
    texel.fill(cloth).shade(0.8 + 0.22 * sin(v * Tau * 5 + 2.5 * sin(u * Tau) + sin(u * Tau * 3)));
    texel.height = 0.002 * Noise(u * 8, v * 32, 8);
  },
};

const cloak: HeroPart = {
  tile: [9, 0, 7, 3],
  surface: Grid([56, 16], (u, v) => {
    const angle = (u - 0.5) * 3.3;
    const folds = 0.035 * (1 - v) * sin(u * 44);
    const width = Mix(0.54, 0.36, v * v) + folds;
    return new Vector3(width * sin(angle), Mix(-0.2, 0.62, v), (Mix(0.36, 0.22, v) + folds) * cos(angle) + 0.03);
  }),
  paint(texel, { y }, u) {
    const hem = y + 0.2 - 0.2 * Noise(u * 37, 0) ** 2 - 1.6 * Repeat(u, 1 / 15);
    texel.fill(cloth).shade((0.62 - 0.14 * sin(u * 44)) * (0.6 + 0.4 * Ease(0, 0.2, hem)));
    texel.blend(Swatches.ember, Ease(0.035, 0.005, hem)).tear(hem - 0.008);
  },
};

export const Parts = [helm, horns, breastplate, stone, pauldrons, spikes, cowl, cloak];

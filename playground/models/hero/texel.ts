import { Ease, Mix } from "../modelling/curves.js";

/** The masks in the order in which a swatch holds them, after its red, green and blue. */
export const Masks = [
  "detailMask",
  "diffuseWarpMask",
  "metalnessMask",
  "selfIllumMask",
  "specularMask",
  "rimMask",
  "tintByBaseMask",
  "specularExponent",
  "translucency",
] as const;

/** A kind of surface: its sRGB colour and its masks, all from 0 to 1. */
export type Swatch = readonly number[];

function Define(hex: string, masks: Partial<Record<(typeof Masks)[number], number>>): Swatch {
  const color = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  return [...color, ...Masks.map((mask) => masks[mask] ?? +(mask === "translucency"))];
}

const soft = { diffuseWarpMask: 1, specularMask: 0.12, rimMask: 1, specularExponent: 0.1 };
const metal = { metalnessMask: 0.55, specularMask: 0.8, rimMask: 0.7, specularExponent: 0.6 };

export const Swatches = {
  steel: Define("#4c5f80", { ...metal, metalnessMask: 0.72, tintByBaseMask: 0.16 }),
  edge: Define("#aebfd4", { ...metal, tintByBaseMask: 0.4, specularExponent: 1 }),
  gold: Define("#e6a93e", { ...metal, metalnessMask: 0.7, specularMask: 0.9, specularExponent: 0.35 }),
  soot: Define("#0e0b12", { specularExponent: 0.2 }),
  ember: Define("#ff5a12", { detailMask: 1, selfIllumMask: 1, specularExponent: 0.2 }),
  flame: Define("#ffe9a0", { detailMask: 0.4, selfIllumMask: 1, specularExponent: 0.2 }),
  gem: Define("#a81208", {
    detailMask: 1,
    selfIllumMask: 0.5,
    specularMask: 1,
    tintByBaseMask: 1,
    specularExponent: 1,
  }),
  bone: Define("#e3cfa4", { ...soft, specularMask: 0.4, tintByBaseMask: 0.5, specularExponent: 0.4 }),
  horn: Define("#3a2426", { ...soft, specularMask: 0.7, tintByBaseMask: 0.6, specularExponent: 0.5 }),
  cloth: Define("#a51f2b", { ...soft, rimMask: 0.2, specularMask: 0.03 }),
};

/** One texel being painted, layer over layer. Lengths are in the model's units. */
export class Texel {
  readonly values = new Float32Array(3 + Masks.length);
  height = 0;

  /** Starts anew from a plain surface. */
  fill(swatch: Swatch): this {
    this.values.set(swatch);
    this.height = 0;
    return this;
  }

  blend(swatch: Swatch, amount: number): this {
    if (amount > 0)
      for (let at = 0; at < swatch.length; at++) this.values[at] = Mix(this.values[at], swatch[at], amount);
    return this;
  }

  /** Scales the colour, as hand-painted textures do for light and dirt. */
  shade(factor: number): this {
    for (let at = 0; at < 3; at++) this.values[at] *= factor;
    return this;
  }

  /** Lays a bevelled shape, which lies where `distance` is negative, with a painted shadow around it. */
  emboss(swatch: Swatch, distance: number, depth = 0.005): this {
    if (distance > 0.02) return this;
    const cover = Ease(0.0015, -0.0015, distance);
    this.shade(1 - 0.5 * Ease(0.02, -0.004, distance)).blend(swatch, cover);
    this.height += depth * Ease(0.002, -0.009, distance);
    return this;
  }

  /** Cuts a glowing groove where `distance` is negative. */
  kindle(distance: number): this {
    if (distance > 0.02) return this;
    this.emboss(Swatches.soot, distance - 0.005, -0.003).blend(Swatches.ember, Ease(0.004, -0.002, distance));
    return this.blend(Swatches.flame, Ease(-0.001, -0.012, distance));
  }

  /** Makes a hole where `distance` is negative. */
  tear(distance: number): this {
    this.values[this.values.length - 1] = Ease(-0.003, 0.003, distance);
    return this;
  }
}

/** The distance from the nearest multiple of `period`. */
export const Repeat = (value: number, period: number): number => Math.abs(value - period * Math.round(value / period));

/** Smooth value noise from 0 to 1 that repeats after `period`. */
export function Noise(x: number, y: number, period = 256): number {
  const left = Math.floor(x);
  const low = Math.floor(y);
  const corner = (column: number, row: number) => {
    const hash = Math.imul(((column & (period - 1)) * 374761393) ^ ((row & (period - 1)) * 668265263), 1274126177);
    return (Math.imul(hash ^ (hash >>> 13), 1103515245) >>> 8) / 2 ** 24;
  };
  const across = Ease(0, 1, x - left);
  const lower = Mix(corner(left, low), corner(left + 1, low), across);
  return Mix(lower, Mix(corner(left, low + 1), corner(left + 1, low + 1), across), Ease(0, 1, y - low));
}

// The azimuthal terms of a fibre, averaged across its width. Absorption is left to the shader, through the mean path of
// the transmitted rays, so one table serves every colour and roughness.
import type { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { logisticScale } from "./roughness.js";

export interface TableData {
  /** RGBA, slice by slice. */
  readonly entries: Float32Array;
  /** What else the model's shader needs to know of this fibre. */
  readonly constants: Vector4;
}

/** Nodes along the azimuth, the cosine of the eye's inclination, and the roughness. */
export const tableSize = [48, 32, 16] as const;

/** Rays across half the fibre, and the bins of exit azimuth from 0 to π that they are gathered in. */
const rays = 192;
const bins = 96;
/** Samples of a lobe from 0 to π. */
const lobeSamples = 768;

/** Slices are even in 1 / (scale + this), to which the height of a blurred lobe is nearly proportional. */
const lobeSpread = 0.3;
const peakOf = (roughness: number) => 1 / (logisticScale(roughness) + lobeSpread);
const [smoothest, roughest] = [/* @__PURE__ */ peakOf(0.05), /* @__PURE__ */ peakOf(1)];

/** Where a roughness lies, from the first slice at 0 to the last at 1. */
export const depthOf = (roughness: number): number =>
  Math.max((peakOf(roughness) - smoothest) / (roughest - smoothest), 0);

/** The inverses of hairTableCoordinates. */
export const azimuthOf = (column: number): number =>
  Math.PI / 2 + 2 * Math.asin(Math.SQRT2 * (column / (tableSize[0] - 1) - 0.5));
export const cosineOf = (row: number): number => Math.max(row / (tableSize[1] - 1), 1e-3);

/** The Fresnel reflectances of a dielectric, for the two polarisations. */
export function reflectances(cosine: number, eta: number): [number, number] {
  const refracted = Math.sqrt(eta * eta - 1 + cosine * cosine) / eta;
  const s = (cosine - eta * refracted) / (cosine + eta * refracted);
  const p = (eta * cosine - refracted) / (eta * cosine + refracted);
  return [s * s, p * p];
}

/** Rays across half the fibre, each with its angles to the normal outside and inside, and its share of the width. */
export function crossings(cosO: number, eta: number): { gamma: number; inside: number; weight: number }[] {
  // Bravais's index, which holds in the plane across the fibre.
  const projected = Math.sqrt(eta * eta - 1 + cosO * cosO) / cosO;
  return Array.from({ length: rays }, (_, ray) => {
    const gamma = ((ray + 0.5) / rays) * (Math.PI / 2);
    return { gamma, inside: Math.asin(Math.sin(gamma) / projected), weight: (Math.cos(gamma) * Math.PI) / (2 * rays) };
  });
}

/** Where the rays of one inclination leave. Each bin holds the weights of R, TT and TRT, and weight times path. */
export class Exits {
  readonly bins = new Float32Array(4 * (bins + 2));

  /** @param sharesPath the path is the mean over TT and TRT, which seldom leave the same way, and not over TT alone */
  constructor(readonly sharesPath: boolean) {}

  add(gamma: number, inside: number, weights: [number, number, number], path: number): void {
    weights.forEach((weight, lobe) => {
      const azimuth = lobe * (2 * inside + Math.PI) - 2 * gamma;
      const at = (Math.abs(azimuth - 2 * Math.PI * Math.round(azimuth / (2 * Math.PI))) / Math.PI) * bins;
      const bin = Math.floor(at);
      const counted = lobe === 1 || (lobe === 2 && this.sharesPath) ? path : 0;
      for (let next = bin; next <= bin + 1; next++) {
        const part = weight * (1 - Math.abs(at - next));
        this.bins[4 * next + lobe] += part;
        this.bins[4 * next + 3] += part * counted;
      }
    });
  }
}

/** For one column, what each bin adds to each of the three lobes. */
function fillKernel(kernel: Float32Array, lobes: Float32Array[], azimuth: number): void {
  const at = Math.round((azimuth / Math.PI) * lobeSamples);
  lobes.forEach((samples, lobe) => {
    let sum = 0;
    for (let bin = 0; bin <= bins; bin++) {
      const exit = bin * (lobeSamples / bins);
      // The other half of the fibre sends its rays to the opposite azimuths.
      const weight = samples[Math.abs(at - exit)] + samples[lobeSamples - Math.abs(lobeSamples - at - exit)];
      kernel[3 * bin + lobe] = weight;
      sum += bin % bins ? weight : weight / 2;
    }
    // Normalising the samples keeps the energy of a lobe that is narrower than a bin.
    for (let bin = 0; bin <= bins; bin++) kernel[3 * bin + lobe] *= bins / (2 * Math.PI * sum);
  });
}

/** Blurs every row of exits into one column of the table. */
function gather(table: Float32Array, rows: Exits[], kernel: Float32Array, start: number): void {
  // Most of a narrow lobe's kernel is nothing. TRT's is the widest.
  let first = 0;
  let last = bins;
  while (first < bins && kernel[3 * first + 2] < 1e-7) first++;
  while (last > first && kernel[3 * last + 2] < 1e-7) last--;
  for (let row = 0; row < rows.length; row++) {
    const exits = rows[row].bins;
    let r = 0,
      tt = 1e-20,
      trt = 0,
      path = 0.8e-20;
    for (let bin = first; bin <= last; bin++) {
      r += kernel[3 * bin] * exits[4 * bin];
      tt += kernel[3 * bin + 1] * exits[4 * bin + 1];
      trt += kernel[3 * bin + 2] * exits[4 * bin + 2];
      path += kernel[3 * bin + 1] * exits[4 * bin + 3];
    }
    const at = 4 * (start + row * tableSize[0]);
    table[at] = r;
    table[at + 1] = tt;
    table[at + 2] = trt;
    table[at + 3] = path / (rows[row].sharesPath ? tt + trt : tt);
  }
}

/**
 * @param shape of a lobe at an angle from 0 to π, at any height. `scale` is the slice's logistic scale
 * @param spareSlices are left empty at the end
 * @returns entries that hold the weights of R, TT and TRT without absorption, and a mean path
 */
export function blurExits(
  rows: Exits[],
  shape: (x: number, scale: number, lobe: number) => number,
  spareSlices = 0,
): Float32Array {
  const [columns, rowCount, slices] = tableSize;
  const table = new Float32Array(4 * columns * rowCount * (slices + spareSlices));
  const kernel = new Float32Array(3 * (bins + 1));
  for (let slice = 0; slice < slices; slice++) {
    const scale = 1 / (smoothest + ((roughest - smoothest) * slice) / (slices - 1)) - lobeSpread;
    const lobes = [0, 1, 2].map((lobe) =>
      new Float32Array(lobeSamples + 1).map((_, at) => shape((at * Math.PI) / lobeSamples, scale, lobe)),
    );
    for (let column = 0; column < columns; column++) {
      fillKernel(kernel, lobes, azimuthOf(column));
      gather(table, rows, kernel, slice * rowCount * columns + column);
    }
  }
  return table;
}

// The azimuthal terms of d'Eon's model, averaged across the fibre's width. Absorption is left to the shader, through
// the mean chord of the transmitted rays, so one table serves every colour and roughness.
import { Matrix, Vector4 } from "@babylonjs/core/Maths/math.vector.js";

/** Nodes along the azimuth, the cosine of the eye's inclination, and the roughness. */
export const tableSize = [48, 32, 16] as const;

/** Rays across half the fibre, and the bins of exit azimuth from 0 to π that they are gathered in. */
const rays = 192;
const bins = 96;

/** The scale of the logistic lobe (Chiang et al. 2016). */
const logisticScale = (roughness: number) =>
  Math.sqrt(Math.PI / 8) * (0.265 * roughness + 1.194 * roughness ** 2 + 5.372 * roughness ** 22);

/** Slices are even in 1 / (scale + this), to which the height of a blurred lobe is nearly proportional. */
const lobeSpread = 0.3;
const peakOf = (roughness: number) => 1 / (logisticScale(roughness) + lobeSpread);
const [smoothest, roughest] = [/* @__PURE__ */ peakOf(0.05), /* @__PURE__ */ peakOf(1)];

/** The third coordinate of the table. */
export const tableSlice = (roughness: number): number => (peakOf(roughness) - smoothest) / (roughest - smoothest);

/** Unpolarised reflectance of a dielectric. */
function fresnel(cosine: number, eta: number): number {
  const refracted = Math.sqrt(1 - (1 - cosine * cosine) / (eta * eta));
  const s = (cosine - eta * refracted) / (cosine + eta * refracted);
  const p = (eta * cosine - refracted) / (eta * cosine + refracted);
  return (s * s + p * p) / 2;
}

/** Traces rays seen at one inclination. Each bin holds the weights of R, TT and TRT, and of TT times its half chord. */
function traceFibre(cosO: number, eta: number): { exits: Float32Array; residual: number } {
  const exits = new Float32Array(4 * (bins + 2));
  const add = (azimuth: number, channel: number, weight: number) => {
    const at = (Math.abs(azimuth - 2 * Math.PI * Math.round(azimuth / (2 * Math.PI))) / Math.PI) * bins;
    const bin = Math.floor(at);
    exits[4 * bin + channel] += weight * (1 + bin - at);
    exits[4 * bin + 4 + channel] += weight * (at - bin);
  };
  // Bravais's index, which holds in the plane across the fibre.
  const projected = Math.sqrt(eta * eta - 1 + cosO * cosO) / cosO;
  let residual = 0;
  for (let ray = 0; ray < rays; ray++) {
    const gamma = ((ray + 0.5) / rays) * (Math.PI / 2);
    const inside = Math.asin(Math.sin(gamma) / projected);
    const F = fresnel(cosO * Math.cos(gamma), eta);
    const weight = (Math.cos(gamma) * Math.PI) / (2 * rays);
    const transmitted = weight * (1 - F) ** 2;
    const turn = 2 * inside + Math.PI;
    add(-2 * gamma, 0, weight * F);
    add(turn - 2 * gamma, 1, transmitted);
    add(2 * turn - 2 * gamma, 2, transmitted * F);
    add(turn - 2 * gamma, 3, transmitted * Math.cos(inside));
    residual += weight * (1 - F) * F * F;
  }
  return { exits, residual };
}

/** Blurs every row of exits into one column of the table. */
function gather(table: Float32Array, rows: Float32Array[], kernel: Float32Array, start: number): void {
  // Most of a narrow lobe's kernel is nothing.
  let first = 0;
  let last = bins;
  while (first < bins && kernel[first] < 1e-7) first++;
  while (last > first && kernel[last] < 1e-7) last--;
  for (let row = 0; row < rows.length; row++) {
    const exits = rows[row];
    let r = 0,
      tt = 1e-20,
      trt = 0,
      chord = 0.8e-20;
    for (let bin = first; bin <= last; bin++) {
      const weight = kernel[bin];
      r += weight * exits[4 * bin];
      tt += weight * exits[4 * bin + 1];
      trt += weight * exits[4 * bin + 2];
      chord += weight * exits[4 * bin + 3];
    }
    const at = 4 * (start + row * tableSize[0]);
    table[at] = r;
    table[at + 1] = tt;
    table[at + 2] = trt;
    table[at + 3] = chord / tt;
  }
}

/** RGBA entries, as hairDEon in dEon.glsl reads them. */
export function computeAzimuthalTable(eta: number): Float32Array {
  const [columns, rowCount, slices] = tableSize;
  const rows = Array.from(
    { length: rowCount },
    (_, row) => traceFibre(Math.max(row / (rowCount - 1), 1e-3), eta).exits,
  );
  const table = new Float32Array(4 * columns * rowCount * slices);
  const kernel = new Float32Array(bins + 1);
  for (let slice = 0; slice < slices; slice++) {
    const scale = 1 / (smoothest + ((roughest - smoothest) * slice) / (slices - 1)) - lobeSpread;
    const norm = 0.5 / (scale * Math.tanh(Math.PI / (2 * scale)));
    const logistic = (x: number) => {
      const q = Math.exp(-x / scale);
      return (norm * q) / ((1 + q) * (1 + q));
    };
    for (let column = 0; column < columns; column++) {
      // The inverse of hairTableCoordinates.
      const azimuth = Math.PI / 2 + 2 * Math.asin(Math.SQRT2 * (column / (columns - 1) - 0.5));
      // The other half of the fibre sends its rays to the opposite azimuths.
      for (let bin = 0; bin <= bins; bin++) {
        const exit = (bin / bins) * Math.PI;
        kernel[bin] = logistic(Math.abs(azimuth - exit)) + logistic(Math.PI - Math.abs(Math.PI - azimuth - exit));
      }
      gather(table, rows, kernel, slice * rowCount * columns + column);
    }
  }
  return table;
}

/** The cubic P for which c·exp(P(c)) is the weight of all lobes after TRT, where c is the cosine of the inclination. */
export function fitResidual(eta: number): Vector4 {
  const nodes = [0.07, 0.3, 0.65, 0.95];
  const logs = nodes.map((c) => Math.log(traceFibre(c, eta).residual / c + 1e-9));
  const { m } = Matrix.FromArray(nodes.flatMap((c) => [1, c, c * c, c ** 3])).invert();
  return Vector4.FromArray(
    nodes.map((_, power) => logs.reduce((sum, log, node) => sum + m[4 * power + node] * log, 0)),
  );
}

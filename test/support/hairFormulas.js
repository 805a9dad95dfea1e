// Fibre models in 64-bit floats, straight from the papers. A sample is [eye inclination, light inclination, azimuth].
import { readFileSync } from "node:fs";

const { abs, asin, cos, exp, PI, sin, sqrt } = Math;
const radians = (degrees) => (degrees * PI) / 180;

/** The rows of pbrt's table, gathered by material: { options, samples, expected }. */
export function referenceGroups() {
  const text = readFileSync(new URL("../fixtures/hair-reference.csv", import.meta.url), "utf8");
  const groups = new Map();
  for (const line of text.trim().split(/\r?\n/).slice(1)) {
    const [, , eumelanin, pheomelanin, , , , betaM, betaN, eta, tilt, ...rest] = line.split(",").map(Number);
    const options = {
      eumelanin,
      pheomelanin,
      longitudinalRoughness: betaM,
      azimuthalRoughness: betaN,
      indexOfRefraction: eta,
      cuticleTilt: radians(tilt),
    };
    const key = JSON.stringify(options);
    if (!groups.has(key)) groups.set(key, { options, samples: [], expected: [] });
    groups.get(key).samples.push(rest.slice(0, 3).map(radians));
    groups.get(key).expected.push(rest.slice(3));
  }
  return [...groups.values()];
}

/** Σ|actual − expected| / Σ expected, over lists of colours. */
export function relativeError(actual, expected) {
  const values = actual.flat();
  const sum = (term) => expected.flat().reduce((total, value, at) => total + term(value, values[at]), 0);
  return sum((value, other) => abs(value - other)) / sum((value) => value);
}

export const absorptionOf = ({ eumelanin, pheomelanin }) =>
  [0.419, 0.697, 1.37].map((brown, channel) => eumelanin * brown + pheomelanin * [0.187, 0.4, 1.05][channel]);
export const widthOf = ({ longitudinalRoughness: beta }) => 0.726 * beta + 0.812 * beta ** 2 + 3.7 * beta ** 20;
export const scaleOf = ({ azimuthalRoughness: beta }) =>
  sqrt(PI / 8) * (0.265 * beta + 1.194 * beta ** 2 + 5.372 * beta ** 22);

/** exp(−a) I₀(a), from its integral. */
function scaledBessel(a) {
  let sum = 0;
  for (let step = 0; step < 256; step++) sum += exp(a * (cos(((step + 0.5) * PI) / 256) - 1));
  return sum / 256;
}

/** d'Eon et al. 2011 and Chiang et al. 2016, integrated across the fibre by brute force. */
export function dEon(options, [thetaO, thetaI, phi]) {
  const { indexOfRefraction: eta, cuticleTilt: tilt } = options;
  const M = [1, 0.25, 4, 4].map((factor, lobe) => {
    const v = widthOf(options) ** 2 * factor;
    const tilted = thetaO + [-2, 1, 4, 0][lobe] * tilt;
    const a = (cos(thetaI) * abs(cos(tilted))) / v;
    return (scaledBessel(a) * exp(a - (sin(thetaI) * sin(tilted) + 1) / v)) / (v * (1 - exp(-2 / v)));
  });
  const s = scaleOf(options);
  const logistic = (x) => {
    const q = exp(-abs(x - 2 * PI * Math.round(x / (2 * PI))) / s);
    return q / (s * (1 + q) ** 2 * Math.tanh(PI / (2 * s)));
  };
  const S = [0, 0, 0];
  const steps = 384;
  for (let step = 0; step < steps; step++) {
    const gamma = ((step + 0.5) / steps - 0.5) * PI;
    const inside = asin((sin(gamma) * cos(thetaO)) / sqrt(eta ** 2 - sin(thetaO) ** 2));
    const c = cos(thetaO) * cos(gamma);
    const t = sqrt(1 - (1 - c * c) / eta ** 2);
    const F = (((c - eta * t) / (c + eta * t)) ** 2 + ((eta * c - t) / (eta * c + t)) ** 2) / 2;
    const D = [0, 1, 2].map((p) => logistic(phi - (2 * p * inside - 2 * gamma + p * PI))).concat(1 / (2 * PI));
    absorptionOf(options).forEach((sigma, channel) => {
      const T = exp((-2 * sigma * cos(inside)) / sqrt(1 - (sin(thetaO) / eta) ** 2));
      const A = [F, (1 - F) ** 2 * T, (1 - F) ** 2 * T * T * F, ((1 - F) ** 2 * T ** 3 * F * F) / (1 - T * F)];
      for (let p = 0; p < 4; p++) S[channel] += (M[p] * A[p] * D[p] * cos(gamma) * PI) / (2 * steps);
    });
  }
  return S;
}

/** Karis 2016, for an index of 1.55 and a tilt of 0.035. */
export function karis(options, [thetaO, thetaI, phi]) {
  const gaussian = (shift, factor) => {
    const b = widthOf(options) * factor;
    return exp(-((sin(thetaI) + sin(thetaO) - shift) ** 2) / (2 * b * b)) / (b * sqrt(2 * PI));
  };
  const F = (c) => 0.0465 + 0.9535 * (1 - c) ** 5;
  const cosD = cos((thetaI - thetaO) / 2);
  const a = 1 / (1.19 / cosD + 0.36 * cosD);
  const h = Math.min(cos(phi / 2) * (1 + a * (0.6 - 0.8 * cos(phi))), 1);
  const LoV = cos(thetaI) * cos(thetaO) * cos(phi) + sin(thetaI) * sin(thetaO);
  const [f1, f2] = [F(cosD * sqrt(1 - h * h)), F(cosD / 2)];
  return absorptionOf(options).map((sigma) => {
    const C = exp(-4 * sigma);
    return (
      gaussian(0.07, 1) * 0.25 * cos(phi / 2) * F(sqrt(0.5 + 0.5 * LoV)) +
      gaussian(-0.035, 0.5) *
        (1 - f1) ** 2 *
        C ** (sqrt(1 - (h * a) ** 2) / (2 * cosD)) *
        exp(-3.65 * cos(phi) - 3.98) +
      gaussian(-0.14, 2) * (1 - f2) ** 2 * f2 * C ** (0.8 / cosD) * exp(17 * cos(phi) - 16.78)
    );
  });
}

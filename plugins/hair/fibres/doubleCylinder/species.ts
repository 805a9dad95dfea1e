import { lobeWidth, logisticScale } from "../roughness.js";
import type { FurFibre } from "./cuticle.js";

/** Options for HairPlugin. They leave the colour to the material or the pigments. */
export interface HairSpeciesOptions extends FurFibre {
  readonly model: "doubleCylinder";
  readonly cuticleTilt: number;
  readonly longitudinalRoughness: number;
  readonly azimuthalRoughness: number;
}

/** The roughness, to three places, at which a rising function reaches `value`. */
function solve(rising: (roughness: number) => number, value: number): number {
  let roughness = 0.5;
  for (let step = 0.25; step > 1e-5; step /= 2) roughness += rising(roughness) < value ? step : -step;
  return Math.round(1000 * roughness) / 1000;
}

/** The paper's columns κ, η, α, β_m, β_n, σ_s, σ_m, g and l, with angles in degrees. */
function fit(...row: number[]): HairSpeciesOptions {
  const [shift, along, around] = row.slice(2, 5).map((angle) => (angle * Math.PI) / 180);
  return Object.freeze({
    model: "doubleCylinder",
    medullaRadius: row[0],
    indexOfRefraction: row[1],
    // A mirror moves its highlight by twice its tilt.
    cuticleTilt: Math.round(5000 * shift) / 10000,
    longitudinalRoughness: solve(lobeWidth, along),
    azimuthalRoughness: solve(logisticScale, (around * Math.sqrt(3)) / Math.PI),
    medullaScattering: row[5],
    medullaAbsorption: row[6],
    medullaAnisotropy: row[7],
    cuticleLayers: row[8],
  });
}

/**
 * The fibres that Yan et al. 2017 fitted to measurements, as in `new HairPlugin(material, HairSpecies.cat)`. The
 * numbers are second-hand: docs/hair.md says which are unverified.
 */
export const HairSpecies = /* @__PURE__ */ (() => ({
  bobcat: fit(0.88, 1.69, 5.48, 11.64, 7.49, 1.69, 0.17, 0.44, 0.47),
  cat: fit(0.87, 1.36, 3.65, 5.66, 1.34, 2.47, 0.12, 0.6, 0.44),
  deer: fit(0.91, 1.6, 3.52, 7, 4.53, 2.51, 0.09, 0.46, 0.45),
  dog: fit(0.68, 1.58, 2.94, 5.77, 18.94, 2.44, 0, 0.26, 0.6),
  mouse: fit(0.66, 1.35, 0.55, 8.39, 2.8, 1.34, 0.06, 0.36, 2.36),
  rabbit: fit(0.79, 1.47, 3.14, 11.91, 10.52, 0.78, 0.1, 0.12, 1.03),
  raccoon: fit(0.65, 1.19, 1.81, 7.44, 6.88, 2.3, 0.14, 0.08, 2),
  redFox: fit(0.86, 1.49, 2.64, 9.45, 17.63, 3.15, 0.21, 0.79, 0.68),
  springbok: fit(0.82, 1.48, 4.61, 8.02, 11.46, 2.45, 0.31, 0.19, 0.46),
  human: fit(0.36, 1.2, 0.7, 2.05, 3.75, 3.49, 0, 0.28, 1.79),
}))();

// The table of the double cylinder (Yan et al. 2017, "An Efficient and Practical Near and Far Field Fur Reflectance
// Model"), as doubleCylinder.glsl reads it: the slices of azimuthalTable.ts, then two for the scattered lobes.
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { azimuthOf, blurExits, cosineOf, crossings, Exits, tableSize, type TableData } from "../azimuthalTable.js";
import { cuticleFresnel, halfChords, meetCuticle, meetCuticleDiffusely, type FurFibre } from "./cuticle.js";
import { cosines } from "./profileLayout.js";
import { MedullaProfiles } from "./profiles.js";

const [columns, rowCount, roughnessSlices] = tableSize;
const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** Wraps around the fibre, and widens with each crossing. A logistic lobe of this scale has the same variance. */
function gaussian(x: number, scale: number, lobe: number): number {
  const variance = ((lobe + 1) * (Math.PI * scale) ** 2) / 3;
  return Math.exp((-x * x) / (2 * variance)) + Math.exp(-((2 * Math.PI - x) ** 2) / (2 * variance));
}

/** Traces rays seen at one inclination. Paths are through the cortex. */
function traceFibre(cosO: number, fibre: FurFibre, profiles: MedullaProfiles) {
  const { medullaRadius: radius, medullaScattering: scattering, medullaAbsorption: absorption } = fibre;
  const sine = Math.sqrt(1 - cosO * cosO) / fibre.indexOfRefraction;
  const slant = 1 / Math.sqrt(1 - sine * sine);
  const profile = profiles.across(radius * scattering * slant);
  const exits = new Exits(false);
  // The cosine series of the scattered light over the azimuth.
  const series = new Array<number>(cosines + 1).fill(0);
  let [scatteredPath, internal, internalPath] = [0, 1e-20, 0];

  for (const { gamma, inside, weight } of crossings(cosO, fibre.indexOfRefraction)) {
    const F = cuticleFresnel(cosO * Math.cos(gamma), fibre);
    const { medulla, cortex } = halfChords(Math.sin(inside), radius);
    const T = Math.exp(-2 * medulla * slant * (scattering + absorption));
    const transmitted = weight * (1 - F) ** 2 * T;
    exits.add(gamma, inside, [weight * F, transmitted, transmitted * F * T], 2 * cortex * slant);
    internal += transmitted * F * T;
    internalPath += transmitted * F * T * 4 * cortex * slant;
    if (!medulla) continue;

    const { share, cos, sin } = profile(Math.sin(inside) / radius);
    // A scattered photon's mean path in the medulla is close to its chord, however often it turns (Blanco and
    // Fournier 2003, "An Invariance Property of Diffusive Random Walks").
    const entering = weight * (1 - F) * share * Math.exp(-absorption * (medulla * slant + 0.8 * radius));
    for (const bounces of [0, 1]) {
      const light = entering * (F * T) ** bounces;
      const heading = Math.PI + inside - gamma + bounces * (Math.PI + 2 * inside);
      scatteredPath += light * cortex * slant * (1 + 2 * bounces);
      series[0] += light;
      for (let k = 1; k <= cosines; k++)
        series[k] += 2 * light * (cos[k - 1] * Math.cos(k * heading) - (sin[k - 1] ?? 0) * Math.sin(k * heading));
    }
  }
  const scattered = series[0];
  return {
    exits,
    series,
    sine,
    scattered,
    scatteredPath: scatteredPath / (scattered + 1e-20),
    internalPath: internalPath / internal,
  };
}

/** Refracts light out through the cuticle, onto the columns of the sine of the inclination outside. */
function refractor(fibre: FurFibre): (density: (sine: number) => number) => { values: number[]; escaped: number } {
  const sines = Array.from({ length: columns }, (_, column) => (2 * column) / (columns - 1) - 1);
  const insides = sines.map((sine) => (0.9999 * sine) / fibre.indexOfRefraction);
  const escapes = insides.map((sine) => meetCuticle(sine, fibre).escaped);
  return (density) => {
    // A cylinder sends out less along its axis than the slab that was simulated.
    const weighted = (sine: number) => density(sine) * Math.sqrt(1 - sine * sine);
    const total = (2 * sumOf(sines.map(weighted))) / (columns - 1);
    const values = insides.map((sine, at) => (weighted(sine) * escapes[at]) / (total * fibre.indexOfRefraction));
    return { values, escaped: Math.min((2 * sumOf(values)) / (columns - 1), 1) };
  };
}

export function computeDoubleCylinderTable(fibre: FurFibre): TableData {
  const profiles = new MedullaProfiles(fibre.medullaAnisotropy);
  const depth = fibre.medullaRadius * fibre.medullaScattering;
  const rows = Array.from({ length: rowCount }, (_, row) => traceFibre(cosineOf(row), fibre, profiles));
  const entries = blurExits(
    rows.map(({ exits }) => exits),
    gaussian,
    2,
  );
  const write = (slice: number, row: number, column: number, values: number[]) =>
    entries.set(values, 4 * (((roughnessSlices + slice) * rowCount + row) * columns + column));
  const refract = refractor(fibre);
  const faces = (sine: number) => profiles.along(depth, sine).map(refract);
  const diffuse = refract(() => 1);
  const trip = meetCuticleDiffusely(fibre);
  // Trapped light forgets where it came from, unless the medulla is too dense to cross. Fitted to traced fibres.
  const memory = Math.max(1 - 1.8 / (depth * (1 - fibre.medullaAnisotropy) + 0.5), 0);

  rows.forEach(({ series, sine, scattered, scatteredPath, internalPath }, row) => {
    const [near, far] = faces(sine);
    // The column stands for the share of the far face, so its mean over the scattered light decides what is trapped.
    const farShare = 0.5 - (0.2 * series[1]) / (scattered + 1e-20);
    const trapped = 1 - near.escaped - (far.escaped - near.escaped) * farShare;
    const along = faces(row / (rowCount - 1) / fibre.indexOfRefraction);
    for (let column = 0; column < columns; column++) {
      const first = Math.max(sumOf(series.map((term, k) => term * Math.cos(k * azimuthOf(column)))), 0) / (2 * Math.PI);
      const later = trapped * (memory * first + ((1 - memory) * scattered) / (2 * Math.PI));
      write(0, row, column, [first, later, scatteredPath + trip.outPath, internalPath]);
      const even = diffuse.values[column] / Math.max(diffuse.escaped, 1e-9);
      write(1, row, column, [along[0].values[column], along[1].values[column], even]);
    }
  });

  // Trapped light can get out only once it has scattered again.
  const release = Math.max(trip.escaped * -Math.expm1(-fibre.medullaScattering * trip.medullaPath), 1e-4);
  const kept = Math.exp(-fibre.medullaAbsorption * trip.medullaPath);
  const typical = rows[Math.round(0.85 * rowCount)].scattered;
  return { entries, constants: new Vector4(trip.cortexPath, kept, release, typical) };
}

// What the cuticle does to light that the medulla has scattered. Yan et al. let all of it out, but most meets the
// cuticle too obliquely, and goes back into the medulla until it is lost or turned to a way out.
import { reflectances } from "../azimuthalTable.js";

/** The parameters that a double cylinder's table depends on. */
export interface FurFibre {
  readonly indexOfRefraction: number;
  readonly cuticleLayers: number;
  readonly medullaRadius: number;
  readonly medullaScattering: number;
  readonly medullaAbsorption: number;
  readonly medullaAnisotropy: number;
}

/** The reflectance of a pile of plates (Stokes 1862; Yan et al. 2015), for the cosine of the angle outside. */
export function cuticleFresnel(cosine: number, { indexOfRefraction, cuticleLayers }: FurFibre): number {
  const [s, p] = reflectances(cosine, indexOfRefraction);
  const plate = s / (1 + s) + p / (1 + p);
  return (cuticleLayers * plate) / (1 + (cuticleLayers - 1) * plate);
}

/** Half the chords of a ray that passes the axis at `distance`, in the plane across the fibre. */
export function halfChords(distance: number, radius: number): { medulla: number; cortex: number } {
  const medulla = Math.sqrt(Math.max(radius * radius - distance * distance, 0));
  return { medulla, cortex: Math.sqrt(1 - distance * distance) - medulla };
}

const offsets = 8;

/**
 * Light that leaves the medulla evenly at one inclination inside the fibre.
 * @returns the share that gets out, that share times its path, and the share that is sent back times its two paths
 */
export function meetCuticle(sine: number, fibre: FurFibre) {
  const cosine = Math.sqrt(1 - sine * sine);
  const sums = { escaped: 0, outPath: 0, cortexPath: 0, medullaPath: 0 };
  for (let step = 0; step < offsets; step++) {
    const distance = (fibre.medullaRadius * (step + 0.5)) / offsets;
    const outside = 1 - fibre.indexOfRefraction ** 2 * (1 - cosine * cosine * (1 - distance * distance));
    const escaped = outside > 0 ? 1 - cuticleFresnel(Math.sqrt(outside), fibre) : 0;
    const { medulla, cortex } = halfChords(distance, fibre.medullaRadius);
    sums.escaped += escaped / offsets;
    sums.outPath += (escaped * cortex) / (cosine * offsets);
    sums.cortexPath += (2 * (1 - escaped) * cortex) / (cosine * offsets);
    sums.medullaPath += (2 * (1 - escaped) * medulla) / (cosine * offsets);
  }
  return sums;
}

/** The same for diffuse light: the share that gets out, and the mean paths of the light that does and does not. */
export function meetCuticleDiffusely(fibre: FurFibre): ReturnType<typeof meetCuticle> {
  const steps = 32;
  const sums = { escaped: 1e-9, outPath: 0, cortexPath: 0, medullaPath: 0 };
  for (let step = 0; step < steps; step++) {
    const sine = (step + 0.5) / steps;
    const part = meetCuticle(sine, fibre);
    const weight = (4 * Math.sqrt(1 - sine * sine)) / (Math.PI * steps);
    for (const key of Object.keys(sums) as (keyof typeof sums)[]) sums[key] += weight * part[key];
  }
  const trapped = Math.max(1 - sums.escaped, 1e-9);
  return {
    escaped: Math.min(sums.escaped, 1),
    outPath: sums.outPath / sums.escaped,
    cortexPath: sums.cortexPath / trapped,
    medullaPath: sums.medullaPath / trapped,
  };
}

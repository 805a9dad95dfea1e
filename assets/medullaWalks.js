// Random walks through a fur fibre's medulla, in a plane and without absorption (Yan et al. 2015, "Physically-Accurate
// Fur Reflectance: Modeling, Measurement and Rendering"). Only light that scatters at least once is followed.
const { atan, cos, expm1, log, log1p, PI, sin, sqrt, tan } = Math;

/** Numbers between 0 and 1 that depend only on the seed (Marsaglia 2003, "Xorshift RNGs"). */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** @returns the heading at which the photon leaves, and how far along x it has come by then */
function walk(random, { scattering, anisotropy }, [x, y, heading], chord, isInside) {
  // The first step is drawn from the part of the exponential that ends within the chord.
  let step = -log1p(random() * expm1(-scattering * chord)) / scattering;
  for (;;) {
    x += step * cos(heading);
    y += step * sin(heading);
    if (!isInside(x, y)) return { heading, x };
    // The planar Henyey-Greenstein law.
    heading += 2 * atan(((1 - anisotropy) / (1 + anisotropy)) * tan(PI * (random() - 0.5)));
    step = -log(random()) / scattering;
  }
}

/** Across the fibre: a unit disc, entered along x at `offset`. @returns the angle by which the photon has turned */
export function crossDisc(random, medium, offset) {
  const half = sqrt(1 - offset ** 2);
  return walk(random, medium, [-half, offset, 0], 2 * half, (x, y) => x * x + y * y < 1).heading;
}

/** Along the fibre: a slab 2 thick. `sine` is of the inclination, and points back along the photon's first heading. */
export function crossSlab(random, medium, sine) {
  const start = [-1, 0, -Math.asin(sine)];
  const { heading, x } = walk(random, medium, start, 2 / sqrt(1 - sine ** 2), (x) => x * x < 1);
  return { sine: sin(heading), isThrough: x > 0 };
}

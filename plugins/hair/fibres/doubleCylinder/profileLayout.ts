// How assets/medullaProfiles.ts is laid out, for the script that writes it and the code that reads it. Both of its
// tables run over scattering, then anisotropy, then the way in, then moments.

export interface Axis {
  readonly count: number;
  /** The value at a fraction of the axis. */
  valueAt(fraction: number): number;
  fractionOf(value: number): number;
}

const linear = (count: number, max: number): Axis => ({
  count,
  valueAt: (fraction) => fraction * max,
  fractionOf: (value) => value / max,
});

export const axes = {
  /** Per radius of the medulla, from nearly 0 to 16. Nodes crowd where one more bounce changes most. */
  scattering: {
    count: 6,
    valueAt: (fraction) => (2 * fraction) / (1.125 - fraction) + 1e-3,
    fractionOf: (value) => (1.125 * value) / (value + 2),
  } satisfies Axis,
  anisotropy: /* @__PURE__ */ linear(5, 0.8),
  /** The disc: where a ray enters, in radii of the medulla. */
  offset: /* @__PURE__ */ linear(4, 0.97),
  /** The slab: the sine of the ray's inclination. */
  inclination: /* @__PURE__ */ linear(3, 0.8),
};

/** The disc holds the means of cos kψ, then of sin kψ, for k from 1 up to these. */
export const cosines = 6;
export const sines = 3;

/** The slab holds, for the near face and then the far one, the means of Legendre's polynomials from 1 up to this. */
export const degrees = 5;

/** Legendre's polynomials from 0 to `degrees`, by Bonnet's recursion. */
export function legendre(x: number): number[] {
  const values = [1, x];
  for (let n = 1; n < degrees; n++) values.push(((2 * n + 1) * x * values[n] - n * values[n - 1]) / (n + 1));
  return values;
}

export type Random = () => number;

// 0x9e3779b1 and 0x9e3779b9 are close to 2³² over the golden ratio, so their multiples are spread evenly.

/** The finaliser of Appleby's MurmurHash3: every bit of the result depends on every bit of `x`. */
function mix(x: number): number {
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

/** White noise from 0 up to 1. */
export const randomAt = (index: number): number => (mix(Math.imul(index + 1, 0x9e3779b1)) >>> 0) / 2 ** 32;

/** Numbers from 0 up to 1 that depend only on the seed. They have 30 bits, which engines hold without allocating. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(Math.imul(seed, 0x2c1b3c6d));
  return () => {
    state[0] += 0x9e3779b9;
    return (mix(state[0]) >>> 2) / 2 ** 30;
  };
}

/** The numbers below `count` in a random order (Fisher and Yates). */
export function shuffled(count: number, random: Random): Uint32Array {
  const order = new Uint32Array(count);
  for (let at = 0; at < count; at++) {
    const other = Math.floor(random() * (at + 1));
    order[at] = order[other];
    order[other] = at;
  }
  return order;
}

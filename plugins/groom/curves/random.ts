export type Random = () => number;

/** Numbers from 0 up to 1 that depend only on the seed: a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(Math.imul(seed, 0x2c1b3c6d));
  return () => {
    state[0] += 0x9e3779b9;
    let x = Math.imul(state[0] ^ (state[0] >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 2) / 2 ** 30;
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

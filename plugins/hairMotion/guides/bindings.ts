// A binding is one texel: three links, then the weights of the second and third in 12 bits each. A link's whole part is
// a guide. Twice its fraction is the place on that guide, from 0 at the root to 1 at the tip, of a card's vertex or of a
// strand's tip. Cards have a second texel, with the direction of the hair.

/** Three to follow, and a fourth at whose distance a weight reaches zero. */
export const neighbourCount = 4;

const weights = /* @__PURE__ */ new Float64Array(3);

/** With 8,192 guides, a float has just enough digits to keep 0.999 below the next. */
export const linkTo = (guide: number, place: number): number => guide + Math.min(Math.max(place / 2, 0), 0.999);

/**
 * Weights for the nearest three of a search, which change smoothly as neighbours come and go (Franke and
 * Nielson 1980, "Smooth Interpolation of Large Sets of Scattered Data"). Hair across a parting is far, and gets none.
 * @param available the number of guides
 * @returns an array that is reused
 */
export function weighNeighbours(
  { squaredDistances }: { squaredDistances: Float64Array },
  available: number,
): Float64Array {
  const nearest = Math.sqrt(squaredDistances[0]);
  const cutoff = available < neighbourCount ? 0 : 1 / Math.sqrt(squaredDistances[3]);
  let sum = 0;
  for (let rank = 0; rank < 3; rank++) {
    const weight = nearest && rank < available ? (1 / Math.sqrt(squaredDistances[rank]) - cutoff) ** 2 : 0;
    sum += weights[rank] = weight;
  }
  for (let rank = 0; rank < 3; rank++) weights[rank] = sum ? weights[rank] / sum : +(rank === 0);
  return weights;
}

export const packWeights = (weights: Float64Array): number =>
  4096 * Math.floor(4095 * weights[1]) + Math.floor(4095 * weights[2]);

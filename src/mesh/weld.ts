import type { FloatArray } from "@babylonjs/core/types.js";

/** Positions closer than about this fraction of the model's size count as one. */
const tolerance = 2 ** -17;

/** For each vertex, the first vertex at the same position. Linear in time. */
export function weldPositions(positions: FloatArray): Uint32Array {
  const count = positions.length / 3;
  let size = 0;
  for (let index = 3; index < positions.length; index++) {
    size = Math.max(size, Math.abs(positions[index] - positions[index % 3]) || 0);
  }
  // With a power of two, round coordinates fall in the middle of a cell, where rounding noise cannot split them.
  const scale = 1 / (tolerance * 2 ** Math.floor(Math.log2(size || 1)));
  const cells = new Int32Array(positions.length);
  for (let index = 0; index < cells.length; index++) cells[index] = Math.round(positions[index] * scale);

  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const first = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    const x = cells[3 * vertex],
      y = cells[3 * vertex + 1],
      z = cells[3 * vertex + 2];
    // The primes of Teschner et al. 2003, "Optimized Spatial Hashing", then a mix, since cells share low zero bits.
    const hash = Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791);
    let slot = (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 7) & mask;
    let other = table[slot];
    while (other >= 0 && (cells[3 * other] !== x || cells[3 * other + 1] !== y || cells[3 * other + 2] !== z)) {
      slot = (slot + 1) & mask;
      other = table[slot];
    }
    if (other < 0) table[slot] = other = vertex;
    first[vertex] = other;
  }
  return first;
}

/**
 * For each vertex, the first at the same position and UV: those that were split only for their normals are one again.
 * @param places from `weldPositions`
 */
export function weldUvs(places: Uint32Array, uvs: FloatArray): Uint32Array {
  const flat = new Float32Array(3 * places.length).map((_, at) => (at % 3 < 2 ? uvs[at - Math.floor(at / 3)] : 0));
  const texels = weldPositions(flat);
  const firsts = new Map<number, number>();
  return places.map((place, vertex) => {
    const key = place * places.length + texels[vertex];
    if (!firsts.has(key)) firsts.set(key, vertex);
    return firsts.get(key)!;
  });
}

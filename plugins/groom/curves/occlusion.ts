// From the density of hair in a grid to how hidden each cell is. Each loop is a small function of its own, which engines
// optimise sooner: a groom is grown once, so most of its time is spent warming up.

type Shape = readonly [number, number, number];

/** As groomFibres in formulas.glsl: n fibres are stored as n / (n + this). */
const halfHidden = 2;

/** 1 for the cells off the border. */
function innerCells([columns, rows, slices]: Shape): Uint8Array {
  const inner = new Uint8Array(columns * rows * slices);
  for (let z = 1; z < slices - 1; z++) {
    for (let y = 1; y < rows - 1; y++) inner.fill(1, (z * rows + y) * columns + 1, (z * rows + y + 1) * columns - 1);
  }
  return inner;
}

/** Sums a grid from every cell outward, both ways along the line whose cells lie `offset` apart. */
function sumAlong(grid: Float32Array, inner: Uint8Array, offset: number, ahead: Float32Array, behind: Float32Array) {
  for (let at = 0, back = grid.length - 1; back >= 0; at++, back--) {
    if (inner[at]) behind[at] = behind[at - offset] + grid[at - offset];
    if (inner[back]) ahead[back] = ahead[back + offset] + grid[back + offset];
  }
}

function countEnclosed(enclosed: Uint8Array, ahead: Float32Array, behind: Float32Array): void {
  for (let at = 0; at < enclosed.length; at++) enclosed[at] += +(Math.min(ahead[at], behind[at]) > 0.1);
}

/** Empty cells with roots on opposite sides are inside the head, which lets no light through. */
function fillSkull(density: Float32Array, enclosed: Uint8Array): void {
  for (let at = 0; at < enclosed.length; at++)
    if (enclosed[at] > 3 && density[at] < 0.02) density[at] = enclosed[at] - 3;
}

/** Adds one line's two directions to bands 0 and 1 of each cell's spherical harmonics. */
function project(sums: Float32Array, ahead: Float32Array, behind: Float32Array, x: number, y: number, z: number): void {
  const inverseLength = 1 / Math.hypot(x, y, z);
  const half = halfHidden * inverseLength;
  for (let at = 0; at < ahead.length; at++) {
    const front = ahead[at] / (ahead[at] + half);
    const back = behind[at] / (behind[at] + half);
    const slope = (front - back) * inverseLength;
    sums[4 * at] += slope * x;
    sums[4 * at + 1] += slope * y;
    sums[4 * at + 2] += slope * z;
    sums[4 * at + 3] += front + back;
  }
}

function toBytes(sums: Float32Array): Uint8Array {
  const texels = new Uint8Array(sums.length);
  for (let at = 0; at < sums.length; at++)
    texels[at] = (at & 3) < 3 ? 128 + (127 * 3 * sums[at]) / 26 + 0.5 : (255 * sums[at]) / 26;
  return texels;
}

/**
 * Looks along the 13 lines through each cell and its neighbours.
 * @param density the fibres that a ray meets in each cell; the skull is added to it
 * @param roots how many strands start in each cell
 * @returns the texels of a HairVolume
 */
export function measureOcclusion(shape: Shape, density: Float32Array, roots: Float32Array): Uint8Array {
  const inner = innerCells(shape);
  const [ahead, behind] = [new Float32Array(inner.length), new Float32Array(inner.length)];
  const sweep = (grid: Float32Array, visit: (x: number, y: number, z: number) => void) => {
    for (let line = 14; line < 27; line++) {
      const [x, y, z] = [line, line / 3, line / 9].map((digits) => ((digits | 0) % 3) - 1);
      sumAlong(grid, inner, (x + shape[0] * (y + shape[1] * z)) | 0, ahead, behind);
      visit(x, y, z);
    }
  };
  const enclosed = new Uint8Array(inner.length);
  sweep(roots, () => countEnclosed(enclosed, ahead, behind));
  fillSkull(density, enclosed);
  const sums = new Float32Array(4 * inner.length);
  sweep(density, (x, y, z) => project(sums, ahead, behind, x, y, z));
  return toBytes(sums);
}

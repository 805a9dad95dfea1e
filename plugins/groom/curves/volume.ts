// How much hair lies between each place and the outside, in every direction.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { fullWidth } from "./grow.js";
import { boundsOf, distance } from "./guides.js";
import { measureOcclusion } from "./occlusion.js";

/** Strands with equally many points, in an order in which any first part is a fair sample. */
export interface Strands {
  readonly count: number;
  readonly pointCount: number;
  readonly positions: Float32Array;
}

/** Empty cells around the hair. */
const margin = 2;
const maxCells = 48_000;
const maxSamples = 80_000;
/** Strands may change places within batches of this size, and still give the same volume. */
export const batchSize = 32;

export class HairVolume {
  /** The box of the hair, and the larger one of the cells. */
  readonly bounds: { min: Vector3; size: Vector3 };
  readonly min: Vector3;
  readonly size: Vector3;
  readonly cell: number;
  readonly shape: [number, number, number];
  readonly meanLength: number;
  /** The strand width that the volume was made for. */
  readonly width: number;
  /** RGBA for each cell: how hidden it is toward a direction d is alpha + d · (2 rgb − 1), in bytes. */
  readonly texels: Uint8Array;

  constructor({ count, pointCount, positions }: Strands) {
    const { min, size } = (this.bounds = boundsOf(positions));
    const cells = Math.min(Math.max((count * pointCount) / 10, 1000), maxCells);
    // The odd factor keeps the number of cells from hanging on a rounding error.
    const cell = (this.cell = Math.max(
      Math.cbrt((size.x * size.y * size.z) / cells),
      size.length() / (2.71 * Math.cbrt(cells)),
    ));
    this.shape = size.asArray().map((side) => (Math.ceil(side / cell) | 0) + 2 * margin + 1) as typeof this.shape;
    this.size = Vector3.FromArray(this.shape).scaleInPlace(cell);
    this.min = size.subtract(this.size).scaleInPlace(0.5).addInPlace(min);

    const density = new Float32Array(this.shape[0] * this.shape[1] * this.shape[2]);
    const roots = density.slice();
    const sampled = Math.min(count, batchSize * Math.ceil(maxSamples / pointCount / batchSize));
    let total = 0;
    for (let strand = 0; strand < sampled; strand++) {
      const first = 3 * strand * pointCount;
      this.splat(roots, positions, first, 0, 1);
      total += this.splatStrand(density, positions, first, first + 3 * pointCount - 3);
    }
    this.meanLength = total / sampled;
    this.width = fullWidth(size, count * this.meanLength);
    // The fibres that a ray meets in one cell. It sees them at a mean sine of π / 4.
    const scale = ((Math.PI / 4) * this.width * count) / (sampled * cell * cell);
    for (let at = 0; at < density.length; at++) density[at] *= scale;
    this.texels = measureOcclusion(this.shape, density, roots);
  }

  /** How much more hidden a root is than a tip, beyond what the cells show. */
  get rootDepth(): number {
    return 0.5 * Math.min(this.cell / this.meanLength, 1);
  }

  /** The first byte of the cell that holds a point. */
  texelAt(positions: ArrayLike<number>, at: number): number {
    const { min, cell, shape } = this;
    const x = Math.floor((positions[at] - min.x) / cell);
    const y = Math.floor((positions[at + 1] - min.y) / cell);
    return 4 * (x + shape[0] * (y + shape[1] * Math.floor((positions[at + 2] - min.z) / cell)));
  }

  /** How hidden some places are on average, and how much less toward each direction. */
  sample(places: Vector3[]): { hidden: number; outward: Vector3 } {
    const { texels, bounds } = this;
    const max = bounds.min.add(bounds.size);
    const outward = Vector3.Zero();
    let hidden = 0;
    for (const place of places) {
      const at = this.texelAt(Vector3.Clamp(place, bounds.min, max).asArray(), 0);
      outward.addInPlaceFromFloats(128 - texels[at], 128 - texels[at + 1], 128 - texels[at + 2]);
      hidden += texels[at + 3] / (255 * places.length);
    }
    return { hidden, outward: outward.scaleInPlace(1 / (127 * places.length)) };
  }

  /** Adds each stretch of a strand to the cells that it passes. @returns its length */
  private splatStrand(grid: Float32Array, positions: Float32Array, first: number, last: number): number {
    let total = 0;
    for (let at = first; at < last; at += 3) {
      const length = distance(positions, at, positions, at + 3);
      const steps = Math.ceil(length / (2 * this.cell));
      for (let step = 0; step < steps; step++) this.splat(grid, positions, at, (step + 0.5) / steps, length / steps);
      total += length;
    }
    return total;
  }

  /** Shares an amount among the eight cells around the place a fraction `t` of the way from a point to the next. */
  private splat(grid: Float32Array, positions: Float32Array, at: number, t: number, amount: number): void {
    const { min, cell, shape } = this;
    const x = (positions[at] * (1 - t) + positions[at + 3] * t - min.x) / cell - 0.5;
    const y = (positions[at + 1] * (1 - t) + positions[at + 4] * t - min.y) / cell - 0.5;
    const z = (positions[at + 2] * (1 - t) + positions[at + 5] * t - min.z) / cell - 0.5;
    const u = x - (x | 0),
      v = y - (y | 0),
      w = z - (z | 0);
    for (let row = 0; row < 4; row++) {
      const index = (x | 0) + shape[0] * ((y | 0) + (row & 1) + shape[1] * ((z | 0) + (row >> 1)));
      const share = amount * (row & 1 ? v : 1 - v) * (row >> 1 ? w : 1 - w);
      grid[index] += share * (1 - u);
      grid[index + 1] += share * u;
    }
  }
}

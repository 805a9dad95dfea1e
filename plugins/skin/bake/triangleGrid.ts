import { edgeProducts } from "../../../src/mesh/triangles.js";

/** The longest side of a grid, in cells. It bounds the memory, and the steps of a ray. */
const maxCells = 160;
/** Lets a ray along an edge hit the triangles on both sides of it. */
const edgeTolerance = 1e-4;

/** Triangles sorted into cubic cells, for short rays. */
export class TriangleGrid {
  /** The longest side of the triangles' box. */
  readonly extent: number;
  readonly cellSize: number;
  private readonly corner = [Infinity, Infinity, Infinity];
  private readonly sides: number[];
  /** Where each cell's triangles start in `members`. */
  private readonly starts: Uint32Array;
  private readonly members: Uint32Array;

  constructor(
    readonly positions: Float32Array,
    readonly normals: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    const { corner } = this;
    const far = [-Infinity, -Infinity, -Infinity];
    for (let at = 0; at < positions.length; at++) {
      if (!Number.isFinite(positions[at])) continue;
      corner[at % 3] = Math.min(corner[at % 3], positions[at]);
      far[at % 3] = Math.max(far[at % 3], positions[at]);
    }
    const sizes = far.map((end, axis) => Math.max(end - corner[axis], 0));
    this.extent = Math.max(...sizes) || 1;
    // A surface fills a number of cells that grows with the square of the side, so each holds about as many triangles.
    this.cellSize = this.extent / Math.min(Math.max(Math.sqrt(indices.length / 20), 8), maxCells);
    this.sides = sizes.map((size) => Math.floor(size / this.cellSize) + 1);

    const starts = (this.starts = new Uint32Array(this.sides[0] * this.sides[1] * this.sides[2] + 1));
    const boxes = this.findBoxes();
    this.fill(boxes, null);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    this.fill(boxes, (this.members = new Uint32Array(starts[starts.length - 1])));
  }

  /** The cell that holds a point, or −1 outside the grid. */
  cellAt(x: number, y: number, z: number): number {
    const { corner, cellSize, sides } = this;
    const i = Math.floor((x - corner[0]) / cellSize);
    const j = Math.floor((y - corner[1]) / cellSize);
    const k = Math.floor((z - corner[2]) / cellSize);
    const isInside = i >= 0 && j >= 0 && k >= 0 && i < sides[0] && j < sides[1] && k < sides[2];
    return isInside ? i + sides[0] * (j + sides[1] * k) : -1;
  }

  isFilled(cell: number): boolean {
    return this.starts[cell + 1] > this.starts[cell];
  }

  /** How far a vertex is from where a ray against its normal leaves the body, or Infinity if that is beyond `reach`. */
  depthBelow(vertex: number, reach: number): number {
    const { positions: p, normals: n, corner, cellSize, starts, members } = this;
    const at = 3 * vertex;
    // Amanatides and Woo 1987, "A Fast Voxel Traversal Algorithm": the distance to the next wall on each axis.
    const firstWall = (axis: number) => {
      const within = ((p[at + axis] - corner[axis]) / cellSize) % 1;
      return n[at + axis] ? ((n[at + axis] > 0 ? within : 1 - within) * cellSize) / Math.abs(n[at + axis]) : Infinity;
    };
    let wallX = firstWall(0),
      wallY = firstWall(1),
      wallZ = firstWall(2);
    let nearest = Infinity;
    for (let from = 0; from < Math.min(nearest, reach);) {
      const to = Math.min(wallX, wallY, wallZ);
      const middle = (from + to) / 2;
      const cell = this.cellAt(p[at] - middle * n[at], p[at + 1] - middle * n[at + 1], p[at + 2] - middle * n[at + 2]);
      if (cell < 0 && to > from) break;
      for (let slot = starts[cell]; slot < starts[cell + 1]; slot++)
        nearest = Math.min(nearest, this.exit(at, members[slot]));
      if (to === wallX) wallX += cellSize / Math.abs(n[at]);
      else if (to === wallY) wallY += cellSize / Math.abs(n[at + 1]);
      else wallZ += cellSize / Math.abs(n[at + 2]);
      from = to;
    }
    return nearest <= reach ? nearest : Infinity;
  }

  /** Möller and Trumbore 1997, "Fast, Minimum Storage Ray/Triangle Intersection", for faces that the ray leaves by. */
  private exit(at: number, first: number): number {
    const { positions: p, normals: n, indices } = this;
    const a = 3 * indices[first],
      b = 3 * indices[first + 1],
      c = 3 * indices[first + 2];
    const dx = -n[at],
      dy = -n[at + 1],
      dz = -n[at + 2];
    const outward =
      dx * (n[a] + n[b] + n[c]) + dy * (n[a + 1] + n[b + 1] + n[c + 1]) + dz * (n[a + 2] + n[b + 2] + n[c + 2]);
    if (!(outward > 0)) return Infinity;
    const { x, y, z } = edgeProducts(p, a, b, c);
    const determinant = -(dx * x + dy * y + dz * z);
    const sx = p[at] - p[a],
      sy = p[at + 1] - p[a + 1],
      sz = p[at + 2] - p[a + 2];
    const distance = (sx * x + sy * y + sz * z) / determinant;
    // Nearer than this is the vertex's own face, or the back of a sheet.
    if (!(distance > 1e-5 * this.extent)) return Infinity;
    const qx = (sy * dz - sz * dy) / determinant,
      qy = (sz * dx - sx * dz) / determinant,
      qz = (sx * dy - sy * dx) / determinant;
    const u = qx * (p[c] - p[a]) + qy * (p[c + 1] - p[a + 1]) + qz * (p[c + 2] - p[a + 2]);
    const v = qx * (p[a] - p[b]) + qy * (p[a + 1] - p[b + 1]) + qz * (p[a + 2] - p[b + 2]);
    return Math.min(u, v, 1 - u - v) >= -edgeTolerance ? distance : Infinity;
  }

  /** For each triangle and axis, its first and last cell. */
  private findBoxes(): Uint8Array {
    const { positions: p, indices, corner, cellSize } = this;
    const boxes = new Uint8Array(2 * indices.length);
    for (let first = 0; first < indices.length; first += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = p[3 * indices[first] + axis],
          b = p[3 * indices[first + 1] + axis],
          c = p[3 * indices[first + 2] + axis];
        boxes[2 * (first + axis)] = (Math.min(a, b, c) - corner[axis]) / cellSize;
        boxes[2 * (first + axis) + 1] = (Math.max(a, b, c) - corner[axis]) / cellSize;
      }
    }
    return boxes;
  }

  /** A counting sort: without `members` it counts each cell's triangles, and with them it moves `starts` back. */
  private fill(boxes: Uint8Array, members: Uint32Array | null): void {
    const { starts, sides } = this;
    for (let at = 0; at < boxes.length; at += 6) {
      for (let k = boxes[at + 4]; k <= boxes[at + 5]; k++) {
        for (let j = boxes[at + 2]; j <= boxes[at + 3]; j++) {
          const row = sides[0] * (j + sides[1] * k);
          for (let cell = row + boxes[at]; cell <= row + boxes[at + 1]; cell++) {
            if (members) members[--starts[cell]] = at / 2;
            else starts[cell]++;
          }
        }
      }
    }
  }
}

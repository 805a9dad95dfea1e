// What skin needs to know of its mesh, in the geometry's own units.
import { concatenate } from "../../../src/arrays.js";
import { nextCorner, weightedNormals, type Triangles } from "../../../src/mesh/triangles.js";
import { weldPositions } from "../../../src/mesh/weld.js";
import { TriangleGrid } from "./triangleGrid.js";

/**
 * The numbers of one vertex, which are equal wherever vertices coincide:
 * - 0: the curvature. 1: one over the thickness, or 0 where the body is thick or open.
 * - 4 to 7: from where light can reach the far face, as the first two bands of spherical harmonics.
 */
export const shapeSize = 8;

/** A part that is thicker than this share of the model lets no light through. */
const thickest = 0.2;

/** Toward the faces and the corners of a cube. */
const directions = /* @__PURE__ */ Array.from({ length: 27 }, (_, at) =>
  [1, 3, 9].map((place) => (Math.floor(at / place) % 3) - 1),
)
  .filter(([x, y, z]) => (x + y + z) % 2)
  .map((direction) => direction.map((value) => value / Math.hypot(...direction)));

function normalize(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
    for (let axis = at; axis < at + 3; axis++) vectors[axis] = vectors[axis] / length || 0;
  }
  return vectors;
}

/** The whole triangles of all parts, numbered as one mesh. */
function joinIndices(parts: readonly Triangles[]): Uint32Array {
  const counts = parts.map(({ indices }) => indices.length - (indices.length % 3));
  const joined = new Uint32Array(counts.reduce((sum, count) => sum + count, 0));
  let [at, offset] = [0, 0];
  parts.forEach(({ indices, positions }, part) => {
    for (let corner = 0; corner < counts[part]; corner++) joined[at++] = offset + indices[corner];
    offset += positions.length / 3;
  });
  return joined;
}

/** How far the normal turns along a vertex's edges, over their length. Hollows scatter as bulges do. */
function writeCurvatures(shapes: Float32Array, p: Float32Array, n: Float32Array, welded: Uint32Array): void {
  const lengths = new Float32Array(p.length / 3);
  for (let corner = 0; corner < welded.length; corner++) {
    const a = welded[corner],
      b = welded[nextCorner(corner)];
    const x = p[3 * a] - p[3 * b],
      y = p[3 * a + 1] - p[3 * b + 1],
      z = p[3 * a + 2] - p[3 * b + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < Infinity)) continue;
    const turn = x * (n[3 * a] - n[3 * b]) + y * (n[3 * a + 1] - n[3 * b + 1]) + z * (n[3 * a + 2] - n[3 * b + 2]);
    shapes[shapeSize * a] += Math.abs(turn) / length;
    shapes[shapeSize * b] += Math.abs(turn) / length;
    lengths[a] += length;
    lengths[b] += length;
  }
  for (let vertex = 0; vertex < lengths.length; vertex++) shapes[shapeSize * vertex] /= lengths[vertex] || 1;
}

const cosineTo = (direction: number[], vectors: ArrayLike<number>, at: number) =>
  direction[0] * vectors[at] + direction[1] * vectors[at + 1] + direction[2] * vectors[at + 2];

/** Walks the grid from a point, to the side of `inward`. The first two cells are skipped: they hold the part itself. */
function findOpening(grid: TriangleGrid, [x, y, z]: Float32Array, inward: number[]): number[] {
  const opening = [0, 0, 0, 0];
  for (const direction of directions) {
    if (cosineTo(direction, inward, 0) < 0.3) continue;
    let cell: number;
    let distance = 2 * grid.cellSize;
    do {
      distance += 0.7 * grid.cellSize;
      cell = grid.cellAt(x + distance * direction[0], y + distance * direction[1], z + distance * direction[2]);
    } while (cell >= 0 && !grid.isFilled(cell));
    if (cell >= 0) continue;
    // The first band is weighted by 2 in place of 3, which keeps it from ringing.
    for (let axis = 0; axis < 3; axis++) opening[axis] += (2 * direction[axis]) / directions.length;
    opening[3] += 1 / directions.length;
  }
  return opening;
}

function writeThickness(shapes: Float32Array, grid: TriangleGrid, first: Uint32Array): void {
  const { positions: p, normals } = grid;
  const openings = new Map<number, number[]>();
  for (let vertex = 0; vertex < first.length; vertex++) {
    const at = shapeSize * first[vertex];
    // Where faces meet at a crease, the thinnest way through counts.
    const thinness = Math.fround(1 / grid.depthBelow(vertex, thickest * grid.extent));
    if (thinness < shapes[at + 1]) continue;
    shapes[at + 1] = thinness;
    // Vertices of one cell that face one way share their opening.
    let inward = 0;
    for (let other = 1; other < directions.length; other++) {
      if (cosineTo(directions[other], normals, 3 * vertex) < cosineTo(directions[inward], normals, 3 * vertex))
        inward = other;
    }
    const key = grid.cellAt(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2]) * directions.length + inward;
    let opening = openings.get(key);
    if (!opening)
      openings.set(key, (opening = findOpening(grid, p.subarray(3 * vertex, 3 * vertex + 3), directions[inward])));
    for (let index = 0; index < 4; index++) shapes[at + 4 + index] = opening[index];
  }
}

/** Gives each vertex the mean of the triangles round it. */
function smooth(shapes: Float32Array, welded: Uint32Array): Float32Array {
  const sums = new Float32Array(shapes.length);
  const counts = new Uint32Array(shapes.length / shapeSize);
  for (let corner = 0; corner < welded.length; corner += 3) {
    const a = shapeSize * welded[corner],
      b = shapeSize * welded[corner + 1],
      c = shapeSize * welded[corner + 2];
    for (let index = 0; index < shapeSize; index++) {
      const sum = shapes[a + index] + shapes[b + index] + shapes[c + index];
      sums[a + index] += sum;
      sums[b + index] += sum;
      sums[c + index] += sum;
    }
  }
  for (let corner = 0; corner < welded.length; corner++) counts[welded[corner]] += 3;
  for (let at = 0; at < sums.length; at++) sums[at] /= counts[Math.floor(at / shapeSize)] || 1;
  return sums;
}

/**
 * @param parts pieces of one surface, in one space
 * @returns the numbers of each part's vertices
 */
export function bakeShapes(parts: readonly Triangles[]): Float32Array[] {
  const positions = concatenate(parts.map((part) => part.positions));
  const own = concatenate(parts.map(weightedNormals));
  const indices = joinIndices(parts);
  const first = weldPositions(positions);
  const welded = indices.map((vertex) => first[vertex]);
  const shared = new Float32Array(own.length);
  for (let at = 0; at < own.length; at++) shared[3 * first[Math.floor(at / 3)] + (at % 3)] += own[at];

  const rough = new Float32Array(shapeSize * first.length);
  writeCurvatures(rough, positions, normalize(shared), welded);
  writeThickness(rough, new TriangleGrid(positions, normalize(own), indices), first);
  const shapes = smooth(smooth(rough, welded), welded);

  let vertex = 0;
  return parts.map((part) => {
    const result = new Float32Array((shapeSize * part.positions.length) / 3);
    for (let at = 0; at < result.length; vertex++) {
      for (let index = 0; index < shapeSize; index++) result[at++] = shapes[shapeSize * first[vertex] + index];
    }
    return result;
  });
}

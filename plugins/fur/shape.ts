import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { concatenate } from "../../src/arrays.js";
import { computeSmoothNormals } from "../../src/mesh/smoothNormals.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import { nextCorner, type Triangles } from "../../src/mesh/triangles.js";
import { weldPositions } from "../../src/mesh/weld.js";
import { distancesToSeams } from "./seams.js";

/**
 * The numbers of one vertex, which are equal wherever vertices coincide:
 * - 0 to 2: the smooth normal. 3: 1 if that is the vertex's own, so that morphs can turn it without tearing the coat.
 * - 4: the radius of curvature. 5: the room for fur, which is the radius of the tightest bulge or hollow nearby.
 * - 6: how far the normal turns toward its neighbours. 7: the distance to a seam, which alone differs across seams.
 */
export const shapeSize = 8;

/** The total area of the triangles. */
export function areaOf(p: ArrayLike<number>, indices: ArrayLike<number>): number {
  let area = 0;
  for (let corner = 0; corner + 2 < indices.length; corner += 3) {
    let uu = 0;
    let uv = 0;
    let vv = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = p[3 * indices[corner + 1] + axis] - p[3 * indices[corner] + axis];
      const v = p[3 * indices[corner + 2] + axis] - p[3 * indices[corner] + axis];
      uu += u * u;
      uv += u * v;
      vv += v * v;
    }
    area += Math.sqrt(uu * vv - uv * uv) / 2 || 0;
  }
  return area;
}

/** Writes the first four numbers of each vertex of each part. */
export function writeNormals(parts: readonly Triangles[], shapes: readonly Float32Array[]): void {
  const smooth = computeSmoothNormals(parts);
  let from = 0;
  parts.forEach(({ positions, normals }, part) => {
    for (let own = 0, to = 0; own < positions.length; own += 3, from += 3, to += shapeSize) {
      const isOwn = !!normals && !(smooth[from] || smooth[from + 1] || smooth[from + 2]);
      const source = isOwn ? normals : smooth;
      const at = isOwn ? own : from;
      const length = Math.sqrt(source[at] ** 2 + source[at + 1] ** 2 + source[at + 2] ** 2);
      for (let axis = 0; axis < 3; axis++) shapes[part][to + axis] = source[at + axis] / length || 0;
      shapes[part][to + 3] = +isOwn;
    }
  });
}

/** Calls `visit` with the two ends of every side of every triangle, as vertices of all parts together. */
function forEachEdge(parts: Triangles[], visit: (a: number, b: number) => void): void {
  let offset = 0;
  for (const { indices, positions } of parts) {
    for (let corner = 0; corner < indices.length - (indices.length % 3); corner++) {
      visit(offset + indices[corner], offset + indices[nextCorner(corner)]);
    }
    offset += positions.length / 3;
  }
}

/** The room for fur at a vertex. */
export const roomOf = (shape: Float32Array, vertex: number): number => shape[shapeSize * vertex + 5];

/** The numbers of all vertices, for each of the meshes that form one surface. */
export function computeShapes(meshes: readonly Mesh[]): Float32Array[] {
  const parts = meshes.map(outerSide);
  const p = concatenate(parts.map((part) => part.positions));
  const shapes = parts.map(({ positions }) => new Float32Array((shapeSize * positions.length) / 3));
  writeNormals(parts, shapes);
  const n = concatenate(shapes);
  const first = weldPositions(p);
  const size = Math.sqrt(parts.reduce((sum, part) => sum + areaOf(part.positions, part.indices), 0)) || 1;

  // Along an edge, the curvature is the change of the normal over the change of position.
  const turns = new Float32Array(first.length);
  const bends = new Float32Array(first.length);
  const lengths = new Float32Array(first.length);
  const spreads = new Float32Array(first.length);
  forEachEdge(parts, (a, b) => {
    let turn = 0;
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const step = p[3 * a + axis] - p[3 * b + axis];
      turn += step * (n[shapeSize * a + axis] - n[shapeSize * b + axis]);
      square += step * step;
    }
    if (!(square > 0 && square < Infinity)) return;
    const angle = Math.max(turn, 0) / Math.sqrt(square);
    for (let end = 0; end < 2; end++) {
      const vertex = first[end ? a : b];
      turns[vertex] += angle;
      bends[vertex] += Math.abs(turn) / Math.sqrt(square);
      lengths[vertex] += Math.sqrt(square);
      spreads[vertex] = Math.max(spreads[vertex], angle / 2);
    }
  });

  // Averaging over neighbours keeps small wrinkles from making the coat lumpy.
  for (let pass = 0; pass < 2; pass++) {
    const [oldTurns, oldBends, oldLengths] = [turns.slice(), bends.slice(), lengths.slice()];
    forEachEdge(parts, (a, b) => {
      turns[first[a]] += oldTurns[first[b]] / 6;
      bends[first[a]] += oldBends[first[b]] / 6;
      lengths[first[a]] += oldLengths[first[b]] / 6;
    });
  }

  // A flat surface counts as a very large ball.
  const radiiOf = (angles: Float32Array) =>
    lengths.map((length, at) => Math.min(length / angles[at] || size, 4 * size));
  const radii = radiiOf(turns);
  const rooms = radiiOf(bends);
  // Long fur beside short would fold the hull over it, so the room grows no faster than the way along the skin.
  for (let pass = 0; pass < 6; pass++) {
    forEachEdge(parts, (a, b) => {
      if (rooms[first[b]] >= rooms[first[a]]) return;
      let square = 0;
      for (let axis = 0; axis < 3; axis++) square += (p[3 * a + axis] - p[3 * b + axis]) ** 2;
      if (square >= 0) rooms[first[a]] = Math.min(rooms[first[a]], rooms[first[b]] + Math.sqrt(square));
    });
  }

  let vertex = 0;
  shapes.forEach((shape, part) => {
    const distances = distancesToSeams(meshes[part]);
    for (let own = 0; own < distances.length; own++, vertex++) {
      const shared = first[vertex];
      const at = shapeSize * own;
      shape[at + 4] = radii[shared];
      shape[at + 5] = Math.min(rooms[shared], radii[shared]);
      shape[at + 6] = spreads[shared];
      shape[at + 7] = Math.min(distances[own], radii[shared]) || 0;
    }
  });
  return shapes;
}

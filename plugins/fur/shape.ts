import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { concatenate } from "../../src/arrays.js";
import { computeSmoothNormals } from "../../src/mesh/smoothNormals.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import { nextCorner, type Triangles } from "../../src/mesh/triangles.js";
import { weldPositions } from "../../src/mesh/weld.js";
import { distancesToSeams } from "./seams.js";

/** The name of the vertex attribute. */
export const shapeKind = "furShape";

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

/** Unit normals that agree wherever vertices coincide. */
function unitNormals(parts: Triangles[]): Float32Array {
  const normals = computeSmoothNormals(parts);
  const own = concatenate(parts.map((part) => part.normals ?? new Float32Array(part.positions.length)));
  for (let at = 0; at < normals.length; at += 3) {
    const from = normals[at] || normals[at + 1] || normals[at + 2] ? normals : own;
    const length = Math.hypot(from[at], from[at + 1], from[at + 2]) || 1;
    for (let axis = at; axis < at + 3; axis++) normals[axis] = from[axis] / length;
  }
  return normals;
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

/** How many steps of the packed radius double it. vertex.glsl unpacks it too. */
const stepsPerOctave = 256;

/** The radius of curvature, from the fourth number of a vertex. */
export const radiusOf = (packed: number): number => 2 ** (Math.floor(packed) / stepsPerOctave);

/** The room for fur, from the same number. */
export const roomOf = (packed: number): number => radiusOf(packed) * (packed - Math.floor(packed)) ** 2;

const pack = (radius: number, room: number) =>
  Math.round(stepsPerOctave * Math.log2(radius)) + Math.min(Math.sqrt(room / radius), 0.998);

/**
 * Four numbers for each vertex of meshes that form one surface, equal wherever vertices coincide. WebGPU has no vertex
 * buffer to spare, so they are packed.
 * - The first three are the smooth normal. The whole part of its length is 1 + the distance to a seam in 256ths of the
 *   radius, and the fraction is 0.1 + 0.8 × how far the normal turns toward its neighbours.
 * - The fourth holds the radius of curvature, and the room for fur: the radius of the tightest bulge or hollow nearby.
 */
export function computeShapes(meshes: readonly Mesh[]): Float32Array[] {
  const parts = meshes.map(outerSide);
  const p = concatenate(parts.map((part) => part.positions));
  const n = unitNormals(parts);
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
      turn += step * (n[3 * a + axis] - n[3 * b + axis]);
      square += step * step;
    }
    if (!(square > 0)) return;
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
      rooms[first[a]] = Math.min(rooms[first[a]], rooms[first[b]] + Math.sqrt(square));
    });
  }

  let vertex = 0;
  return parts.map(({ positions }, part) => {
    const distances = distancesToSeams(meshes[part]);
    const shape = new Float32Array((4 * positions.length) / 3);
    for (let at = 0; at < shape.length; at += 4, vertex++) {
      const shared = first[vertex];
      shape[at + 3] = pack(radii[shared], rooms[shared]);
      const radius = radiusOf(shape[at + 3]);
      const length = 1.1 + Math.min(Math.floor((256 * distances[at / 4]) / radius), 255) + 0.8 * spreads[shared];
      for (let axis = 0; axis < 3; axis++) shape[at + axis] = n[3 * vertex + axis] * length;
    }
    return shape;
  });
}

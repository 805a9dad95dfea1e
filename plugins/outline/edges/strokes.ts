import { nextCorner } from "../../../src/mesh/triangles.js";
import type { Edges } from "./selectEdges.js";
import type { Surface } from "./surface.js";

/** A stroke ends where its line turns by more than 60°. */
const cornerCosine = 0.5;

/**
 * Joins the lines into strokes, which end at corners, forks and free ends.
 * @returns for the start and end of each edge, the fraction of its stroke that lies behind; ½ in loops and on other edges
 */
export function traceStrokes({ positions: p, welded }: Surface, { halfEdges, isInked }: Edges): Float32Array {
  // End 2e is the start of edge e, and 2e + 1 its end.
  const vertexAt = (end: number) => welded[end & 1 ? nextCorner(halfEdges[end >> 1]) : halfEdges[end >> 1]];
  const dot = (a: number, b: number) => {
    const origin = 3 * vertexAt(a),
      u = 3 * vertexAt(a ^ 1),
      v = 3 * vertexAt(b ^ 1);
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) sum += (p[u + axis] - p[origin + axis]) * (p[v + axis] - p[origin + axis]);
    return sum;
  };
  const degrees = new Uint32Array(p.length / 3);
  // Where two ends meet, the exclusive or of both gives each the other.
  const meeting = new Uint32Array(p.length / 3);
  // Most edges may be mere candidates for a silhouette, and the native search skips them fastest.
  const inkedEnds: number[] = [];
  for (let edge = isInked.indexOf(1); edge >= 0; edge = isInked.indexOf(1, edge + 1))
    inkedEnds.push(2 * edge, 2 * edge + 1);
  for (const end of inkedEnds) {
    degrees[vertexAt(end)]++;
    meeting[vertexAt(end)] ^= end;
  }
  const continuation = (end: number) => {
    if (degrees[vertexAt(end)] !== 2) return -1;
    const other = meeting[vertexAt(end)] ^ end;
    return -dot(end, other) > cornerCosine * Math.sqrt(dot(end, end) * dot(other, other)) ? other : -1;
  };

  const fractions = new Float32Array(2 * halfEdges.length).fill(0.5);
  const isTraced = new Uint8Array(halfEdges.length);
  for (const start of inkedEnds) {
    if (isTraced[start >> 1] || continuation(start) >= 0) continue;
    let length = 0;
    for (let end = start; end >= 0; end = continuation(end ^ 1)) {
      isTraced[end >> 1] = 1;
      fractions[end] = length;
      fractions[end ^ 1] = length += Math.sqrt(dot(end, end));
    }
    for (let end = start; end >= 0; end = continuation(end ^ 1)) {
      fractions[end] /= length;
      fractions[end ^ 1] /= length;
    }
  }
  return fractions;
}

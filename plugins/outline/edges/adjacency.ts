import { apexCorner, nextCorner } from "../../../src/mesh/triangles.js";

/** A half-edge with no neighbour. */
export const border = -1;
/** A half-edge that repeats another and needs no line of its own. */
export const duplicate = -2;

/** Pairing takes quadratic time in the faces round one edge. Past this many, the rest count as duplicates. */
const maxFaces = 16;

/** The half-edges in order of their lower vertex, the higher vertex of each, and where each lower vertex's run ends. */
function sortHalfEdges(corners: Uint32Array, vertexCount: number) {
  const ends = new Int32Array(vertexCount + 1);
  for (let h = 0; h < corners.length; h++) ends[Math.min(corners[h], corners[nextCorner(h)]) + 1]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) ends[vertex + 1] += ends[vertex];
  const sorted = new Int32Array(corners.length);
  const higher = new Int32Array(corners.length);
  for (let h = 0; h < corners.length; h++) {
    const next = corners[nextCorner(h)];
    const at = ends[Math.min(corners[h], next)]++;
    sorted[at] = h;
    higher[at] = Math.max(corners[h], next);
  }
  return { sorted, higher, ends };
}

/**
 * Finds for each half-edge the one across its edge, or `border` or `duplicate`. Linear in time: half-edges are
 * counting-sorted by their lower vertex, and chained by their higher one.
 * @param corners three welded vertices a triangle, all different
 * @param partOf the mesh of each triangle. A neighbour in the same mesh is preferred
 */
export function pairHalfEdges(corners: Uint32Array, vertexCount: number, partOf: Uint32Array): Int32Array {
  const count = corners.length;
  const { sorted, higher, ends } = sortHalfEdges(corners, vertexCount);

  const twins = new Int32Array(count).fill(border);
  const heads = new Int32Array(vertexCount).fill(-1);
  const links = new Int32Array(count);
  const fan = new Int32Array(maxFaces);

  /** Round 0 drops repeats, round 1 pairs faces of one mesh that agree in winding, and round 2 pairs any. */
  function pair(size: number, round: number): void {
    for (let i = 0; i < size; i++) {
      for (let j = i + 1; j < size && twins[fan[i]] === border; j++) {
        const a = fan[i],
          b = fan[j];
        if (twins[b] !== border) continue;
        const isSamePart = partOf[(a / 3) | 0] === partOf[(b / 3) | 0];
        const isOpposed = corners[a] !== corners[b];
        // The two sides of one triangle are not neighbours: every edge between them would be a crease.
        if (corners[apexCorner(a)] === corners[apexCorner(b)]) {
          if (isSamePart && !isOpposed) twins[b] = duplicate;
        } else if (round === 2 || (round === 1 && isSamePart && isOpposed)) {
          twins[a] = b;
          twins[b] = a;
        }
      }
    }
  }

  for (let vertex = 0, start = 0; vertex < vertexCount; start = ends[vertex++]) {
    for (let at = ends[vertex] - 1; at >= start; at--) {
      const other = higher[at];
      links[at] = heads[other];
      heads[other] = at;
    }
    for (let at = start; at < ends[vertex]; at++) {
      const other = higher[at];
      let size = 0;
      for (let link = heads[other]; link >= 0; link = links[link]) {
        if (size < maxFaces) fan[size++] = sorted[link];
        else twins[sorted[link]] = duplicate;
      }
      heads[other] = -1;
      if (size > 1) for (let round = size > 2 ? 0 : 2; round < 3; round++) pair(size, round);
    }
  }
  return twins;
}

import type { Values } from "../../../src/parameters/parameter.js";
import type { edgeOptions } from "../parameters.js";
import { apexCorner, border, duplicate, nextCorner, pairHalfEdges } from "./adjacency.js";
import { carriers, colorCodes, faceNormals, shadingNormals, type Surface } from "./surface.js";

export interface EdgeChoice extends Omit<Values<typeof edgeOptions>, "openBorders"> {
  readonly borders: boolean;
  readonly silhouettes: boolean;
  /** Leaves it to each frame to decide whether an edge that bones or morphs can fold is a crease. */
  readonly followsPose: boolean;
}

export interface Edges {
  /** One half-edge of each edge, in rising order. */
  readonly halfEdges: Uint32Array;
  /** Each line's share of the full width. If the pose decides that, minus the angle over which the crease swells. */
  readonly weights: Float32Array;
  /** Whether each is a line in the rest pose. */
  readonly isInked: Uint8Array;
  /** For every half-edge of the surface, as from `pairHalfEdges`. */
  readonly twins: Int32Array;
}

/** A crease starts this far short of the crease angle, so that a model's 45° bevels all count at 45°. */
const margin = 0.013;
/**
 * The angles over which a crease swells to its full width. An edge that is shaded smooth takes 15°, since the facets
 * of a round shape fall on either side of any threshold and would be cut into dashes.
 */
const hardRamp = 0.008;
const smoothRamp = 0.26;
/** Faces whose cosine is above this are coplanar, and never have a silhouette between them. */
const flat = 1 - 1e-7;

export function selectEdges(surface: Surface, choice: EdgeChoice): Edges {
  const { meshes, corners, welded, partOf, subMeshOf } = surface;
  const twins = pairHalfEdges(welded, surface.positions.length / 3, partOf);
  const normals = faceNormals(surface);
  const start = Math.max(choice.creaseAngle ?? Infinity, 2 * margin) - margin;
  const creaseCosine = choice.creaseAngle === null ? -2 : Math.cos(start);
  const shading = choice.creaseAngle === null ? null : shadingNormals(surface);
  const colors = choice.colorBoundaries ? colorCodes(surface) : null;
  const isPosed = choice.followsPose && meshes.some((mesh) => mesh.skeleton ?? mesh.morphTargetManager);
  const bones = isPosed ? carriers(surface) : null;
  const materials = meshes.map((mesh) => mesh.subMeshes?.map((subMesh) => subMesh.getMaterial()));

  const materialOf = (at: number) => materials[partOf[at / 3]][subMeshOf[at / 3]];
  /** A triangle between two painted regions belongs to the one that has two of its corners. */
  const regionOf = (codes: Uint16Array, at: number) =>
    (codes[corners[at]] & codes[corners[at + 1]]) |
    (codes[corners[at + 2]] & (codes[corners[at]] | codes[corners[at + 1]]));
  const isRigid = (bone: Int32Array, at: number, apex: number) =>
    bone[apex] >= 0 &&
    bone[apex] === bone[corners[at]] &&
    bone[apex] === bone[corners[at + 1]] &&
    bone[apex] === bone[corners[at + 2]];
  const isShadedAlike = (n: Float32Array, a: number, b: number) =>
    n[3 * a] * n[3 * b] + n[3 * a + 1] * n[3 * b + 1] + n[3 * a + 2] * n[3 * b + 2] > 0.99;
  const isSmooth = (n: Float32Array, h: number, twin: number) => {
    const isOpposed = welded[h] !== welded[twin];
    return (
      isShadedAlike(n, corners[h], corners[isOpposed ? nextCorner(twin) : twin]) &&
      isShadedAlike(n, corners[nextCorner(h)], corners[isOpposed ? twin : nextCorner(twin)])
    );
  };
  const hasNormal = (at: number) => normals[at] !== 0 || normals[at + 1] !== 0 || normals[at + 2] !== 0;

  const halfEdges = new Uint32Array(corners.length);
  const weights = new Float32Array(corners.length);
  const isInked = new Uint8Array(corners.length);
  let count = 0;
  for (let h = 0; h < corners.length; h++) {
    const twin = twins[h];
    if (twin === duplicate || (twin === border ? !choice.borders : twin < h)) continue;
    let weight = 1;
    let isLine = true;
    if (twin !== border) {
      const f = h - (h % 3),
        g = twin - (twin % 3);
      const hasAngle = hasNormal(f) && hasNormal(g);
      const dot = normals[f] * normals[g] + normals[f + 1] * normals[g + 1] + normals[f + 2] * normals[g + 2];
      const cosine = !hasAngle ? 1 : welded[h] === welded[twin] ? -dot : dot;
      const isBoundary =
        (choice.materialBoundaries && materialOf(f) !== materialOf(g)) ||
        (!!colors && regionOf(colors, f) !== regionOf(colors, g));
      const canFold = !!bones && hasAngle && !isRigid(bones, f, corners[apexCorner(twin)]);
      if (!isBoundary) {
        const mayCrease = !!shading && (canFold || cosine <= creaseCosine);
        const ramp = !mayCrease ? 0 : !isSmooth(shading, h, twin) ? hardRamp : choice.hardEdgesOnly ? 0 : smoothRamp;
        isLine = ramp > 0 && cosine <= creaseCosine;
        if (ramp && canFold) weight = -ramp;
        // ribbon.vertex.glsl has the same curve for a posed edge.
        else if (isLine) weight = Math.min((Math.acos(Math.max(cosine, -1)) - start) / ramp, 1) ** 2;
        else if (choice.silhouettes && (canFold || cosine < flat)) weight = 0;
        else continue;
      }
    }
    halfEdges[count] = h;
    weights[count] = weight;
    isInked[count++] = +isLine;
  }
  return { halfEdges: halfEdges.subarray(0, count), weights, isInked, twins };
}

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
  const ends = 2 * halfEdges.length;
  const degrees = new Uint32Array(p.length / 3);
  // Where two ends meet, the exclusive or of both gives each the other.
  const meeting = new Uint32Array(p.length / 3);
  for (let end = 0; end < ends; end++) {
    if (!isInked[end >> 1]) continue;
    degrees[vertexAt(end)]++;
    meeting[vertexAt(end)] ^= end;
  }
  const continuation = (end: number) => {
    if (degrees[vertexAt(end)] !== 2) return -1;
    const other = meeting[vertexAt(end)] ^ end;
    return -dot(end, other) > cornerCosine * Math.sqrt(dot(end, end) * dot(other, other)) ? other : -1;
  };

  const fractions = new Float32Array(ends).fill(0.5);
  const isTraced = new Uint8Array(halfEdges.length);
  for (let start = 0; start < ends; start++) {
    if (!isInked[start >> 1] || isTraced[start >> 1] || continuation(start) >= 0) continue;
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

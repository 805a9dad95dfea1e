import { apexCorner, nextCorner } from "../../../src/mesh/triangles.js";
import type { Values } from "../../../src/parameters/parameter.js";
import type { edgeOptions } from "../parameters.js";
import { border, duplicate, pairHalfEdges } from "./adjacency.js";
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

const dot = (v: Float32Array, a: number, b: number) => v[a] * v[b] + v[a + 1] * v[b + 1] + v[a + 2] * v[b + 2];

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
    dot(n, 3 * a, 3 * b) > 0.99 * Math.sqrt(dot(n, 3 * a, 3 * a) * dot(n, 3 * b, 3 * b));
  const isSmooth = (n: Float32Array, h: number, twin: number) => {
    const isOpposed = welded[h] !== welded[twin];
    return (
      isShadedAlike(n, corners[h], corners[isOpposed ? nextCorner(twin) : twin]) &&
      isShadedAlike(n, corners[nextCorner(h)], corners[isOpposed ? twin : nextCorner(twin)])
    );
  };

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
      const hasAngle = dot(normals, f, f) * dot(normals, g, g) > 0;
      const cosine = hasAngle ? dot(normals, f, g) * (welded[h] === welded[twin] ? -1 : 1) : 1;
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

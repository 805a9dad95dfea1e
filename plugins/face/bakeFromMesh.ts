import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { checkMesh } from "../../src/arguments.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { readTriangles } from "../../src/mesh/triangles.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { readTexture, texelAt } from "../../src/textures/readTexture.js";
import { between } from "../parts/index.js";
import { findFaceMesh } from "./anatomy.js";
import { findHead, type HeadOptions } from "./head.js";
import { azimuthOf, blur, castRays, columns, createHeadMap, heightOf, rows } from "./headMap.js";
import { headParameters } from "./parameters.js";
import { toShape, type Shape } from "./slices.js";

function locate(owner: string, mesh: AbstractMesh, options?: HeadOptions) {
  checkMesh(owner, "mesh", mesh && sourceOf(mesh));
  const face = findFaceMesh(mesh);
  return { face, ...findHead(owner, face, new ParameterSet(owner, headParameters, options).values) };
}

function shapeOf(mesh: AbstractMesh, toHead: Matrix): Shape {
  const { positions, indices } = readTriangles(sourceOf(mesh));
  return toShape(positions, indices, toHead, mesh.getVerticesData("uv"));
}

/** How far the skin is from the head's axis at each texel, with holes closed and both halves made alike. */
function reliefOf(shape: Shape): Float32Array {
  const distances = new Float32Array(columns * rows);
  castRays(shape, (texel, distance) => (distances[texel] = Math.max(distances[texel], distance)));
  const mirror = (texel: number) => texel - (texel % columns) + columns - 1 - (texel % columns);
  const even = distances.map((distance, texel) => (distance + distances[mirror(texel)]) / 2);
  const hits = even.map((_, texel) => +(distances[texel] > 0 && distances[mirror(texel)] > 0));
  const [sums, counts] = [
    blur(
      even.map((distance, texel) => distance * hits[texel]),
      12,
      8,
    ),
    blur(hits, 12, 8),
  ];
  return even.map((distance, texel) => {
    const around = counts[texel] > 1e-3 ? sums[texel] / counts[texel] : 1;
    // Eye sockets and the inside of the mouth would read as pits.
    return hits[texel] ? Math.max(distance, around - 0.03) : around;
  });
}

const ease = (from: number, to: number, value: number) => SmoothStep(0, 1, (value - from) / (to - from));

/**
 * Makes a `shadowTexture` for FacePlugin from the shape of a head: one smooth shadow across the cheeks, and the
 * shadow of the nose. It needs no UVs.
 * @param options the same as the plugin's, if it was given any
 */
export function BakeFaceShadowTexture(name: string, mesh: AbstractMesh, options?: HeadOptions): RawTexture {
  const { face, toHead, chin, nose } = locate("BakeFaceShadowTexture", mesh, options);
  // Two shapes only, as a painter would draw them. The true horizon of lips, lids and ears would be blotches.
  const relief = reliefOf(shapeOf(face, toHead));
  const [fine, broad] = [blur(relief, 1, 2), blur(relief, 24, 12)];
  const thresholds = relief.map((_, texel) => {
    const column = texel % columns;
    const [azimuth, y] = [azimuthOf(column), heightOf(Math.floor(texel / columns))];
    // Level light sets where it grazes the broad form.
    const share = ease(1.3, 0.7, Math.abs(azimuth)) * ease(chin, chin + 0.5, y) * ease(0.9, 0.2, y);
    const slope = share && ((broad[texel + 1] - broad[texel - 1]) * columns) / (4 * Math.PI * broad[texel]);
    const grazing = azimuth + Math.PI / 2 - share * Math.atan(slope);
    if (azimuth > 0) return grazing / Math.PI;
    // On the far side it may set sooner, behind the ridge of the nose: horizon mapping (Max 1988) with one occluder.
    const midline = texel - column + columns / 2;
    const ridge = (fine[midline] / broad[midline] - 1) * ease(nose - 0.28, nose - 0.08, y) * ease(nose + 0.8, nose, y);
    const behindNose = Math.atan2(-Math.sin(azimuth), 1 + Math.max(ridge, 0) - Math.cos(azimuth));
    // A light in front, within 20 degrees, leaves the face clear.
    return Math.min(grazing, Math.max(behindNose, 0.35)) / Math.PI;
  });
  return createHeadMap(name, blur(thresholds, 1, 1), mesh.getScene());
}

/** The opacity of a hair mesh at a UV: hair cards are mostly holes. */
async function opacityOf(owner: string, hair: AbstractMesh): Promise<(u: number, v: number) => number> {
  const material = hair.material as PBRMaterial | null;
  const texture = material?.albedoTexture;
  if (!texture?.hasAlpha || material?.transparencyMode === 0) return () => 1;
  const pixels = await readTexture(owner, texture, 256);
  const { m } = texture.getTextureMatrix();
  return (u, v) => pixels.data[texelAt(pixels, m, u, v) + 3] / 255;
}

/**
 * Makes a `fringeTexture` for FacePlugin: where hair, in its rest shape, hangs over the face.
 * @param options the same as the plugin's, if it was given any
 */
export async function BakeFringeTextureAsync(
  name: string,
  mesh: AbstractMesh,
  hair: AbstractMesh | readonly AbstractMesh[],
  options?: HeadOptions,
): Promise<RawTexture> {
  const owner = "BakeFringeTextureAsync";
  const { face, toHead } = locate(owner, mesh, options);
  const locks = [hair].flat();
  for (const each of locks) checkMesh(owner, "hair", each && sourceOf(each));
  const shapes = locks.map((each) => shapeOf(each, between(each, face).multiply(toHead)));
  const opacities = await Promise.all(locks.map((each) => opacityOf(owner, each)));
  const cover = new Float32Array(columns * rows);
  shapes.forEach((shape, index) =>
    castRays(shape, (texel, distance, u, v) => {
      // Tails and plaits further out are not a fringe.
      if (distance < 1.7) cover[texel] += (1 - cover[texel]) * opacities[index](u, v);
    }),
  );
  return createHeadMap(name, blur(cover, 1, 1), mesh.getScene());
}

// Darkens the skin among the roots of a groom, so that partings and thin places show no bright scalp.
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { albedoColorOf } from "../../../src/babylon/materials.js";
import { CharacterMaterialError, describeValue } from "../../../src/errors.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { isPBRMaterial } from "../../../src/plugin/characterPlugin.js";
import { saveAsBitmap } from "../../../src/textures/bitmap.js";
import { readStrands } from "../../groom/index.js";
import type { HairPlugin } from "../../hair/index.js";
import { RootField } from "./rootField.js";

const owner = "BakeScalpTexture";
const size = 256;
/** Triangles are painted this many texels beyond their edges, so that filtering shows no seam. */
const margin = 1.5;

/** What a layer of the hair's roots leaves of the skin's colour: their tint, in their own shade. */
function tintOf({ material }: Mesh): number[] {
  const { eumelanin = null, pheomelanin = null } = material?.pluginManager?.getPlugin<HairPlugin>("HairPlugin") ?? {};
  const albedo = isPBRMaterial(material) ? albedoColorOf(material) : Color3.Black();
  // The pigments' absorption (d'Eon et al. 2011, "An Energy-Conserving Hair Reflectance Model"), across one fibre.
  const [brown, red] = [
    [0.419, 0.697, 1.37],
    [0.187, 0.4, 1.05],
  ];
  const pigmented = brown.map((value, at) => Math.exp(-value * (eumelanin ?? 0) - red[at] * (pheomelanin ?? 0)));
  const passed = eumelanin === null && pheomelanin === null ? albedo.asArray().map(Math.sqrt) : pigmented;
  // Roots lie deep in the hair, where about a quarter of the light arrives. A little comes between them.
  return passed.map((value) => 0.03 + 0.25 * Math.min(value, 1));
}

/** The roots of a mesh of strands, in the skin's space. */
function rootsOf(hair: Mesh, skin: Mesh): Vector3[] {
  const strands = hair instanceof Mesh && hair.geometry && readStrands(hair.geometry);
  if (!strands)
    throw new CharacterMaterialError(owner, `needs hair from CreateHairStrands, not ${describeValue(hair)}.`);
  const toSkin = hair.computeWorldMatrix(true).multiply(skin.computeWorldMatrix(true).clone().invert());
  return Array.from({ length: strands.count }, (_, strand) =>
    Vector3.TransformCoordinates(Vector3.FromArray(strands.positions, 3 * strand * strands.pointCount), toSkin),
  );
}

/** Calls `visit` with each texel of a triangle, and the weights of the second and third corners there. */
function forEachTexel([ax, ay, bx, by, cx, cy]: number[], visit: (texel: number, b: number, c: number) => void): void {
  const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const span = (...values: number[]) => [Math.floor(Math.min(...values) - margin), Math.max(...values) + margin];
  const [[left, right], [bottom, top]] = [span(ax, bx, cx), span(ay, by, cy)];
  // One that spans more than the texture belongs to a tiled map, which cannot hold a scalp.
  if (!area || !(Math.max(right - left, top - bottom) < 2 * size)) return;
  const slack = [Math.hypot(cx - bx, cy - by), Math.hypot(cx - ax, cy - ay), Math.hypot(bx - ax, by - ay)].map(
    (side) => (-margin * side) / Math.abs(area),
  );
  for (let y = bottom; y < top; y++) {
    for (let x = left; x < right; x++) {
      const b = ((x + 0.5 - ax) * (cy - ay) - (y + 0.5 - ay) * (cx - ax)) / area;
      const c = ((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax)) / area;
      if (1 - b - c < slack[0] || b < slack[1] || c < slack[2]) continue;
      const total = Math.max(1 - b - c, 0) + Math.max(b, 0) + Math.max(c, 0);
      visit((y & (size - 1)) * size + (x & (size - 1)), Math.max(b, 0) / total, Math.max(c, 0) / total);
    }
  }
}

/**
 * Makes a `scalpTexture` for SkinPlugin, in the colour of the hair.
 * @param skin the head, with UVs
 * @param hair one or more meshes from `CreateHairStrands`
 */
export function BakeScalpTexture(name: string, skin: Mesh, hair: Mesh | readonly Mesh[]): RawTexture {
  const uvs = skin instanceof Mesh && skin.getVerticesData("uv");
  if (!uvs) throw new CharacterMaterialError(owner, `needs a mesh with UVs, not ${describeValue(skin)}.`);
  const { positions, indices } = readTriangles(skin);
  const texels = new Uint8Array(4 * size * size).fill(255);
  const point = new Vector3();
  for (const mesh of [hair].flat()) {
    const field = new RootField(rootsOf(mesh, skin));
    const tint = tintOf(mesh);
    for (let first = 0; first + 2 < indices.length; first += 3) {
      const corners = [indices[first], indices[first + 1], indices[first + 2]];
      const [a, b, c] = corners.map((vertex) => Vector3.FromArray(positions, 3 * vertex));
      const normal = b.subtract(a).cross(c.subtract(a)).normalize();
      const places = corners.flatMap((vertex) => [size * uvs[2 * vertex], size * uvs[2 * vertex + 1]]);
      forEachTexel(places, (texel, towardB, towardC) => {
        a.scaleToRef(1 - towardB - towardC, point);
        const cover = field.coverAt(c.scaleAndAddToRef(towardC, b.scaleAndAddToRef(towardB, point)), normal);
        for (let channel = 0, at = 4 * texel; channel < 3 && cover; channel++, at++) {
          texels[at] = Math.min(texels[at], Math.round(255 * tint[channel] ** cover));
        }
      });
    }
  }
  const texture = RawTexture.CreateRGBATexture(texels, size, size, skin.getScene(), true, false);
  const { WRAP_ADDRESSMODE: wrap } = Texture;
  return saveAsBitmap(Object.assign(texture, { name, gammaSpace: false, wrapU: wrap, wrapV: wrap }), texels);
}

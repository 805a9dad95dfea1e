// The source's colours, which a baked shell mesh holds in its vertices.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { holdsSrgb } from "../../src/babylon/rawTextures.js";
import { colorTextureOf } from "../../src/textures/orientation.js";
import { readTexture, texelAt } from "../../src/textures/readTexture.js";

/** A vertex of one shell: the source's vertex, and a triangle and material that use it. */
export interface Corner {
  vertex: number;
  triangle: number[];
  material: Material | null;
}

/** @returns a function from UVs to the texture's linear colour */
async function readColors(owner: string, texture: BaseTexture): Promise<(u: number, v: number) => number[]> {
  const pixels = await readTexture(owner, texture, Infinity);
  const { m } = texture.getTextureMatrix();
  const gamma = holdsSrgb(texture) ? 2.2 : 1;
  return (u, v) => {
    const at = texelAt(pixels, m, u, v);
    return [0, 1, 2].map((channel) => (pixels.data[at + channel] / 255) ** gamma);
  };
}

/** The linear albedo at each corner: the material's colour, its texture and the vertex colours together. */
export async function readAlbedo(owner: string, mesh: Mesh, corners: Corner[]): Promise<number[][]> {
  const colors = mesh.useVertexColors ? mesh.getVerticesData("color") : null;
  const colorSize = mesh.getVertexBuffer("color")?.getSize() ?? 4;
  const readers = new Map<Material | null, (corner: Corner) => number[]>();
  for (const material of new Set(corners.map((corner) => corner.material))) {
    const { albedoColor, diffuseColor } = (material ?? {}) as Partial<PBRMaterial> & { diffuseColor?: Color3 };
    const color = (albedoColor ?? diffuseColor?.toLinearSpace())?.asArray() ?? [1, 1, 1];
    const texture = material && colorTextureOf(material);
    const uvs = texture && mesh.getVerticesData(texture.coordinatesIndex ? `uv${texture.coordinatesIndex + 1}` : "uv");
    const sample = uvs && (await readColors(owner, texture));
    readers.set(material, ({ vertex, triangle }) => {
      // A little way into the triangle, since a vertex lies on the very border of its island.
      const uv = (axis: number) =>
        triangle.reduce((sum, other) => sum + 0.05 * uvs![2 * other + axis], 0.85 * uvs![2 * vertex + axis]);
      const texel = sample?.(uv(0), uv(1));
      return color.map(
        (value, channel) => value * (texel?.[channel] ?? 1) * (colors?.[colorSize * vertex + channel] ?? 1),
      );
    });
  }
  return corners.map((corner) => readers.get(corner.material)!(corner));
}

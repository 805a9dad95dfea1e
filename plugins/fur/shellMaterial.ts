import type { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Values } from "../../src/parameters/parameter.js";
import { createNoiseTexture, noisePixels } from "./noise.js";
import type { shellParameters } from "./parameters.js";

/** A vertex of one shell: the source's vertex, and a triangle and material that use it. */
export interface Corner {
  vertex: number;
  triangle: number[];
  material: Material | null;
}

type AnyMaterial = Partial<
  Pick<PBRMaterial, "albedoColor" | "albedoTexture" | "metallic" | "roughness"> &
    Pick<StandardMaterial, "diffuseColor" | "diffuseTexture">
>;

/** A material whose texture has the height of the strands in its alpha: the solution of `furCover` in march.glsl. */
export function createShellMaterial(
  name: string,
  values: Values<typeof shellParameters>,
  source: Material | null,
  scene: Scene,
): PBRMaterial {
  const { rootThickness, tipThickness, clumping, lengthVariation, shellCount } = values;
  const noise = noisePixels();
  const pixels = new Uint8Array(noise.length);
  for (let at = 0; at < noise.length; at += 4) {
    const reach = (1 - clumping * (1 - noise[at + 1] / 255)) * (1 - lengthVariation * (1 - noise[at + 2] / 255));
    const along = (noise[at] / 255 + rootThickness - 1) / Math.max(rootThickness - tipThickness, 1e-6);
    pixels.fill(215 + (40 * noise[at + 2]) / 255, at, at + 3);
    pixels[at + 3] = 255 * reach * Math.min(Math.max(along, 0), 1);
  }
  const material = new PBRMaterial(name, scene);
  material.albedoTexture = createNoiseTexture(name, pixels, scene, true);
  material.albedoTexture.hasAlpha = true;
  material.transparencyMode = PBRMaterial.PBRMATERIAL_ALPHATEST;
  material.alphaCutOff = 0.99 / shellCount;
  material.metallic = (source as AnyMaterial | null)?.metallic ?? 0;
  // Without fibre highlights, a glossy coat would look like plastic.
  material.roughness = Math.max((source as AnyMaterial | null)?.roughness ?? 1, 0.8);
  return material;
}

/** @returns a function from UVs to the texture's linear colour */
async function readTexture(texture: BaseTexture): Promise<(u: number, v: number) => number[]> {
  while (!texture.isReady() && !texture.loadingError && texture.getScene())
    await new Promise((resolve) => setTimeout(resolve, 20));
  const pixels = texture.isReady() && (await texture.readPixels());
  if (!(pixels instanceof Uint8Array || pixels instanceof Float32Array)) {
    throw new Error(`texture "${texture.name}" cannot be read. Use an uncompressed image.`);
  }
  const { width, height } = texture.getSize();
  const { m } = texture.getTextureMatrix();
  const gamma = texture.gammaSpace || texture.getInternalTexture()?._useSRGBBuffer ? 2.2 : 1;
  const white = pixels instanceof Uint8Array ? 255 : 1;
  const wrap = (value: number, size: number) => Math.min(Math.floor((value - Math.floor(value)) * size), size - 1);
  return (u, v) => {
    const at = 4 * (wrap(m[1] * u + m[5] * v + m[9], height) * width + wrap(m[0] * u + m[4] * v + m[8], width));
    return [0, 1, 2].map((channel) => (pixels[at + channel] / white) ** gamma);
  };
}

/** The linear albedo at each corner: the material's colour, its texture and the vertex colours together. */
export async function readAlbedo(mesh: Mesh, corners: Corner[]): Promise<number[][]> {
  const colors = mesh.useVertexColors ? mesh.getVerticesData("color") : null;
  const colorSize = mesh.getVertexBuffer("color")?.getSize() ?? 4;
  const readers = new Map<Material | null, (corner: Corner) => number[]>();
  for (const material of new Set(corners.map((corner) => corner.material))) {
    const { albedoColor, albedoTexture, diffuseColor, diffuseTexture } = (material ?? {}) as AnyMaterial;
    const color = (albedoColor ?? diffuseColor?.toLinearSpace())?.asArray() ?? [1, 1, 1];
    const texture = albedoTexture ?? diffuseTexture;
    const uvs = texture && mesh.getVerticesData(texture.coordinatesIndex ? `uv${texture.coordinatesIndex + 1}` : "uv");
    const sample = uvs && (await readTexture(texture));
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

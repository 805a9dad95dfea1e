// The warden's folder, as a workshop download would have it: one TGA a mask, the warps, a cube cross and a vmat.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Ease, Mix, Profile } from "../modelling/curves.js";
import type { HeroPart } from "./parts.js";
import { Masks, Noise, Texel } from "./texel.js";

const AtlasSize = 1024;
const Cell = AtlasSize / 16;
/** Texels around each tile that repeat its edge, to keep neighbours out of its mipmaps. */
const Margin = 6;

/** Where a point of a part's unit square lies in the atlas. */
export function AtlasUv(
  { tile: [left, bottom, width, height] }: HeroPart,
  u: number,
  v: number,
): { u: number; v: number } {
  const along = (start: number, length: number, t: number) =>
    Mix(start * Cell + Margin, (start + length) * Cell - Margin, t) / AtlasSize;
  return { u: along(left, width, u), v: along(bottom, height, v) };
}

/** An uncompressed TGA being filled, bottom row first. */
class Tga {
  private readonly bytes: Uint8ClampedArray<ArrayBuffer>;

  constructor(
    private readonly width: number,
    height: number,
    private readonly channels: 1 | 3,
  ) {
    this.bytes = new Uint8ClampedArray(18 + width * height * channels);
    this.bytes[2] = channels === 1 ? 3 : 2;
    this.bytes.set([width & 255, width >> 8, height & 255, height >> 8, channels * 8], 12);
  }

  /** Takes a texel's channels, from 0 to 1, from `values` at `first`. */
  set(x: number, y: number, values: ArrayLike<number>, first = 0): void {
    const last = 18 + (y * this.width + x + 1) * this.channels - 1;
    for (let channel = 0; channel < this.channels; channel++)
      this.bytes[last - channel] = 255 * values[first + channel];
  }

  toFile(suffix: string): File {
    return new File([this.bytes], `warden_${suffix}.tga`);
  }
}

function Draw(suffix: string, width: number, height: number, colorAt: (u: number, v: number) => number[]): File {
  const image = new Tga(width, height, 3);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) image.set(x, y, colorAt((x + 0.5) / width, (y + 0.5) / height));
  }
  return image.toFile(suffix);
}

/** Interpolates a part's grid of vertices. The result is overwritten by the next call. */
function Locator({ surface: { vertices } }: HeroPart): (u: number, v: number) => Vector3 {
  const stride = vertices.findIndex(({ v }) => v > 0);
  const rows = vertices.length / stride - 1;
  const [lower, upper] = [Vector3.Zero(), Vector3.Zero()];
  return (u, v) => {
    const column = Math.min(Math.floor(u * (stride - 1)), stride - 2);
    const row = Math.min(Math.floor(v * rows), rows - 1);
    const at = row * stride + column;
    const across = u * (stride - 1) - column;
    Vector3.LerpToRef(vertices[at].position, vertices[at + 1].position, across, lower);
    Vector3.LerpToRef(vertices[at + stride].position, vertices[at + stride + 1].position, across, upper);
    return Vector3.LerpToRef(lower, upper, v * rows - row, lower);
  };
}

function PaintAtlas(parts: readonly HeroPart[]): File[] {
  const [color, normal] = [new Tga(AtlasSize, AtlasSize, 3), new Tga(AtlasSize, AtlasSize, 3)];
  const masks = Masks.map(() => new Tga(AtlasSize, AtlasSize, 1));
  const heights = new Float32Array(AtlasSize * AtlasSize);
  const texel = new Texel();
  const share = (at: number, length: number) => Math.min(Math.max((at + 0.5 - Margin) / (length - 2 * Margin), 0), 1);
  for (const part of parts) {
    const [left, bottom, width, height] = part.tile.map((cells) => cells * Cell);
    const locate = Locator(part);
    for (let y = bottom; y < bottom + height; y++) {
      for (let x = left; x < left + width; x++) {
        const u = share(x - left, width);
        const v = share(y - bottom, height);
        part.paint(texel, locate(u, v), u, v);
        color.set(x, y, texel.values);
        for (let index = 0; index < masks.length; index++) masks[index].set(x, y, texel.values, 3 + index);
        heights[y * AtlasSize + x] = texel.height;
      }
    }
  }
  // Green up. Two texels span about this much of the model.
  const span = 0.004;
  for (let at = AtlasSize; at < heights.length - AtlasSize; at++) {
    const right = heights[at - 1] - heights[at + 1];
    const up = heights[at - AtlasSize] - heights[at + AtlasSize];
    const scale = 0.5 / Math.sqrt(right * right + up * up + span * span);
    normal.set(at, 0, [0.5 + right * scale, 0.5 + up * scale, 0.5 + span * scale]);
  }
  return [color.toFile("color"), normal.toFile("normal"), ...masks.map((mask, index) => mask.toFile(Masks[index]))];
}

/** A cool sky with a bright horizon over a dark, warm floor. In a cross, height alone decides the colour. */
function Sky(u: number, v: number): number[] {
  const [across, up] = [((u * 4) % 1) * 2 - 1, ((v * 3) % 1) * 2 - 1];
  const side = Math.floor(v * 3) - 1;
  const height = (side || up) / Math.hypot(across, up, 1);
  const glow = Ease(0.5, 0.05, Math.abs(height - 0.15));
  const sky = Ease(-0.15, 0.1, height);
  return [
    Mix(0.25, 0.42, sky) + 0.45 * glow * sky,
    Mix(0.15, 0.5, sky) + 0.34 * glow * sky,
    Mix(0.12, 0.68, sky) + 0.1 * glow * sky,
  ];
}

const Vmat = `Layer0
{
	shader "hero.vfx"

	F_MASKS_1 1
	F_MASKS_2 1
	F_DIFFUSE_WARP 1
	F_SPECULAR_CUBE_MAP 1
	F_DETAIL 1
	F_ALPHA_TEST 1
	F_RENDER_BACKFACES 1

	// The textures are found by their names.
	g_flSpecularExponent "32.000"
	g_flSpecularScale "4.000"
	g_flCubeMapScalar "1.200"
	g_flRimLightScale "1.600"
	g_vRimLightColor "[0.620 0.800 1.000 0.000]"
	g_vDetailTexCoordScale "[9.000 9.000]"

	DynamicParams
	{
		g_vDetailTexCoordOffset "return frac(float2(0, .3) * time());"
	}
}
`;

export function PaintFiles(parts: readonly HeroPart[]): File[] {
  // The top row, for metal, is cool and steep. The bottom row, for bone and cloth, has a warm terminator.
  const hard = [[0, 0.02, 0.12, 0.62, 1], [0.01, 0.03, 0.14, 0.62, 1], [0.03, 0.07, 0.2, 0.62, 1]].map(Profile); // prettier-ignore
  const soft = [[0.03, 0.08, 0.5, 0.85, 1], [0.01, 0.02, 0.18, 0.72, 1], [0.04, 0.05, 0.14, 0.66, 1]].map(Profile); // prettier-ignore
  const flames = (u: number, v: number) =>
    Ease(0.35, 0.9, 0.65 * Noise(u * 8, v * 8, 8) + 0.35 * Noise(u * 16, v * 16, 16));
  const curve = (values: number[]) => (u: number) => Array<number>(3).fill(Profile(values)(u));
  return [
    ...PaintAtlas(parts),
    Draw("diffuseWarp", 256, 8, (u, v) => hard.map((channel, index) => Mix(soft[index](u), channel(u), v))),
    Draw("fresnelWarpRim", 64, 1, curve([0.9, 1, 0.55, 0.12, 0, 0, 0])),
    Draw("fresnelWarpSpec", 64, 1, curve([1, 0.7, 0.4, 0.25, 0.2])),
    Draw("detail", 128, 128, (u, v) => [1, 0.72, 0.2].map((channel) => channel * flames(u, v))),
    Draw("cubeMap", 256, 192, Sky),
    new File([Vmat], "warden.vmat"),
  ];
}

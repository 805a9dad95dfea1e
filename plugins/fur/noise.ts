import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { randomAt } from "../../src/random.js";

/** The side of the tile in texels, and in strands as march.glsl has it. */
export const noiseSize = 512;
export const strandsAcross = 128;
const tuftsAcross = 26;

/** Tiling gradient noise (Perlin 1985, "An Image Synthesizer") with `period` cells across the unit square. */
function perlin(u: number, v: number, period: number): number {
  const x = u * period;
  const y = v * period;
  let sum = 0;
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + (corner >> 1);
    const angle = 2 * Math.PI * randomAt(((row % period) + period) * period + (column % period));
    const ease = (t: number) => 1 - t * t * (3 - 2 * Math.abs(t));
    sum += ease(x - column) * ease(y - row) * (Math.cos(angle) * (x - column) + Math.sin(angle) * (y - row));
  }
  return sum;
}

/**
 * Scatters `across`² points, each with a value. For every texel, gives the distance to the nearest in spacings, and its
 * value (Worley 1996, "A Cellular Texture Basis Function").
 */
function cells(across: number, valueAt: (u: number, v: number, white: number) => number) {
  const squares = new Float32Array(noiseSize ** 2).fill(Infinity);
  const values = new Float32Array(noiseSize ** 2);
  const spacing = noiseSize / across;
  const reach = 1.3 * spacing;
  for (let cell = 0; cell < across ** 2; cell++) {
    const seed = 3 * cell + 7919 * across;
    const x = ((cell % across) + randomAt(seed)) * spacing;
    const y = (Math.floor(cell / across) + randomAt(seed + 1)) * spacing;
    const value = valueAt(x / noiseSize, y / noiseSize, randomAt(seed + 2));
    for (let row = Math.ceil(y - reach); row <= y + reach; row++) {
      for (let column = Math.ceil(x - reach); column <= x + reach; column++) {
        const texel = (row & (noiseSize - 1)) * noiseSize + (column & (noiseSize - 1));
        const square = (column - x) * (column - x) + (row - y) * (row - y);
        if (square >= squares[texel]) continue;
        squares[texel] = square;
        values[texel] = value;
      }
    }
  }
  return { distances: squares.map((square) => Math.min(Math.sqrt(square), reach) / spacing), values };
}

/** Writes each value's rank to a channel, so that a threshold t passes the fraction 1 − t of the texels. */
function writeRanks(pixels: Uint8Array, channel: number, values: Float32Array): void {
  // Values lie between −2 and 2.
  const bins = new Uint32Array(4096);
  const binOf = (value: number) => Math.floor((value + 2) * 1024);
  for (const value of values) bins[binOf(value)]++;
  for (let bin = 1; bin < bins.length; bin++) bins[bin] += bins[bin - 1];
  values.forEach((value, texel) => (pixels[4 * texel + channel] = (255.99 * bins[binOf(value)]) / values.length));
}

let cachedPixels: Uint8Array | undefined;

/** RGBA bytes with the channels that `noiseTexture` describes. Do not write to them. */
export function noisePixels(): Uint8Array {
  if (cachedPixels) return cachedPixels;
  const strands = cells(strandsAcross, (u, v, white) => white + 0.3 * perlin(u, v, 32));
  const tufts = cells(tuftsAcross, (u, v, white) => 0.25 * white + 0.25 * perlin(u, v, 8));
  const pixels = new Uint8Array(4 * noiseSize ** 2).fill(255);
  writeRanks(
    pixels,
    0,
    strands.distances.map((distance) => -distance),
  );
  writeRanks(
    pixels,
    1,
    tufts.distances.map((distance, texel) => tufts.values[texel] - distance),
  );
  writeRanks(pixels, 2, strands.values);
  return (cachedPixels = pixels);
}

/** A repeating texture from pixels of the noise's size. */
export function createNoiseTexture(name: string, pixels: Uint8Array, scene: Scene, hasMipMaps = false): RawTexture {
  const texture = RawTexture.CreateRGBATexture(
    pixels,
    noiseSize,
    noiseSize,
    scene,
    hasMipMaps,
    false,
    hasMipMaps ? RawTexture.TRILINEAR_SAMPLINGMODE : RawTexture.BILINEAR_SAMPLINGMODE,
  );
  texture.name = name;
  texture.wrapU = texture.wrapV = RawTexture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  return texture;
}

// Maps on a cylinder around the head, which need no UVs. `faceWrap` in formulas.glsl reads them.
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { ToHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { keepPixels } from "../../src/babylon/rawTextures.js";
import { slice, type Shape } from "./slices.js";

export const columns = 512;
export const rows = 192;
/** The map runs from this far below the middle of the head to this far above it. */
const reach = 1.6;

export const azimuthOf = (column: number): number => ((column + 0.5) / columns - 0.5) * 2 * Math.PI;
export const heightOf = (row: number): number => ((row + 0.5) / rows - 0.5) * 2 * reach;

/** The mode is saved with the texture, and tells such a map from one that is laid out by UVs. */
export const isHeadMap = (texture: BaseTexture): boolean => texture.coordinatesMode === Texture.SPHERICAL_MODE;

/** Casts a level ray from the head's axis through each texel, and calls `hit` wherever it crosses the shape. */
export function castRays(shape: Shape, hit: (texel: number, distance: number, u: number, v: number) => void): void {
  const columnOf = (end: Float64Array) => (Math.atan2(end[0], end[2]) / (2 * Math.PI) + 0.5) * columns - 0.5;
  slice(shape, -reach, reach, rows, (row, a, b) => {
    let [from, to] = [Math.min(columnOf(a), columnOf(b)), Math.max(columnOf(a), columnOf(b))];
    if (to - from > columns / 2) [from, to] = [to, from + columns];
    for (let column = Math.ceil(from); column <= to; column++) {
      const [x, z] = [Math.sin(azimuthOf(column)), Math.cos(azimuthOf(column))];
      const [offA, offB] = [a[0] * z - a[2] * x, b[0] * z - b[2] * x];
      const t = offA / (offA - offB) || 0;
      const at = (k: number) => a[k] + (b[k] - a[k]) * t;
      hit(row * columns + (column % columns), at(0) * x + at(2) * z, at(3), at(4));
    }
  });
}

/** Two box filters each way, which come close to a Gaussian. `across` and `along` are radii in texels. */
export function blur(values: Float32Array, across: number, along: number): Float32Array {
  const pass = (source: Float32Array, radius: number, step: number, length: number, lineStep: number) => {
    const result = new Float32Array(source.length);
    for (let line = 0; line < source.length / length; line++) {
      const at = (index: number) => source[line * lineStep + Math.min(Math.max(index, 0), length - 1) * step];
      let sum = 0;
      for (let index = -radius; index < radius; index++) sum += at(index);
      for (let index = 0; index < length; index++) {
        sum += at(index + radius);
        result[line * lineStep + index * step] = sum / (2 * radius + 1);
        sum -= at(index - radius);
      }
    }
    return result;
  };
  const both = (source: Float32Array) => pass(pass(source, across, 1, columns, columns), along, columns, rows, 1);
  return both(both(values));
}

/** One channel of half floats: in bytes, a threshold map's edge would crawl in steps. */
export function createMap(name: string, values: Float32Array, width: number, scene: Scene): RawTexture {
  const halves = Uint16Array.from(values, ToHalfFloat);
  const texture = RawTexture.CreateRTexture(
    halves,
    width,
    values.length / width,
    scene,
    false,
    false,
    Texture.BILINEAR_SAMPLINGMODE,
    Constants.TEXTURETYPE_HALF_FLOAT,
  );
  return Object.assign(keepPixels(texture, halves), { name, gammaSpace: false });
}

export const createHeadMap = (name: string, values: Float32Array, scene: Scene): RawTexture =>
  Object.assign(createMap(name, values, columns, scene), { coordinatesMode: Texture.SPHERICAL_MODE });

import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { readTexture, type Pixels } from "../../src/textures/readTexture.js";

/** An ellipse in a texture's UVs. */
export interface Iris {
  readonly u: number;
  readonly v: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** Something white is painted inside it. */
  readonly hasHighlight: boolean;
}

/** The ellipse that the patch around `seed` fills, if it is one. Clears the patch from `isDark`. */
function takePatch(isDark: Uint8Array, seed: number, width: number): Iris | undefined {
  const height = isDark.length / width;
  const spans = new Map<number, [number, number]>();
  const pending = [seed];
  isDark[seed] = 0;
  for (const texel of pending) {
    const [x, y] = [texel % width, Math.floor(texel / width)];
    const [from, to] = spans.get(y) ?? [x, x + 1];
    spans.set(y, [Math.min(from, x), Math.max(to, x + 1)]);
    for (const next of [x > 0 ? texel - 1 : -1, x < width - 1 ? texel + 1 : -1, texel - width, texel + width]) {
      if (!isDark[next]) continue;
      isDark[next] = 0;
      pending.push(next);
    }
  }
  const [left, right] = [Math.min(...[...spans.values()].flat()), Math.max(...[...spans.values()].flat())];
  const [bottom, top] = [Math.min(...spans.keys()), Math.max(...spans.keys()) + 1];
  // Rows are measured from end to end, so that painted highlights inside the iris do not count against it.
  let [misfit, spanned] = [0, 0];
  for (const [y, [from, to]] of spans) {
    const half = ((right - left) / 2) * Math.sqrt(1 - ((2 * y + 1 - top - bottom) / (top - bottom)) ** 2);
    spanned += to - from;
    misfit += Math.abs((left + right) / 2 - half - from) + Math.abs((left + right) / 2 + half - to);
  }
  const [across, along] = [right - left, top - bottom];
  if (Math.min(across, along) < Math.max(6, 0.4 * across, 0.4 * along) || misfit > 0.1 * across * along)
    return undefined;
  return {
    u: (left + right) / 2 / width,
    v: (bottom + top) / 2 / height,
    halfWidth: across / 2 / width,
    halfHeight: along / 2 / height,
    hasHighlight: pending.length < 0.98 * spanned,
  };
}

/** Drawn characters keep irises on a layer of their own, cut out by alpha, and their highlights on another. */
function cutOutIrises(paleness: Uint8Array, data: Uint8Array, width: number): Iris[] {
  const isSolid = paleness.map((_, at) => +(data[4 * at + 3] > 127));
  const solid = paleness.filter((_, at) => isSolid[at]);
  // A whole eyeball, or a highlight, is mostly white.
  if (solid.length > 0.85 * paleness.length || solid.filter((value) => value > 127).length > 0.4 * solid.length)
    return [];
  const found: Iris[] = [];
  for (let seed = 0; seed < isSolid.length; seed++) {
    const iris = isSolid[seed] && takePatch(isSolid, seed, width);
    if (iris) found.push({ ...iris, hasHighlight: true });
  }
  return found;
}

/** The largest dark or coloured ellipse on a pale or empty ground, and its twin if it has one. */
export function irisesIn({ width, data }: Pixels): Iris[] {
  // The weakest channel tells white from any colour. What is cut out is not iris.
  const paleness = new Uint8Array(data.length / 4).map((_, at) =>
    Math.min(data[4 * at], data[4 * at + 1], data[4 * at + 2]),
  );
  const white = paleness.slice().sort()[Math.floor(0.9 * paleness.length)];
  const found: Iris[] = [];
  // Several levels, since the shadow of a lid joins the iris at some and a pale iris falls apart at others.
  for (const level of [0.3, 0.5, 0.7]) {
    const isDark = paleness.map((value, at) => +(value < level * white && data[4 * at + 3] > 127));
    for (let seed = 0; seed < isDark.length; seed++) {
      const iris = isDark[seed] && takePatch(isDark, seed, width);
      if (iris) found.push(iris);
    }
  }
  found.push(...cutOutIrises(paleness, data, width));
  const area = (iris: Iris) => iris.halfWidth * iris.halfHeight;
  const [first] = found.sort((a, b) => area(b) - area(a));
  const isTwin = (iris: Iris) =>
    area(iris) > 0.8 * area(first) && Math.hypot(iris.u - first.u, iris.v - first.v) > first.halfWidth;
  return first ? [first, found.find(isTwin) ?? first] : [];
}

const known = /* @__PURE__ */ new WeakMap<object, Promise<Iris[]>>();

/** Both eyes' irises, which may be the same, or none. Copies of a texture are searched once. */
export function findIrises(texture: BaseTexture): Promise<Iris[]> {
  const key = texture.getInternalTexture() ?? texture;
  if (!known.has(key)) known.set(key, readTexture("EyePlugin", texture, 256).then(irisesIn));
  return known.get(key)!;
}

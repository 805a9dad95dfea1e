// Pre-integrated scattering (Penner and Borshukov 2011, "Pre-Integrated Skin Shading"), over a sphere.
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { ToHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Variances in mm², with their weights in red, green and blue (d'Eon and Luebke 2007, GPU Gems 3, chapter 14). */
const profile = [
  [0.0064, 0.233, 0.455, 0.649],
  [0.0484, 0.1, 0.336, 0.344],
  [0.187, 0.118, 0.198, 0],
  [0.567, 0.113, 0.007, 0.007],
  [1.99, 0.358, 0.004, 0],
  [7.41, 0.078, 0, 0],
];

/** The width is odd, so that the kink at the terminator lies on a texel. */
const [width, height] = [65, 33];
const ringCount = 20;

/** The mean of max(a + b·cos φ, 0) round a ring. */
const litShare = (a: number, b: number) =>
  Math.abs(a) >= b ? Math.max(a, 0) : (a * Math.acos(-a / b) + Math.sqrt(b * b - a * a)) / Math.PI;

/** The profile on a sphere, as rings round a point: the cosine and sine of each one's angle, and its three weights. */
function ringsOn(curvature: number): number[][] {
  const rings = profile.flatMap(([variance, ...weights]) => {
    const spread = variance * curvature ** 2;
    // Four deviations hold all but 0.03% of a Gaussian.
    const step = (2 * Math.asin(Math.min(2 * Math.sqrt(spread), 1))) / ringCount;
    return Array.from({ length: ringCount }, (_, ring) => {
      const [cos, sin] = [Math.cos((ring + 0.5) * step), Math.sin((ring + 0.5) * step)];
      const share = (Math.exp((cos - 1) / spread) * sin * step) / spread;
      return [cos, sin, ...weights.map((weight) => weight * share)];
    });
  });
  for (const channel of [2, 3, 4]) {
    const total = rings.reduce((sum, ring) => sum + ring[channel], 0);
    for (const ring of rings) ring[channel] /= total;
  }
  return rings;
}

/** What scattering adds to Lambert, over the curvature, at the places of `skinDiffusionPlace` in formulas.glsl. */
function integrate(): Uint16Array {
  const texels = new Uint16Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const curvature = Math.max((row / (height - 1)) ** 2, 1e-4);
    const rings = ringsOn(curvature);
    for (let column = 0; column < width; column++) {
      const x = (2 * column) / (width - 1) - 1;
      const facing = (x * curvature) / (1 + curvature - Math.abs(x));
      const across = Math.sqrt(Math.max(1 - facing * facing, 0));
      const sums = [0, 0, 0];
      for (const ring of rings) {
        const added = litShare(facing * ring[0], across * ring[1]) - Math.max(facing, 0);
        for (let channel = 0; channel < 3; channel++) sums[channel] += added * ring[2 + channel];
      }
      sums.forEach((sum, channel) => (texels[4 * (row * width + column) + channel] = ToHalfFloat(sum / curvature)));
    }
  }
  return texels;
}

let texels: Uint16Array | undefined;

export function createDiffusionTable(scene: Scene): RawTexture {
  const { TEXTURE_BILINEAR_SAMPLINGMODE: bilinear, TEXTURETYPE_HALF_FLOAT: half } = Constants;
  texels ??= integrate();
  const table = RawTexture.CreateRGBATexture(texels, width, height, scene, false, false, bilinear, half);
  // Out of the scene's list, it is neither saved nor shown in inspectors.
  scene.removeTexture(table);
  return table;
}

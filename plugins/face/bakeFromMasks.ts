import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { readTexture } from "../../src/textures/readTexture.js";
import { distanceTo } from "./distanceField.js";
import { createMap } from "./headMap.js";

const owner = "MergeFaceShadowMasksAsync";
const maxMasks = 32;
/** The map is smooth, so larger masks are scaled down to this. */
const maxSize = 512;

const litArea = (mask: Uint8Array) => mask.reduce((sum, isLit) => sum + isLit, 0);

/** Each texel's threshold, from 0 to 1: between two masks' edges it follows the distance to each. */
function mergeMasks(masks: Uint8Array[], stops: readonly number[], width: number): Float32Array {
  const thresholds = new Float32Array(masks[0].length);
  const all = new Uint8Array(thresholds.length).fill(1);
  let outer: Uint8Array = all;
  for (let index = 0; index <= masks.length; index++) {
    // Light that has left a texel does not come back, even where the painter's strokes overlap.
    const inner = outer.map((isLit, texel) => isLit & (masks[index]?.[texel] ?? 0));
    const [toShade, toLight] = [distanceTo(outer, 0, width), distanceTo(inner, 1, width)];
    const [hasShade, hasLight] = [outer.includes(0), inner.includes(1)];
    // A band with one edge runs out at its furthest texel.
    const only = hasShade ? toShade : toLight;
    const span = only.reduce(
      (most, distance, texel) => (outer[texel] > inner[texel] ? Math.max(most, distance) : most),
      0.5,
    );
    const [from, to] = [stops[index - 1] ?? 0, stops[index] ?? 1];
    for (let texel = 0; texel < thresholds.length; texel++) {
      if (outer[texel] === inner[texel]) continue;
      const passed = hasShade ? toShade[texel] : span - toLight[texel];
      const total = hasShade && hasLight ? toShade[texel] + toLight[texel] : span;
      thresholds[texel] = from + ((to - from) * passed) / total;
    }
    outer = inner;
  }
  return thresholds;
}

/**
 * Makes a `shadowTexture` for FacePlugin from painted shadows, whose edges it moves smoothly from one to the next.
 * @param masks in the mesh's UVs, white where lit, as the light goes round one side from the front to the back
 * @param angles the light's angle from the front for each mask, from 0 to π; evenly spread unless given
 */
export async function MergeFaceShadowMasksAsync(
  name: string,
  masks: readonly BaseTexture[],
  angles?: readonly number[],
): Promise<RawTexture> {
  const fail = (problem: string) => new CharacterMaterialError(owner, problem);
  if (!(masks instanceof Array) || !masks.length || masks.length > maxMasks) {
    throw fail(`needs a list of 1 to ${maxMasks} textures, not ${describeValue(masks)}.`);
  }
  const stops = angles?.map?.((angle) => angle / Math.PI) ?? masks.map((_, index) => (index + 1) / (masks.length + 1));
  const rises = stops.every((stop, index) => stop >= 0 && stop <= 1 && stop > (stops[index - 1] ?? -1));
  if (!rises || (angles && angles.length !== masks.length)) {
    throw fail(`angles must rise from 0 to π radians, one for each mask, not ${describeValue(angles)}.`);
  }
  const images = await Promise.all(masks.map((mask) => readTexture(owner, mask, maxSize)));
  const { width, height } = images[0];
  const odd = images.findIndex((image) => image.width !== width || image.height !== height);
  if (odd >= 0) throw fail(`mask "${masks[odd].name}" differs in size from the first. Save them all alike.`);
  const lit = images.map(({ data }) => Uint8Array.from({ length: width * height }, (_, at) => +(data[4 * at] > 127)));
  if (litArea(lit.at(-1)!) > litArea(lit[0])) {
    throw fail("the last mask has more white than the first. Paint light white, and list the front light first.");
  }
  const texture = createMap(name, mergeMasks(lit, stops, width), width, masks[0].getScene()!);
  texture.coordinatesIndex = masks[0].coordinatesIndex;
  return texture;
}

import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { sceneFor } from "../../src/arguments.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { color, float } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { keepPixels } from "../../src/babylon/rawTextures.js";

/** One colour of a ramp. Two stops at one position make a hard edge. */
export interface RampStop {
  /** 0 faces away from the light, 0.5 is the terminator, 1 faces the light. */
  position: number;
  /** Linear, from 0 to 1. */
  color: Color3;
}

const owner = "CreateRampTexture";
const width = 256;
const stopParameters = { position: float(0, [0, 1]), color: color(1) };

function sortedStops(stops: readonly RampStop[]): RampStop[] {
  if (!Array.isArray(stops) || !stops.length) {
    throw new CharacterMaterialError(owner, "each row needs at least one { position, color } stop.");
  }
  const checked = (stops as RampStop[]).map((stop) => {
    const set = new ParameterSet(owner, stopParameters);
    set.set("position", stop?.position);
    set.set("color", stop.color);
    return set.values;
  });
  return checked.sort((a, b) => a.position - b.position);
}

function colorAt(stops: RampStop[], position: number): Color3 {
  const after = stops.find((stop) => stop.position > position);
  const before = stops.filter((stop) => stop.position <= position).at(-1);
  if (!before || !after) return (before ?? after)!.color;
  return Color3.Lerp(before.color, after.color, (position - before.position) / (after.position - before.position));
}

/**
 * Makes a texture for `rampTexture` from colour stops, interpolated in linear light.
 * @param stops one row of stops, or several rows for `rampRowTexture` to pick from, starting at v = 0
 */
export function CreateRampTexture(
  name: string,
  stops: readonly RampStop[] | readonly (readonly RampStop[])[],
  scene?: Scene | null,
): RawTexture {
  scene = sceneFor(owner, scene);
  const rows = ((Array.isArray(stops?.[0]) ? stops : [stops]) as RampStop[][]).map(sortedStops);
  const isExact = scene.getEngine().useExactSrgbConversions;
  const pixels = new Uint8ClampedArray(width * rows.length * 4);
  rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) {
      const { r, g, b } = colorAt(row, x / (width - 1))
        .toGammaSpace(isExact)
        .scale(255);
      pixels.set([r, g, b, 255], (y * width + x) * 4);
    }
  });
  const bytes = new Uint8Array(pixels.buffer);
  const texture = RawTexture.CreateRGBATexture(
    bytes,
    width,
    rows.length,
    scene,
    false,
    false,
    Texture.BILINEAR_SAMPLINGMODE,
  );
  texture.name = name;
  return keepPixels(texture, bytes);
}

// From a look's JSON to the values that plugins take.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, reportError } from "../../src/errors.js";
import type { ParameterTable, TextureUse } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { parseTexture } from "../../src/parameters/textureSerialization.js";
import { needsFlippedImages } from "../../src/textures/orientation.js";
import { CreateRampTexture } from "../toon/index.js";
import { owner } from "./owner.js";
import type { LookOptions } from "./types.js";

/** A `TextureSource` whose form has not been checked. */
export type AnySource = string | { ramp?: [number, number[]][]; bake?: boolean; name?: string };

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((each) => typeof each === "number");

/** The factor of a length that is given as `{ "timesModelSize": factor }`. */
export function timesModelSizeOf(value: unknown): number | undefined {
  const times = (value as { timesModelSize?: unknown } | null)?.timesModelSize;
  return typeof times === "number" ? times : undefined;
}

/**
 * @param where the place in the look, for errors
 * @param size the model's, in world units
 * @returns a checked value for every parameter of the table
 */
export function readOptions(
  where: string,
  table: ParameterTable,
  options: LookOptions,
  size: number,
  getTexture: (source: AnySource, use: TextureUse, name: string) => BaseTexture | null,
): Record<string, unknown> {
  const set = new ParameterSet(`${owner}, ${where}`, table);
  const read = (name: string, value: unknown) => {
    const parameter = table[name];
    if (value && parameter?.texture) {
      const source = value as Exclude<AnySource, string>;
      if (typeof value === "string" || source.ramp || source.bake || typeof source.name === "string") {
        return getTexture(source, parameter.texture, name);
      }
      const forms = `a URL, { "ramp": [[position, [r, g, b]], …] } or a serialised texture`;
      throw new CharacterMaterialError(set.owner, `${name} must be ${forms}, not ${JSON.stringify(value)}.`);
    }
    if (isNumbers(value) && parameter?.fromArray) {
      const tuple = parameter.fromArray(value) as Color3;
      return tuple.asArray().length === value.length ? tuple : value;
    }
    const times = timesModelSizeOf(value);
    return times === undefined ? value : times * size;
  };
  for (const [name, value] of Object.entries(options)) set.set(name, read(name, value));
  return set.values;
}

/** Whether an image from a URL is flipped as it loads. */
export const invertsY = (material: Material | null | undefined, use: TextureUse): boolean =>
  use.lookup === "table" || !material || needsFlippedImages(material);

/** @param invertY for a URL */
export function createTexture(source: AnySource, use: TextureUse, invertY: boolean, scene: Scene): BaseTexture | null {
  if (typeof source === "string") {
    const onError = () => reportError(scene, owner, `texture "${source}" failed to load. Check its URL.`);
    return new Texture(source, scene, { invertY, onError });
  }
  if (!source.ramp) return parseTexture(source as object, scene, "");
  if (
    !Array.isArray(source.ramp) ||
    !source.ramp.every((stop) => typeof stop?.[0] === "number" && isNumbers(stop[1]))
  ) {
    throw new CharacterMaterialError(
      owner,
      `a ramp must be a list of [position, [r, g, b]], not ${JSON.stringify(source.ramp)}.`,
    );
  }
  // A ramp is stored in sRGB, and shaders decode only colours.
  const stops = source.ramp.map(([position, rgb]) => ({
    position,
    color: use.isColor ? Color3.FromArray(rgb) : Color3.FromArray(rgb).toLinearSpace(),
  }));
  return CreateRampTexture("look ramp", stops, scene);
}

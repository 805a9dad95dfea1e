import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import type { Parameter } from "../../../src/parameters/parameter.js";
import type { Json, TextureInfo } from "./description.js";

export const loaderName = "RegisterMToonLoader";

const isObject = (value: unknown): value is Json => typeof value === "object" && !!value && !Array.isArray(value);

/** Reads an object of a file. A missing property gives undefined, a malformed one an error with its material and path. */
export class PropertyReader {
  constructor(
    private readonly material: string,
    private readonly json: Json,
    private readonly textureCount: number,
    private readonly path = "",
  ) {}

  child(name: string): PropertyReader {
    const json = this.read<Json>(name, isObject, "an object") ?? {};
    return new PropertyReader(this.material, json, this.textureCount, `${this.path}${name}.`);
  }

  /** A number, flag or word, by the rules of a parameter. */
  value<T>(name: string, parameter: Parameter<T>): T | undefined {
    const expects = parameter.expects.replace(", or null", "");
    return this.read(name, (value) => value !== null && parameter.accepts(value), expects);
  }

  /** Exporters often add a fourth number to a colour. */
  numbers(name: string, least: number, min = -Infinity): number[] | undefined {
    const isValid = (value: unknown) =>
      Array.isArray(value) &&
      value.length >= least &&
      value.length <= 4 &&
      value.every((number) => Number.isFinite(number) && number >= min);
    return this.read(name, isValid, `a list of ${least} ${min ? "" : "non-negative "}numbers`);
  }

  color(name: string): Color3 | undefined {
    const numbers = this.numbers(name, 3, 0);
    return numbers && Color3.FromArray(numbers);
  }

  textureIndex(name: string): number | undefined {
    const isValid = (value: unknown) => isIndex(value, this.textureCount);
    return this.read(name, isValid, `the index of one of the file's ${this.textureCount} textures`);
  }

  texture(name: string): TextureInfo | undefined {
    if (this.json[name] === undefined) return undefined;
    const info = this.child(name);
    info.read("texCoord", (value) => isIndex(value, 6), "a whole number from 0 to 5");
    return { ...info.json, index: info.textureIndex("index") ?? info.fail("index", "given") };
  }

  fail(name: string, expects: string): never {
    const found = JSON.stringify(this.json[name])?.slice(0, 80) ?? "missing";
    throw new CharacterMaterialError(
      loaderName,
      `${this.path}${name} of material "${this.material}" must be ${expects}, not ${found}. Correct the file, or export it again.`,
    );
  }

  private read<T>(name: string, isValid: (value: unknown) => boolean, expects: string): T | undefined {
    const value = this.json[name];
    return value === undefined || isValid(value) ? (value as T) : this.fail(name, expects);
  }
}

const isIndex = (value: unknown, count: number) =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;

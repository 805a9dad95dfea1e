import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CharacterMaterialError } from "../errors.js";
import type { Parameter } from "../parameters/parameter.js";

export type Json = Record<string, unknown>;

/** A glTF texture reference. */
export interface TextureInfo {
  index: number;
  texCoord?: number;
  nonColorData?: boolean;
}

/** What errors name: the function that reads, and the part of the file, such as `material "Skin"`. */
export interface Subject {
  readonly owner: string;
  readonly name: string;
  readonly textureCount: number;
}

const isObject = (value: unknown): value is Json => typeof value === "object" && !!value && !Array.isArray(value);

/** Reads an object of a file. A missing property gives undefined, a malformed one an error with its subject and path. */
export class PropertyReader {
  constructor(
    private readonly subject: Subject,
    readonly json: Json,
    readonly path = "",
  ) {}

  has(name: string): boolean {
    return this.json[name] !== undefined;
  }

  child(name: string): PropertyReader {
    const json = this.read<Json>(name, isObject, "an object") ?? {};
    return new PropertyReader(this.subject, json, `${this.path}${name}.`);
  }

  /** The entries of a list, unchecked. */
  list(name: string): unknown[] {
    return this.read<unknown[]>(name, Array.isArray, "a list") ?? [];
  }

  /** The objects of a list. */
  children(name: string): PropertyReader[] {
    const items = Object.fromEntries(this.list(name).map((item, index) => [`${name}[${index}]`, item]));
    const list = new PropertyReader(this.subject, items, this.path);
    return Object.keys(items).map((item) => list.child(item));
  }

  text(name: string): string | undefined {
    return this.read(name, (value) => typeof value === "string", "text");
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
    const isValid = (value: unknown) => isIndex(value, this.subject.textureCount);
    return this.read(name, isValid, `the index of one of the file's ${this.subject.textureCount} textures`);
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
      this.subject.owner,
      `${this.path}${name} of ${this.subject.name} must be ${expects}, not ${found}. Correct the file, or export it again.`,
    );
  }

  private read<T>(name: string, isValid: (value: unknown) => boolean, expects: string): T | undefined {
    const value = this.json[name];
    return value === undefined || isValid(value) ? (value as T) : this.fail(name, expects);
  }
}

export const isIndex = (value: unknown, count: number): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;

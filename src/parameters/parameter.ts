import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector2, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.js";

/** The types that a plugin's uniform can have in both GLSL and WGSL. */
export type UniformType = "float" | "vec2" | "vec3" | "vec4" | "mat4";

/** How a shader reads a texture parameter. */
export interface TextureUse {
  /** `map`: by the mesh's UVs. `table`: from the first entry at 0 to the last at 1. `free`: at any coordinate. */
  readonly lookup: "map" | "table" | "free";
  readonly shape: "2d" | "3d" | "cube";
  /** A colour is decoded when the texture's `gammaSpace` says so. Data never is. */
  readonly isColor: boolean;
  /** What the shader reads in each channel while the parameter is null. */
  readonly fallback: number;
  /** The shader asks only for the map's coordinate, which takes no sampler. */
  readonly isUvOnly?: boolean;
}

/** The one declaration behind a property, its option, validation, define, uniform, control and docs row. */
export interface Parameter<T = unknown> {
  readonly kind: "float" | "integer" | "flag" | "choice" | "color" | "vector" | "matrix" | "texture";
  /** Makes the default, anew each time because colours and vectors are mutable. */
  create(): T;
  accepts(value: unknown): boolean;
  /** Completes "must be …" in errors. */
  readonly expects: string;
  readonly uniform?: UniformType;
  /** The useful span of a number, for sliders. */
  readonly range?: readonly [number, number];
  readonly choices?: readonly string[];
  readonly texture?: TextureUse;
  /** Null switches the feature off and compiles it out. */
  readonly isOptional?: boolean;
  /** Rebuilds a colour, vector or matrix from its JSON form. */
  fromArray?(numbers: number[]): T;
}

export type ParameterTable = Readonly<Record<string, Parameter>>;

/** The properties that a table declares. */
export type Values<Table extends ParameterTable> = {
  -readonly [Name in keyof Table]: ReturnType<Table[Name]["create"]>;
};

/** The constructor options that a table declares. */
export type Options<Table extends ParameterTable> = Partial<Values<Table>>;

/** A finite number within `limits`, which are the slider's `range` unless given. */
export function float(initial: number, range: readonly [number, number], limits = range): Parameter<number> {
  const [min, max] = limits ?? [];
  return {
    kind: "float",
    uniform: "float",
    range,
    create: () => initial,
    accepts: (value) => Number.isFinite(value) && (value as number) >= min && (value as number) <= max,
    expects: `a number from ${min} to ${max}`,
  };
}

/** A whole number within `range`. Shaders see a float. */
export function integer(initial: number, range: readonly [number, number]): Parameter<number> {
  const base = float(initial, range);
  return {
    ...base,
    kind: "integer",
    accepts: (value) => Number.isInteger(value) && base.accepts(value),
    expects: base.expects.replace("number", "whole number"),
  };
}

/** A switch. Shaders see a define. */
export function flag(initial: boolean): Parameter<boolean> {
  return {
    kind: "flag",
    create: () => initial,
    accepts: (value) => typeof value === "boolean",
    expects: "true or false",
  };
}

/** One of a few words, by default the first. Shaders see a define for the chosen one. */
export function choice<const Word extends string>(...choices: [Word, ...Word[]]): Parameter<Word> {
  return {
    kind: "choice",
    choices,
    create: () => choices[0],
    accepts: (value) => choices.includes(value as Word),
    expects: `one of "${choices.join('", "')}"`,
  };
}

function tuple<T extends { asArray(): ArrayLike<number> }>(
  kind: Parameter["kind"],
  uniform: UniformType,
  [className, type]: [string, { FromArray(numbers: number[]): T }],
  initial: number[],
  min = -Infinity,
): Parameter<T> {
  const isValid = (number: number) => Number.isFinite(number) && number >= min;
  return {
    kind,
    uniform,
    create: () => type.FromArray(initial),
    fromArray: (numbers) => type.FromArray(numbers),
    accepts: (value) =>
      (value as Color3 | null)?.getClassName?.() === className && Array.from((value as T).asArray()).every(isValid),
    expects: `a ${className} of finite${min ? "" : ", non-negative"} numbers`,
  };
}

/** A linear colour, like those of PBRMaterial. It may exceed 1. */
export const color = (r: number, g = r, b = r): Parameter<Color3> =>
  tuple("color", "vec3", ["Color3", Color3], [r, g, b], 0);

export const vector2 = (x = 0, y = 0): Parameter<Vector2> => tuple("vector", "vec2", ["Vector2", Vector2], [x, y]);

export const vector3 = (x = 0, y = 0, z = 0): Parameter<Vector3> =>
  tuple("vector", "vec3", ["Vector3", Vector3], [x, y, z]);

export const vector4 = (x = 0, y = 0, z = 0, w = 0): Parameter<Vector4> =>
  tuple("vector", "vec4", ["Vector4", Vector4], [x, y, z, w]);

export const matrix = (): Parameter<Matrix> =>
  tuple("matrix", "mat4", ["Matrix", Matrix], Array.from(Matrix.Identity().m));

/** Lets a parameter be null, its default, which switches its feature off. `base` gives the range and a first value. */
export function optional<T>(base: Parameter<T>): Parameter<T | null> & { readonly suggest: () => T } {
  return {
    ...base,
    isOptional: true,
    suggest: () => base.create(),
    create: () => null,
    accepts: (value) => value === null || base.accepts(value),
    expects: `${base.expects}, or null`,
  };
}

/** A texture or null; by default a 2D map of data that reads 1 when absent. */
export function texture(use: Partial<TextureUse> = {}): Parameter<BaseTexture | null> {
  const shape = use.shape ?? "2d";
  const shapeOf = (value: BaseTexture) => (value.isCube ? "cube" : value.is3D ? "3d" : value.is2DArray ? "" : "2d");
  return {
    kind: "texture",
    isOptional: true,
    texture: { lookup: "map", shape, isColor: false, fallback: 1, ...use },
    create: () => null,
    accepts: (value) =>
      value === null ||
      (!!(value as BaseTexture | undefined)?.getInternalTexture && shapeOf(value as BaseTexture) === shape),
    expects: `a ${shape} texture, or null`,
  };
}

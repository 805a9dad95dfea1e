// The JSON form of a look.
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { ParameterTable, Values } from "../../src/parameters/parameter.js";
import type { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { Role } from "../parts/index.js";
import type { lookFeatures } from "./features.js";

type BuiltIn = typeof lookFeatures;

/**
 * The features that a look can hold, by their keys. Add a plugin of your own with
 * `declare module "babylon-character-materials" { interface LookFeatures { snow: typeof SnowPlugin } }`.
 */
export interface LookFeatures extends BuiltIn {}

/** A URL, colour stops, a bake, or what `parameters.serialize()` gives. */
export type TextureSource =
  | string
  | { readonly ramp: readonly (readonly (number | readonly number[])[])[] }
  | { readonly bake: boolean }
  | { readonly name: string; readonly [property: string]: unknown };

type AsJson<Value> = Value extends BaseTexture
  ? TextureSource
  : Value extends object
    ? readonly number[]
    : Value extends number
      ? number | { readonly timesModelSize: number }
      : Value;

type TableOf<Kind> = Kind extends new (...rest: never[]) => { parameters: ParameterSet<infer Table> }
  ? Table
  : Kind extends { parameters: infer Table extends ParameterTable }
    ? Table
    : never;

type JsonOf<Properties> = { readonly [Name in keyof Properties]?: AsJson<Properties[Name]> };

/** A feature's options as a look holds them: colours and vectors are arrays. */
export type LookOptionsOf<Key extends keyof LookFeatures> = JsonOf<Values<TableOf<LookFeatures[Key]>>> & {
  readonly isEnabled?: boolean;
  /** On a material that had this plugin already, these options stay as they were, like all that the look leaves out. */
  readonly keep?: readonly (keyof TableOf<LookFeatures[Key]>)[];
} & (Key extends "face" | "eye" ? { readonly onlyIfFound?: boolean } : unknown);

/** Options for each feature. They add to those of earlier layers, and null takes the feature away. */
export type LookLayer = { readonly [Key in keyof LookFeatures]?: LookOptionsOf<Key> | null };

/** A name or several, in any case. `*` stands for any text. */
export type Names = string | readonly string[];

/** A layer for some of a model's surfaces: those that meet all of its conditions. */
export interface LookPart extends LookLayer {
  /** Names of materials. */
  readonly materials?: Names;
  /** Names of meshes. */
  readonly meshes?: Names;
  /** Compares the names letter for letter, case and `*` included. */
  readonly exactNames?: boolean;
  /** What the surfaces were taken for. */
  readonly roles?: Role | readonly Role[];
  /** Takes only those that are alpha-blended or alpha-tested, such as hair cards. */
  readonly onlyIfTransparent?: boolean;
  /** Takes only materials that had this plugin before any look. */
  readonly onlyWith?: keyof LookFeatures;
  /** Takes only materials that did not. */
  readonly onlyWithout?: keyof LookFeatures;
}

/** How to shade a model, as plain JSON: a layer for all materials, then the parts in order. */
export interface Look extends LookLayer {
  readonly format?: number;
  /** Overrules what would be found: for each role, the names of its meshes or materials. */
  readonly roles?: { readonly [Name in Role | "none"]?: Names };
  readonly parts?: readonly LookPart[];
}

/** The options of a feature that is known only at run time. */
export type LookOptions = Readonly<Record<string, unknown>>;

/** A layer, read by the keys of the registry. */
export type AnyLayer = Readonly<Record<string, LookOptions | null | undefined>>;

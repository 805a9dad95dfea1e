import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Dota2Options, Dota2Plugin } from "../dota2Plugin.js";
import type { Dota2Slot } from "../textureNames.js";
import type { Source } from "./source.js";

/** A file, of which a mask reads `channel` or else red; or a constant. */
export type Input = { source: Source; channel?: number; value?: never } | { value: number[]; source?: never };

export type Inputs = Partial<Record<Dota2Slot, Input>>;

/** All that is known about one hero material before any image is read. */
export interface Recipe {
  /** The set's name, or the material file's. */
  name: string;
  /** The material file that it came from. */
  file?: string;
  /** The set that its colour texture belongs to. */
  alias?: string;
  inputs: Inputs;
  /** `detailScroll` is in the game's UVs, whose v runs down the image. */
  options: Dota2Options;
  detailTransform?: { scale: number[]; offset: number[] };
  transparency?: "opaque" | "test" | "blend";
  alphaCutOff?: number;
  isTwoSided?: boolean;
  /** Why its material file cannot be read. It is an error only if a material needs it. */
  fault?: string;
  notes: string[];
}

/** What one material was given. */
export interface Dota2MaterialReport {
  material: PBRMaterial;
  plugin: Dota2Plugin;
  /** The set or material file that it was matched to. */
  set: string;
  /** The file, or the constant, behind each slot. */
  used: Partial<Record<Dota2Slot, string>>;
  /** The slots that nothing supplied. */
  defaulted: Dota2Slot[];
  /** Where the normal map's green seems to point (null if it gives no sign), and the direction that was used. */
  normalGreen?: { estimated: "up" | "down" | null; used: "up" | "down" };
  /** Whatever was asked for and could not be done, or looks like a mistake. */
  notes: string[];
}

import type { OutlineOptions } from "../../outline/index.js";
import type { MToonOptions } from "../mtoonPlugin.js";

export type Json = Record<string, unknown>;

export const extensionName = "VRMC_materials_mtoon";

/** A glTF texture reference. */
export interface TextureInfo {
  index: number;
  texCoord?: number;
  nonColorData?: boolean;
}

/** What is left to do for a material once Babylon has loaded its core glTF properties. */
export interface MaterialDescription {
  /** Absent for the unlit shaders of VRM 0.x. */
  shading?: MToonOptions;
  /** By parameter of the plugin, and `outlineWidthMultiplyTexture`. */
  textures: Record<string, TextureInfo>;
  outline?: OutlineOptions;
  emissiveIntensity?: number;
  writesDepth: boolean;
  queueOffset: number;
  /** The one transform that VRM 0.x gives all maps of a material. */
  transform?: { uScale: number; vScale: number; uOffset: number; vOffset: number };
}

import type { TextureInfo } from "../../../src/gltf/propertyReader.js";
import type { OutlineOptions } from "../../outline/index.js";
import type { MToonOptions } from "../mtoonPlugin.js";

export const loaderName = "RegisterMToonLoader";
export const extensionName = "VRMC_materials_mtoon";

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

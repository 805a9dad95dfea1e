import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import fragment from "./fragment.glsl.js";
import { toonParameters } from "./parameters.js";

const definition = {
  name: "ToonPlugin",
  prefix: "toon",
  parameters: toonParameters,
  fragment,
  isLightingModel: true,
  order: 0,
};

export type ToonOptions = PluginOptions<typeof toonParameters>;

export interface ToonPlugin extends Values<typeof toonParameters> {}

/** Cel shading for a PBRMaterial: bands or a ramp, under the scene's own lights, shadows and environment. */
export class ToonPlugin extends CharacterPlugin<typeof toonParameters> {
  constructor(material: Material, options?: ToonOptions) {
    super(material, definition, options);
  }

  get keepsStockSpecular(): boolean {
    return this.pbrBlend !== null;
  }
}

RegisterPlugin(ToonPlugin, definition);

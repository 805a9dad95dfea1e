import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import fragment from "./fragment.glsl.js";
import { rimParameters } from "./parameters.js";

const definition = { name: "RimPlugin", prefix: "rim", parameters: rimParameters, fragment, order: 20 };

export type RimOptions = PluginOptions<typeof rimParameters>;

export interface RimPlugin extends Values<typeof rimParameters> {}

/** A Fresnel rim light, on plain PBR or over any lighting model. */
export class RimPlugin extends CharacterPlugin<typeof rimParameters> {
  constructor(material: Material, options?: RimOptions) {
    super(material, definition, options);
  }
}

RegisterPlugin(RimPlugin, definition);

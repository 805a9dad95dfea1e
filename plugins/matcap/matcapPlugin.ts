import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import fragment from "./fragment.glsl.js";
import { isFlipped } from "../../src/textures/orientation.js";
import { matcapInternals, matcapParameters } from "./parameters.js";

const definition = {
  name: "MatcapPlugin",
  prefix: "matcap",
  parameters: matcapParameters,
  internals: matcapInternals,
  fragment,
  order: 15,
};

export type MatcapOptions = PluginOptions<typeof matcapParameters>;

export interface MatcapPlugin extends Values<typeof matcapParameters> {}

/** Shading painted on a picture of a ball, on plain PBR or over any lighting model. */
export class MatcapPlugin extends CharacterPlugin<typeof matcapParameters, typeof matcapInternals> {
  constructor(material: Material, options?: MatcapOptions) {
    super(material, definition, options);
  }

  /** @internal */
  beforeBind(): void {
    this.internals.values.isTopFirst = +!isFlipped(this.texture);
  }
}

RegisterPlugin(MatcapPlugin, definition);

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import { bindDepth, releaseDepth, requestDepth } from "./depth.js";
import fragment from "./fragment.glsl.js";
import { rimInternals, rimParameters } from "./parameters.js";

const definition = {
  name: "RimPlugin",
  prefix: "rim",
  parameters: rimParameters,
  internals: rimInternals,
  fragment,
  order: 20,
};

export type RimOptions = PluginOptions<typeof rimParameters>;

export interface RimPlugin extends Values<typeof rimParameters> {}

/** A Fresnel rim light, on plain PBR or over any lighting model. */
export class RimPlugin extends CharacterPlugin<typeof rimParameters, typeof rimInternals> {
  constructor(material: Material, options?: RimOptions) {
    super(material, definition, options);
  }

  /** @internal */
  prepare(): void {
    this.internals.values.depth = this.width === null ? null : requestDepth(this);
  }

  /** @internal */
  beforeBind(): void {
    if (this.width !== null) bindDepth(this, this.width);
  }

  override dispose(forceDisposeTextures?: boolean): void {
    releaseDepth(this);
    super.dispose(forceDisposeTextures);
  }
}

RegisterPlugin(RimPlugin, definition);

import type { Material } from "@babylonjs/core/Materials/material.js";
import { reportError } from "../../src/errors.js";
import { requestVertexColors } from "../../src/plugin/vertexColors.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import fragment from "./fragment.glsl.js";
import { toonInternals, toonParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "ToonPlugin",
  prefix: "toon",
  parameters: toonParameters,
  internals: toonInternals,
  vertex,
  fragment,
  isLightingModel: true,
  order: 0,
};

export type ToonOptions = PluginOptions<typeof toonParameters>;

export interface ToonPlugin extends Values<typeof toonParameters> {}

/** Cel shading for a PBRMaterial: bands or a ramp, under the scene's own lights, shadows and environment. */
export class ToonPlugin extends CharacterPlugin<typeof toonParameters, typeof toonInternals> {
  constructor(material: Material, options?: ToonOptions) {
    super(material, definition, options);
  }

  /** @internal */
  get keepsStockSpecular(): boolean {
    return this.pbrBlend !== null;
  }

  /** @internal */
  prepare(request: ShaderRequest): void {
    if (this.vertexShift === null || requestVertexColors(request)) return;
    reportError(this, this.name, `mesh "${request.mesh.name}" has no vertex colours. Add them or remove vertexShift.`);
  }

  /** @internal */
  beforeBind(): void {
    const { threshold, bands } = this;
    this.internals.values.layout.set(1 / (1 - threshold), -threshold / (1 - threshold), bands - 1, 1 / (bands - 1));
  }
}

RegisterPlugin(ToonPlugin, definition);

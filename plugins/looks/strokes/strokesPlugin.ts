import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Values } from "../../../src/parameters/parameter.js";
import { viewportInPixels } from "../../../src/babylon/renderTarget.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../../src/plugin/characterPlugin.js";
import fragment from "./fragment.glsl.js";
import { strokesInternals, strokesParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "StrokesPlugin",
  prefix: "strokes",
  parameters: strokesParameters,
  internals: strokesInternals,
  vertex,
  fragment,
  bindsPerMesh: true,
  // After the face has placed its shadow, and before the lighting model reads the albedo.
  order: -5,
};

/** Finer dots and lines than this many pixels would be moiré. */
const minSpacing = 4;

export type StrokesOptions = PluginOptions<typeof strokesParameters>;

export interface StrokesPlugin extends Values<typeof strokesParameters> {}

/** Breaks a lighting model's shade into brush strokes or halftone. It needs neither UVs nor textures. */
export class StrokesPlugin extends CharacterPlugin<typeof strokesParameters, typeof strokesInternals> {
  constructor(material: Material, options?: StrokesOptions) {
    super(material, definition, options);
  }

  /** @internal */
  beforeBind(subMesh: SubMesh): void {
    const { frequency } = this.internals.values;
    const extend = subMesh.getRenderingMesh().geometry?.extend;
    if (this.pattern === "brush" && extend) {
      frequency.x = 1 / (this.size * Vector3.Distance(extend.minimum, extend.maximum) || 1);
      return;
    }
    const { width, height } = viewportInPixels(this.material.getScene());
    frequency.set(width, height).scaleInPlace(0.5 / Math.max(this.size * height, minSpacing));
  }
}

RegisterPlugin(StrokesPlugin, definition);

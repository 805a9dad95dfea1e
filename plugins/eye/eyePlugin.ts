import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { reportError } from "../../src/errors.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import { whileLoading } from "../../src/textures/whileLoading.js";
import { findIrises, type Iris } from "./findIrises.js";
import fragment from "./fragment.glsl.js";
import { eyeInternals, eyeParameters } from "./parameters.js";

const definition = {
  name: "EyePlugin",
  prefix: "eye",
  parameters: eyeParameters,
  internals: eyeInternals,
  fragment,
  order: 30,
};

export type EyeOptions = PluginOptions<typeof eyeParameters>;

export interface EyePlugin extends Values<typeof eyeParameters> {}

/** Sinks a painted iris below a cornea, scales its pupil and adds a catch-light. */
export class EyePlugin extends CharacterPlugin<typeof eyeParameters, typeof eyeInternals> {
  private searched: BaseTexture | null = null;
  private irises: Iris[] = [];

  constructor(material: Material, options?: EyeOptions) {
    super(material, definition, options);
  }

  /** @internal */
  prepare(): void {
    const albedo = albedoTextureOf(this.material);
    if (!albedo) this.report("has no albedoTexture. Give it the picture of the eye.");
    else if (!this.irisCenter && albedo !== this.searched) this.search(albedo);
    this.internals.values.albedo = albedo;
    this.internals.values.hasIris = !!this.irisCenter || this.irises.length > 0;
  }

  /** @internal */
  beforeBind(): void {
    const { irisCenter, irises } = this;
    const { centers, radii } = this.internals.values;
    if (irisCenter) {
      const second = this.secondIrisCenter ?? irisCenter;
      centers.set(irisCenter.x, irisCenter.y, second.x, second.y);
      radii.set(this.irisRadius, this.irisRadius * this.irisAspect);
    } else if (irises.length) {
      centers.set(irises[0].u, irises[0].v, irises[1].u, irises[1].v);
      radii.set(irises[0].halfWidth, irises[0].halfHeight);
    }
  }

  private search(albedo: BaseTexture): void {
    this.searched = albedo;
    this.irises = [];
    whileLoading(this.material.getScene(), this.name, async () => {
      const irises = await findIrises(albedo);
      if (this.searched !== albedo) return;
      if (!irises.length)
        this.report("shows no iris on a pale ground in its albedoTexture. Set irisCenter and irisRadius.");
      this.irises = irises;
      this.markVariantChanged();
    });
  }

  private report(problem: string): void {
    reportError(this, this.name, `material "${this.material.name}" ${problem}`);
  }
}

RegisterPlugin(EyePlugin, definition);

import type { Material } from "@babylonjs/core/Materials/material.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import { clockOf } from "../../src/sceneClock.js";
import fragment from "./fragment.glsl.js";
import { isFlipped } from "../../src/textures/orientation.js";
import { dota2Internals, dota2Parameters } from "./parameters.js";
import { pixelTextureParser, pixelTextureType } from "./pixelTexture.js";
import { stockFresnelTexture } from "./stockFresnel.js";

const definition = {
  name: "Dota2Plugin",
  prefix: "dota2",
  parameters: dota2Parameters,
  internals: dota2Internals,
  fragment,
  isLightingModel: true,
  order: 0,
};

export type Dota2Options = PluginOptions<typeof dota2Parameters>;

export interface Dota2Plugin extends Values<typeof dota2Parameters> {}

/**
 * The hero shading of Dota 2. The base colour, normal map and translucency are the material's own.
 *
 * As in the game, a missing mask is 0. On a model without masks, the blend-to-full values stand in for them:
 * `{ specularBlendToFull: 0.6, specularExponentBlendToFull: 0.5, tintBlendToFull: 0.4, specularScale: 8, rimBlendToFull: 1 }`.
 */
export class Dota2Plugin extends CharacterPlugin<typeof dota2Parameters, typeof dota2Internals> {
  private readonly clock = clockOf(this.material.getScene());
  private scrolledUntil = this.clock.seconds;

  constructor(material: Material, options?: Dota2Options) {
    super(material, definition, options);
  }

  /** @internal */
  prepare(): void {
    this.internals.values.stockFresnel = this.fresnelWarpTexture ? null : stockFresnelTexture(this.material.getScene());
    const detail = this.detailTexture;
    if (detail) detail.wrapU = detail.wrapV = Texture.WRAP_ADDRESSMODE;
  }

  /** @internal */
  beforeBind(): void {
    const { detailOffset, detailSize, topRows } = this.internals.values;
    const detail = this.detailTexture?.getInternalTexture();
    if (detail) detailSize.set(detail.width, detail.height);
    topRows.set(+isFlipped(this.diffuseWarpTexture), +isFlipped(this.specularWarpTexture));

    // Steps are summed, so that a new speed does not make the detail jump.
    const seconds = this.clock.seconds - this.scrolledUntil;
    this.scrolledUntil = this.clock.seconds;
    const { x, y } = this.detailScroll;
    // Whole tiles are dropped, since a large offset loses precision in the shader.
    detailOffset.set((detailOffset.x + x * seconds) % 1, (detailOffset.y + y * seconds) % 1);
  }
}

RegisterPlugin(Dota2Plugin, definition);
RegisterClass(pixelTextureType, pixelTextureParser);

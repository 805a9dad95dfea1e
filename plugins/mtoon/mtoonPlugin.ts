import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Matrix, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { albedoTextureOf, bumpTextureOf, emissiveTextureOf } from "../../src/babylon/materials.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { clockOf } from "../../src/sceneClock.js";
import { albedoTexel, deformedUvs, srgbOutput, under } from "../../src/shading/inputs.js";
import { isFlipped } from "../../src/textures/orientation.js";
import { orderInstancesLikeSources } from "./drawOrder.js";
import fragment from "./fragment.glsl.js";
import { mtoonInternals, mtoonParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "MToonPlugin",
  prefix: "mtoon",
  parameters: mtoonParameters,
  internals: mtoonInternals,
  vertex,
  fragment,
  inputs: [/* @__PURE__ */ under("MTOON_MOTION", deformedUvs), albedoTexel, srgbOutput],
  isLightingModel: true,
  shapesSurface: true,
  keepsAlpha: true,
  order: 0,
};

/** v to 1 − v. Babylon's texture matrices hold their translation in the third row. */
const flipV = /* @__PURE__ */ Matrix.FromValues(1, 0, 0, 0, 0, -1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1);

export type MToonOptions = PluginOptions<typeof mtoonParameters>;

export interface MToonPlugin extends Values<typeof mtoonParameters> {}

/** The lighting model of VRM avatars, VRMC_materials_mtoon 1.0. `RegisterMToonLoader` adds it to loaded materials. */
export class MToonPlugin extends CharacterPlugin<typeof mtoonParameters, typeof mtoonInternals> {
  private readonly clock = clockOf(this.material.getScene());
  private readonly startTime = this.clock.seconds;
  private readonly motion = new Vector4();
  private readonly motionAxes = new Vector4();
  private readonly matcapMatrix = new Matrix();

  constructor(material: Material, options?: MToonOptions) {
    super(material, definition, options);
    orderInstancesLikeSources(material.getScene(), definition.name);
  }

  /** Babylon gives a cloned material a clone of the albedo texture, which the shade must follow to go on sharing it. */
  override copyTo(plugin: MaterialPluginBase): void {
    super.copyTo(plugin);
    const copy = plugin as MToonPlugin;
    const albedo = albedoTextureOf(copy.material);
    if (this.sharesAlbedoTexture && albedo?.getInternalTexture() === this.shadeMultiplyTexture?.getInternalTexture()) {
      copy.shadeMultiplyTexture = albedo;
    }
  }

  /** @internal */
  prepare({ mesh, defines }: ShaderRequest): void {
    // MToon ignores vertex colours. Set here, since Babylon does not save this switch.
    mesh.useVertexColors = false;
    const { values } = this.internals;
    const speed =
      this.uvAnimationScrollXSpeedFactor ?? this.uvAnimationScrollYSpeedFactor ?? this.uvAnimationRotationSpeedFactor;
    values.sharesAlbedoTexture = this.sharesAlbedoTexture && !!defines.ALBEDO;
    values.matcapMatrix = this.matcapTexture && this.matcapMatrix;
    values.motion = speed === null ? null : this.motion;
    values.motionAxes = values.motion && this.uvAnimationMaskTexture && this.motionAxes;
    values.leadsWithUvB = this.leadingMap?.coordinatesIndex === 1;
  }

  /** @internal */
  beforeBind(): void {
    const { matcapTexture, motion } = this;
    if (matcapTexture) {
      const transform = matcapTexture.getTextureMatrix();
      if (isFlipped(matcapTexture)) this.matcapMatrix.copyFrom(transform);
      else flipV.multiplyToRef(transform, this.matcapMatrix);
    }
    if (!this.internals.values.motion) return;
    const time = this.uvAnimationTime ?? this.clock.seconds - this.startTime;
    motion.x = time * (this.uvAnimationScrollXSpeedFactor ?? 0);
    motion.y = time * (this.uvAnimationScrollYSpeedFactor ?? 0);
    motion.z = time * (this.uvAnimationRotationSpeedFactor ?? 0);
    // GPUs take the sine of a large angle badly. Under a mask, whole turns count.
    if (!this.uvAnimationMaskTexture) motion.z %= 2 * Math.PI;
    const { m } = this.leadingMap?.getTextureMatrix() ?? Matrix.IdentityReadOnly;
    this.motionAxes.set(m[0], m[4], m[1], m[5]);
  }

  private get sharesAlbedoTexture(): boolean {
    return !!this.shadeMultiplyTexture && this.shadeMultiplyTexture === albedoTextureOf(this.material);
  }

  /** Babylon's fragments have one UV offset for all maps, so a masked animation follows the transform of this one. */
  private get leadingMap(): BaseTexture | null {
    const { material } = this;
    const ownMap = this.shadeMultiplyTexture ?? this.rimMultiplyTexture ?? this.shadingShiftTexture;
    return albedoTextureOf(material) ?? emissiveTextureOf(material) ?? bumpTextureOf(material) ?? ownMap;
  }
}

RegisterPlugin(MToonPlugin, definition);

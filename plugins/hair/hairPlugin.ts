import type { Material } from "@babylonjs/core/Materials/material.js";
import { albedoTextureOf, opacityTextureOf } from "../../src/babylon/materials.js";
import { requestUvs } from "../../src/babylon/stockDefines.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { albedoLevels, albedoTexel, albedoUv, pixel, radiance, shadowStep } from "../../src/shading/inputs.js";
import { FibreInputs } from "./fibres/fibreInputs.js";
import fragment from "./fragment.glsl.js";
import { hairInternals, hairParameters, type HairValues } from "./parameters.js";
import { addStrandAttributes, releaseStrandAttributes } from "./direction/strandAttributes.js";
import { strandKinds } from "./direction/strandData.js";
import { HairTransparency } from "./transparency/transparency.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "HairPlugin",
  prefix: "hair",
  parameters: hairParameters,
  internals: hairInternals,
  vertex,
  fragment,
  inputs: [albedoLevels, albedoTexel, albedoUv, pixel, radiance, shadowStep],
  isLightingModel: true,
  order: 0,
};

/** A texture shrunk to this many texels across shows locks, but no strands. */
const lockResolution = 48;

export type HairOptions = PluginOptions<typeof hairParameters>;

export interface HairPlugin extends HairValues {}

/** Shades a PBRMaterial as hair, and draws its transparency without sorting errors. */
export class HairPlugin extends CharacterPlugin<typeof hairParameters, typeof hairInternals> {
  private readonly fibre: FibreInputs;
  private readonly alpha: HairTransparency;
  private isDisposed = false;

  constructor(material: Material, options?: HairOptions) {
    super(material, definition, options);
    this.fibre = new FibreInputs(material.getScene(), this.parameters.values, this.internals.values);
    this.alpha = new HairTransparency(this.material, this.parameters.values, this.internals.values);
  }

  /** @internal */
  prepare(request: ShaderRequest): void {
    this.fibre.update();
    this.alpha.prepare(request);
    const { values } = this.internals;
    values.isEmpirical = this.model === "kajiyaKay" || this.model === "scheuermann";
    values.hasCards = !values.isStrandSupplied && !this.material.backFaceCulling;
    const mesh = sourceOf(request.mesh);
    if (values.isStrandSupplied || !mesh.getTotalVertices()) return;
    const { material } = this;
    const isGiven = this.strandDirection ?? this.flowTexture;
    addStrandAttributes(mesh, material, isGiven ? null : (albedoTextureOf(material) ?? opacityTextureOf(material)));
    for (const kind of strandKinds) request.attributes.add(kind);
    values.isDeformed = !!mesh.morphTargetManager || mesh.isVertexBufferUpdatable("position");
    if (!this.strandDirection) return;
    if (mesh.isVerticesDataPresent("uv")) requestUvs(request.defines);
    else
      reportError(
        this,
        this.name,
        `mesh "${mesh.name}" has no UVs, so its strands run down it. Add UVs, or set strandDirection to null.`,
      );
  }

  /** @internal */
  beforeBind(): void {
    this.fibre.update();
    const size = albedoTextureOf(this.material)?.getInternalTexture()?.width ?? 1;
    this.internals.values.blurLevel = Math.max(Math.log2(size / lockResolution), 0);
  }

  override dispose(forceDisposeTextures?: boolean): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.alpha.dispose();
    this.fibre.release();
    releaseStrandAttributes(this.material);
    super.dispose(forceDisposeTextures);
  }
}

RegisterPlugin(HairPlugin, definition);

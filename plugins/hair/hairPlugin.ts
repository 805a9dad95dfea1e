import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { albedoTextureOf, opacityTextureOf } from "../../src/babylon/materials.js";
import { isSkinnedOnCpu } from "../../src/babylon/meshes.js";
import { requestUvs } from "../../src/babylon/stockDefines.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import {
  albedoLevels,
  albedoTexel,
  albedoUv,
  pixel,
  radiance,
  restPose,
  shadowStep,
  vertexIndex,
} from "../../src/shading/inputs.js";
import { disposeAfterUse } from "../../src/textures/disposeAfterUse.js";
import { FibreInputs } from "./fibres/fibreInputs.js";
import fragment from "./fragment.glsl.js";
import { hairInternals, hairParameters, type HairValues } from "./parameters.js";
import { StrandTables } from "./direction/strandTables.js";
import { HairTransparency } from "./transparency/transparency.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "HairPlugin",
  prefix: "hair",
  parameters: hairParameters,
  internals: hairInternals,
  vertex,
  fragment,
  inputs: [albedoLevels, albedoTexel, albedoUv, pixel, radiance, restPose, shadowStep, vertexIndex],
  bindsPerMesh: true,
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
  private readonly strands = new StrandTables(this.material);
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
    values.strands = null;
    if (values.isStrandSupplied || !mesh.getTotalVertices()) return;
    const { material } = this;
    const isGiven = this.strandDirection ?? this.flowTexture;
    this.strands.readFrom(isGiven ? null : (albedoTextureOf(material) ?? opacityTextureOf(material)));
    const hasMoved = this.chooseStrands(mesh);
    values.isDeformed =
      hasMoved || !!mesh.morphTargetManager || mesh.isVertexBufferUpdatable("position") || isSkinnedOnCpu(mesh);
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
  beforeBind(subMesh: SubMesh): void {
    this.fibre.update();
    if (!this.internals.values.isStrandSupplied) this.chooseStrands(subMesh.getRenderingMesh());
    const size = albedoTextureOf(this.material)?.getInternalTexture()?.width ?? 1;
    this.internals.values.blurLevel = Math.max(Math.log2(size / lockResolution), 0);
  }

  override dispose(forceDisposeTextures?: boolean): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.alpha.retire();
    this.fibre.release();
    disposeAfterUse(this.material.getScene(), this.strands);
    super.dispose(forceDisposeTextures);
  }

  /** @returns whether the mesh's vertices have moved since their directions were found */
  private chooseStrands(mesh: Mesh): boolean {
    const strands = this.strands.get(mesh);
    if (!strands) return false;
    const { values } = this.internals;
    values.strands = strands.table.texture;
    values.strandsShape = strands.table.shape;
    values.head = strands.head;
    return strands.hasMoved;
  }
}

RegisterPlugin(HairPlugin, definition);

/** Tells a material's HairPlugin that another plugin gives it each pixel's strand, through supplier.glsl. */
export function supplyStrands(material: Material): void {
  material.pluginManager?.getPlugin<HairPlugin>(definition.name)?.internals.set("isStrandSupplied", true);
}

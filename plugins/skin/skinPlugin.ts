import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { restPose, vertexIndex } from "../../src/shading/inputs.js";
import { shadowLead, specularLobes } from "../../src/shading/skinInputs.js";
import fragment from "./fragment.glsl.js";
import { skinInternals, skinParameters } from "./parameters.js";
import { SkinTables } from "./tables.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "SkinPlugin",
  prefix: "skin",
  parameters: skinParameters,
  internals: skinInternals,
  vertex,
  fragment,
  inputs: [restPose, vertexIndex, shadowLead, specularLobes],
  isLightingModel: true,
  bindsPerMesh: true,
  order: 0,
};

export type SkinOptions = PluginOptions<typeof skinParameters>;

export interface SkinPlugin extends Values<typeof skinParameters> {}

const axisLength = (matrix: ArrayLike<number>) => Math.sqrt(matrix[0] ** 2 + matrix[1] ** 2 + matrix[2] ** 2);

/** The length of a geometry's unit in the world. A quantised glTF file keeps that scale in its bones. */
function scaleOf(mesh: AbstractMesh): number {
  const bones = mesh.skeleton?.getTransformMatrices(mesh);
  return axisLength(mesh.getWorldMatrix().m) * (bones ? axisLength(bones) : 1);
}

/** Shades a PBRMaterial as skin, in the material's own pass: scattering, light through thin parts and two highlights. */
export class SkinPlugin extends CharacterPlugin<typeof skinParameters, typeof skinInternals> {
  /** @internal */
  readonly keepsStockSpecular = true;
  private tables?: SkinTables;

  constructor(material: Material, options?: SkinOptions) {
    super(material, definition, options);
    this.tables = SkinTables.acquire(material.getScene(), material);
    this.internals.values.diffusion = this.tables.diffusion;
  }

  /** @internal */
  isEnabledOn(mesh: AbstractMesh): boolean {
    return this.isEnabled && !!sourceOf(mesh).geometry;
  }

  /** @internal */
  prepare({ mesh }: ShaderRequest): void {
    this.tables!.prepare(sourceOf(mesh));
    this.useShapesOf(sourceOf(mesh));
  }

  /** @internal */
  beforeBind(subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    this.useShapesOf(mesh);
    this.internals.values.geometry.set(mesh.getTotalVertices(), this.poreStrength === null ? 1 : scaleOf(mesh));
  }

  override dispose(forceDisposeTextures?: boolean): void {
    this.tables?.release(this.material);
    this.tables = undefined;
    super.dispose(forceDisposeTextures);
  }

  private useShapesOf(mesh: Mesh): void {
    const { texture, shape } = this.tables!.shapes.get(mesh);
    this.internals.values.shapes = texture;
    this.internals.values.shapesShape = shape;
  }
}

RegisterPlugin(SkinPlugin, definition);

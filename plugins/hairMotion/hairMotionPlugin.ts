import type { Material } from "@babylonjs/core/Materials/material.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { CharacterPlugin, RegisterPlugin } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { shadowWrapper, vertexIndex } from "../../src/shading/inputs.js";
import { previousShift, writesMotionVectors } from "../../src/shading/previousShift.js";
import type { MotionTables } from "./motionTables.js";
import { hairMotionInternals } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "HairMotionPlugin",
  prefix: "hairMotion",
  parameters: {},
  internals: hairMotionInternals,
  vertex,
  inputs: [previousShift, shadowWrapper, vertexIndex],
  shapesSurface: true,
  keepsAlpha: true,
  bindsPerMesh: true,
  // After the plugins of strands and cards, which give the rest position.
  order: 0.75,
};

/** Draws the meshes of its material that have a HairMotion, and leaves the others as they are. */
export class HairMotionPlugin extends CharacterPlugin<typeof definition.parameters, typeof hairMotionInternals> {
  private readonly tables = new Map<Mesh, MotionTables>();
  private shadows?: ShadowDepthWrapper;

  /** @returns a function that ends this. The plugin goes with its last mesh. */
  static attach(material: Material, mesh: Mesh, tables: MotionTables): () => void {
    const plugin = material.pluginManager?.getPlugin<HairMotionPlugin>(definition.name) ?? new this(material);
    plugin.tables.set(mesh, tables);
    // Babylon's own shadow pass would show the hair at rest.
    material.shadowDepthWrapper ??= plugin.shadows = new ShadowDepthWrapper(material, material.getScene(), {
      remappedVariables: material.getScene().getEngine().isWebGPU ? ["vNormalW", "vertexOutputs.vNormalW"] : undefined,
    });
    plugin.markVariantChanged();
    return () => {
      plugin.tables.delete(mesh);
      if (plugin.tables.size) plugin.markVariantChanged();
      else plugin.dispose();
    };
  }

  constructor(material: Material) {
    super(material, definition);
    // A HairMotion adds it again.
    this.doNotSerialize = true;
  }

  isEnabledOn(mesh: AbstractMesh): boolean {
    return this.isEnabled && this.tables.has(sourceOf(mesh));
  }

  prepare({ mesh, defines }: ShaderRequest): void {
    const tables = this.tables.get(sourceOf(mesh))!;
    const hasVelocity = writesMotionVectors(defines);
    if (hasVelocity) tables.keepPrevious();
    tables.fill(this.internals.values);
    if (!hasVelocity) this.internals.values.previousGuides = null;
  }

  beforeBind(subMesh: SubMesh): void {
    const tables = this.tables.get(subMesh.getRenderingMesh());
    const { values } = this.internals;
    // The shader of a mesh that has just stopped moving may still be in use.
    if (!tables) return void (values.state.y = 0);
    tables.fill(values);
    tables.noteDraw();
  }

  override dispose(forceDisposeTextures?: boolean): void {
    this.shadows?.dispose();
    if (this.material.shadowDepthWrapper === this.shadows) this.material.shadowDepthWrapper = null;
    super.dispose(forceDisposeTextures);
  }
}

RegisterPlugin(HairMotionPlugin, definition);

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { requestUvs } from "../../../src/babylon/stockDefines.js";
import { reportError } from "../../../src/errors.js";
import { sourceOf } from "../../../src/mesh/collectMeshes.js";
import type { Values } from "../../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../../src/plugin/shaderFeature.js";
import { shadowStep, vertexIndex } from "../../../src/shading/inputs.js";
import { RootShiftInputs } from "../curves/rootShifts.js";
import { readCardRoots } from "./cardMesh.js";
import fragment from "./fragment.glsl.js";
import { cardsInternals, cardsParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "HairCardsPlugin",
  prefix: "cards",
  parameters: cardsParameters,
  internals: cardsInternals,
  vertex,
  fragment,
  inputs: [shadowStep, vertexIndex],
  shapesSurface: true,
  keepsAlpha: true,
  bindsPerMesh: true,
  // After the lighting model, whose colour it reads and whose light it dims, and before additions.
  order: 0.5,
};

export type HairCardsPluginOptions = PluginOptions<typeof cardsParameters>;

export interface HairCardsPlugin extends Values<typeof cardsParameters> {}

/** Shades the meshes of `CreateHairCards` by the depth that it bakes into their second UV set. */
export class HairCardsPlugin extends CharacterPlugin<typeof cardsParameters, typeof cardsInternals> {
  private readonly shifts = new RootShiftInputs(this.name, this.internals.values, readCardRoots);

  constructor(material: Material, options?: HairCardsPluginOptions) {
    super(material, definition, options);
  }

  /** @internal */
  isEnabledOn(mesh: AbstractMesh): boolean {
    if (!this.isEnabled) return false;
    if (mesh.isVerticesDataPresent("uv2")) return true;
    reportError(this, this.name, `mesh "${mesh.name}" is not from CreateHairCards. Give it another material.`);
    return false;
  }

  /** @internal */
  prepare({ mesh, defines }: ShaderRequest): void {
    requestUvs(defines);
    this.shifts.choose(sourceOf(mesh));
  }

  /** @internal */
  beforeBind(subMesh: SubMesh): void {
    this.shifts.bind(subMesh);
  }
}

RegisterPlugin(HairCardsPlugin, definition);

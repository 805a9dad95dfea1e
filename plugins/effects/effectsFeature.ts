import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { FeatureOwner, ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { instanceIndex, pixel, under } from "../../src/shading/inputs.js";
import { scaledAlpha } from "../../src/shading/scaledAlpha.js";
import fragment from "./fragment.glsl.js";
import { effectsInternals } from "./internals.js";
import { effectsName } from "./parameters.js";
import vertex from "./vertex.glsl.js";

export const definition = {
  name: effectsName,
  prefix: "effects",
  parameters: {},
  internals: effectsInternals,
  vertex,
  fragment,
  inputs: [pixel, /* @__PURE__ */ under("EFFECTS_TABLE", instanceIndex), /* @__PURE__ */ scaledAlpha("effectsOpacity")],
  shapesSurface: true,
  bindsPerMesh: true,
  // After the outlines, whose ink goes with the body.
  order: 200,
};

export type EffectsInternals = ParameterSet<typeof effectsInternals>;

/** Knows which meshes have the effects' code, and fills in the internals for each. */
export interface EffectsSupplier {
  readonly internals: EffectsInternals;
  has(mesh: AbstractMesh): boolean;
  describeShader(mesh: AbstractMesh, isBatch: boolean): void;
  describeSurface(subMesh: SubMesh): void;
}

/** The effects' shader code on one material. It is on only for meshes of characters that have used an effect. */
export class EffectsFeature implements FeatureOwner {
  readonly isEnabled = false;
  readonly parameters = new ParameterSet(effectsName, {});
  readonly internals: EffectsInternals;

  constructor(
    readonly material: PBRBaseMaterial,
    private readonly supplier: EffectsSupplier,
  ) {
    this.internals = supplier.internals;
    ShaderHost.of(material).add(definition, this);
  }

  isEnabledOn(mesh: AbstractMesh): boolean {
    return this.supplier.has(mesh);
  }

  prepare({ mesh, defines }: ShaderRequest): void {
    this.supplier.describeShader(mesh, !!defines.INSTANCES);
  }

  beforeBind(subMesh: SubMesh): void {
    this.supplier.describeSurface(subMesh);
  }

  dispose(): void {
    ShaderHost.find(this.material)?.remove(this);
  }
}

import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { reportError } from "../../src/errors.js";
import { requestVertexColors } from "../../src/plugin/vertexColors.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { FeatureOwner, ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { dropLighting, dropReplacedTerms, switchOff } from "../../src/babylon/stockDefines.js";
import {
  albedoUv,
  bones,
  restPose,
  roughness,
  shadowShift,
  shadowStep,
  under,
  vertexIndex,
} from "../../src/shading/inputs.js";
import { repeatedVertices } from "../../src/shading/passInputs.js";
import fragment from "./fragment.glsl.js";
import { furInternals, furName, furParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

export const definition = {
  name: furName,
  prefix: "fur",
  parameters: furParameters,
  internals: furInternals,
  vertex,
  fragment,
  inputs: [
    bones,
    restPose,
    roughness,
    shadowStep,
    vertexIndex,
    repeatedVertices("furVertexCount"),
    under("FUR_PASS_HULL", albedoUv),
    under("FUR_PASS_HULL", shadowShift),
  ],
  shapesSurface: true,
  bindsPerMesh: true,
  // First: every other plugin shades the strands, not the skin.
  order: -100,
};

export type FurValues = ParameterSet<typeof furParameters>;
export type FurInternals = ParameterSet<typeof furInternals>;

const idle: FurValues = new ParameterSet(furName, furParameters, { isEnabled: false });

/** The fur's shader code on one material. It is off except while fur is being drawn. */
export class FurFeature implements FeatureOwner {
  parameters = idle;

  constructor(
    readonly material: PBRBaseMaterial,
    readonly internals: FurInternals,
  ) {
    ShaderHost.of(material).add(definition, this);
  }

  get isEnabled(): boolean {
    return this.parameters.values.isEnabled;
  }

  get dropsLighting(): boolean {
    const { pass } = this.internals.values;
    return pass === "ink" || pass === "shadow";
  }

  end(): void {
    this.parameters = idle;
  }

  prepare(request: ShaderRequest): void {
    const { defines, mesh } = request;
    // Strands hide the skin's relief and finish.
    switchOff(defines, "BUMP PARALLAX PARALLAXOCCLUSION SPECULARAA");
    const isFibreLit = !this.dropsLighting && !defines.CM_MODEL && !defines.UNLIT;
    this.internals.values.isFibreLit = isFibreLit;
    if (this.dropsLighting) dropLighting(defines);
    if (this.internals.values.pass === "shadow") {
      switchOff(defines, "PREPASS LOGARITHMICDEPTH");
      defines.SCENE_MRT_COUNT = 0;
    }
    if (isFibreLit) {
      // The fibres take their roughness and metalness from these maps.
      const { REFLECTIVITY, MICROSURFACEMAP } = defines;
      dropReplacedTerms(defines, false);
      Object.assign(defines, { REFLECTIVITY, MICROSURFACEMAP, CM_MODEL: true });
    }
    if (!this.parameters.values.lengthFromVertexAlpha || requestVertexColors(request)) return;
    const problem = `mesh "${mesh.name}" has no vertex colours, so its fur has the full length. Paint them, or switch lengthFromVertexAlpha off.`;
    reportError(this, furName, problem);
  }

  /** Takes the code off the material again. */
  dispose(): void {
    ShaderHost.find(this.material)?.remove(this);
  }
}

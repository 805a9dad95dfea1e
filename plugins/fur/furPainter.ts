import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { masterOf } from "../../src/babylon/meshes.js";
import { canBlend, viewportInPixels } from "../../src/babylon/renderTarget.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { forEachDraw, isTranslucent, type Draw } from "../../src/passes/draws.js";
import { PassFeatures } from "../../src/passes/passFeatures.js";
import { blendOver, SubMeshPass, type PassState } from "../../src/passes/subMeshPass.js";
import { HairSpecies } from "../hair/index.js";
import { lengthPerSize, meanScale, restComb, restLength, strandsPerLength } from "./fit.js";
import { FurFeature } from "./furFeature.js";
import { FurredMeshes } from "./furredMeshes.js";
import type { FurStyle } from "./furStyle.js";
import { Inertia, still } from "./inertia.js";
import type { Layers } from "./layers.js";
import { createNoiseTexture, noisePixels, noiseSize, strandsAcross } from "./noise.js";
import { furInternals, furName } from "./parameters.js";

/** All but the hull draw the fins. The last writes only their depth. */
export type Step = "hull" | "fins" | "ink" | "shadow" | "finDepth";

/** Up to this many instances are drawn one by one, each with its own inertia. More share one draw. */
const maxSingleInstances = 8;

const shiftedTrail = /* @__PURE__ */ new Matrix();
const clearings = /* @__PURE__ */ new Float32Array(16);
const comb = /* @__PURE__ */ new Vector3();

const hasTriangles = (subMesh: SubMesh) => subMesh.getMaterial()?.fillMode === Constants.MATERIAL_TriangleFillMode;

/** Draws one step of the fur of one submesh, in the state that the step needs. */
export class FurPainter {
  /** A pass for each step, even where two share a shader: WebGPU may record the write masks along with a draw. */
  private readonly passes: Record<Step, SubMeshPass> = {
    hull: new SubMeshPass(),
    fins: new SubMeshPass(),
    ink: new SubMeshPass(),
    shadow: new SubMeshPass(),
    finDepth: new SubMeshPass(),
  };
  readonly meshes = new FurredMeshes((source) => this.release(source));
  /** The inputs of the draw at hand. */
  readonly internals = new ParameterSet(furName, furInternals);
  readonly inertia: Inertia;
  private readonly features = new PassFeatures((material) => new FurFeature(material, this.internals));
  private readonly noise: BaseTexture;
  private readonly state: PassState = { faces: "both", zOffset: 0 };
  private step: Step = "hull";

  constructor(private readonly scene: Scene) {
    this.inertia = new Inertia(scene);
    this.noise = createNoiseTexture("fur noise", noisePixels(), scene);
    // Out of the scene's list, it is not saved.
    scene.removeTexture(this.noise);
  }

  isReady(placed: AbstractMesh, step: Step): boolean {
    const fur = this.meshes.furs.get(placed);
    if (!fur || !draws(fur, step)) return true;
    if (!fur.parameters.textures.every((texture) => texture.isReadyOrNotBlocking())) return false;
    this.step = step;
    // All are asked, so that their shaders compile side by side.
    return !this.meshes.furs
      .drawsOf(placed, this.canBatch)
      .map((draw) => this.run(draw, false))
      .includes(false);
  }

  /** Draws a step of a submesh and its visible instances. */
  drawAll(subMesh: SubMesh, step: Step): void {
    this.step = step;
    forEachDraw(subMesh, this.canBatch(subMesh.getRenderingMesh()), this.draw);
  }

  dispose(): void {
    this.release();
    this.meshes.layers.release();
    this.inertia.keepOnly(new Set());
    this.features.dispose();
    this.noise.dispose();
  }

  private release(source?: Mesh): void {
    for (const pass of Object.values(this.passes)) pass.release(source);
  }

  private readonly canBatch = (mesh: Mesh): boolean => {
    // Instanced attributes, such as colours, reach only a batch.
    const isFew = (masterOf(mesh) ?? mesh).instances.length <= maxSingleInstances && !mesh.instancedBuffers;
    return mesh.hasThinInstances || (!isFew && this.meshes.furs.canBatch(mesh));
  };

  private readonly draw = (draw: Draw): void => void this.run(draw, true);

  /** Switches the submesh's geometry and material to the fur, and draws it or only chooses its shader. */
  private run(draw: Draw, isDrawn: boolean): boolean {
    const { step } = this;
    const { subMesh } = draw;
    const mesh = subMesh.getRenderingMesh();
    const fur = this.meshes.furs.get(draw.placed);
    // An observer may have disposed the mesh since its skin was drawn.
    if (!fur || !draws(fur, step) || !mesh.geometry || !hasTriangles(subMesh)) return true;
    if (this.meshes.fitOf(draw.placed).bare?.includes(subMesh.materialIndex)) return true;
    const layers = this.meshes.layers.get(mesh);
    const { start, hullCount, finCount } = layers.rangeOf(subMesh);
    if (!finCount) return true;
    const feature = this.features.of(subMesh.getMaterial()!);
    this.describeFur(fur, layers, mesh);
    // Strands would hide what anisotropic filtering adds, and their scattered UVs make it take its most samples.
    const albedo = albedoTextureOf(feature.material);
    const anisotropy = albedo?.anisotropicFilteringLevel ?? 1;
    if (albedo) albedo.anisotropicFilteringLevel = 1;
    feature.parameters = fur.parameters;
    if (step === "hull") layers.geometry.begin(subMesh, start, hullCount);
    else layers.geometry.begin(subMesh, start + hullCount, finCount);
    try {
      if (!isDrawn) return this.passes[step].isReady(draw, feature.material, fur);
      this.describePlace(fur, draw);
      this.passes[step].draw(draw, feature.material, this.stateFor(subMesh), fur);
      return true;
    } finally {
      layers.geometry.end(subMesh);
      feature.end();
      if (albedo) albedo.anisotropicFilteringLevel = anisotropy;
    }
  }

  private stateFor(subMesh: SubMesh): PassState {
    const { state, step } = this;
    // Where nothing is blended, faint pixels are dropped.
    const isCutOut = step === "shadow" || step === "finDepth" || !canBlend(this.scene.getEngine());
    this.internals.values.draw.y = isCutOut ? 0.25 : 0.01;
    // A shadow map and a translucent skin have set their own state.
    const isOurs = step !== "shadow" && !isTranslucent(subMesh);
    state.faces = step === "hull" ? "front" : "both";
    state.zOffset = step === "hull" ? -1 : 0;
    state.blend = isOurs && !isCutOut ? blendOver : undefined;
    // The hull's depth puts the fur of a leg in front of the body's, which no order of draws could.
    state.writesDepth = isOurs ? isCutOut || step === "hull" : undefined;
    state.writesColor = step === "finDepth" ? false : undefined;
    return state;
  }

  /** Sets the inputs that can decide the shader. */
  private describeFur(fur: FurStyle, layers: Layers, mesh: Mesh): void {
    const { values } = this.internals;
    const { highlightModel, species, noiseTexture } = fur.parameters.values;
    values.pass = this.step === "finDepth" ? "fins" : this.step;
    fur.fibre.update(highlightModel === "doubleCylinder" ? HairSpecies[species] : null, values);
    values.generatedNoise = noiseTexture ? null : this.noise;
    values.shapes = layers.shapes.texture;
    values.shapesShape = layers.shapes.shape;
    values.draw.x = layers.geometry.vertexCount;
    const bones = mesh.useBones && !mesh.bakedVertexAnimationManager && this.inertia.boneTrailsOf(mesh, mesh.skeleton!);
    values.boneTrails = bones ? bones.texture : null;
    if (bones) values.boneTrailsShape = bones.shape;
  }

  /** Sets the inputs that differ between instances. */
  private describePlace(fur: FurStyle, { placed, isBatched }: Draw): void {
    const { scene } = this;
    const { values } = this.internals;
    const fit = this.meshes.fitOf(placed);
    const parameters = fur.parameters.values;
    const { noiseTexture, density, combDirection } = parameters;
    const texels = noiseTexture ? (noiseTexture.getInternalTexture()?.width ?? 1) : noiseSize;
    values.draw.z = texels / strandsAcross;
    if (this.step === "ink") values.draw.w = viewportInPixels(scene).height;
    const strands = strandsPerLength * density;
    values.scale.set(fit.scale[0] * strands, fit.scale[1] * strands, fit.scale[2] * strands, restLength(fit));
    for (let at = 0; at < 16; at++) clearings[at] = fit.clearings?.[at] ?? 0;
    Matrix.FromArrayToRef(clearings, 0, values.clearings);
    restComb(fit, combDirection, comb);
    values.comb.set(comb.x, comb.y, comb.z, fur.gusts.phaseOf(parameters));
    const size = (fit.localLength * meanScale(placed.getWorldMatrix())) / lengthPerSize;
    values.trail = isBatched && !placed.hasThinInstances ? still : this.inertia.trailOf(placed, size / 2);
    if (!scene.floatingOriginMode) return;
    // The shader's world positions are then measured from the eye.
    const { x, y, z } = scene.floatingOriginOffset;
    Matrix.TranslationToRef(x, y, z, shiftedTrail);
    values.trail = shiftedTrail.multiplyToRef(values.trail, shiftedTrail);
  }
}

const draws = ({ parameters: { values } }: FurStyle, step: Step) =>
  values.isEnabled && (step !== "ink" || !!values.outlineWidth);

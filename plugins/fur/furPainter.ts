import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { albedoTextureOf } from "../../src/babylon/materials.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import type { PassState } from "../../src/passes/subMeshPass.js";
import { viewportInPixels } from "../../src/babylon/renderTarget.js";
import { HairSpecies } from "../hair/index.js";
import { still, type Coat } from "./coat.js";
import { restComb, restLength, strandsPerLength } from "./fit.js";
import type { Fur } from "./fur.js";
import type { FurFeature } from "./furFeature.js";
import { createNoiseTexture, noisePixels, noiseSize, strandsAcross } from "./noise.js";
import type { Wardrobe } from "./wardrobe.js";

export type FurPass = "hull" | "fins" | "ink" | "shadow";

/** Up to this many instances are drawn one by one, each with its own inertia. More share one draw. */
const maxSingleInstances = 8;

const hullState: PassState = { faces: "front", zOffset: -1 };
const finState: PassState = { faces: "both", zOffset: 0 };
const shiftedTrail = /* @__PURE__ */ new Matrix();
const comb = /* @__PURE__ */ new Vector3();

/** Draws the fur of submeshes. */
export class FurPainter {
  readonly noise: BaseTexture;

  constructor(
    private readonly scene: Scene,
    private readonly wardrobe: Wardrobe,
  ) {
    this.noise = createNoiseTexture("fur noise", noisePixels(), scene);
    // Out of the scene's list, it is not saved.
    scene.removeTexture(this.noise);
  }

  isReady(placed: AbstractMesh, pass: FurPass): boolean {
    const fur = this.wardrobe.coats.get(placed)?.fur;
    if (!fur || !draws(fur, pass)) return true;
    if (!fur.parameters.textures.every((texture) => texture.isReadyOrNotBlocking())) return false;
    const mesh = sourceOf(placed);
    let isReady = true;
    for (const subMesh of mesh.subMeshes ?? []) {
      // One that waits for the next frame must not stall an application that renders only once ready.
      const feature = this.featureFor(subMesh);
      if (!feature) continue;
      this.begin(feature, fur, pass);
      try {
        isReady = fur.passes[pass].isReady(subMesh, feature.material, this.isBatched(mesh)) && isReady;
      } finally {
        feature.end();
      }
    }
    return isReady;
  }

  /**
   * Draws one pass of a submesh and of its visible instances. All but the hull draw the fins.
   * @param isCutOut nothing is blended, so faint pixels are dropped
   */
  draw(subMesh: SubMesh, pass: FurPass, isCutOut = pass === "shadow"): void {
    const mesh = subMesh.getRenderingMesh();
    // An observer may have disposed the mesh since its skin was drawn.
    if (!mesh.geometry || (pass === "ink" && !this.hasInk(mesh))) return;
    const feature = this.featureFor(subMesh);
    if (!feature) return;
    const layers = this.wardrobe.layersOf(mesh);
    const { start, hullCount, finCount } = layers.rangeOf(subMesh);
    if (!finCount) return;
    const replacement = subMesh.getReplacementMesh();
    const batch = mesh._getInstancesRenderList(subMesh._id, !!replacement);
    const instances = batch.visibleInstances[subMesh._id];
    feature.internals.values.draw.x = layers.geometry.vertexCount;
    feature.internals.values.draw.y = isCutOut ? 0.25 : 0.01;
    layers.geometry.update();
    if (pass === "hull") layers.geometry.begin(subMesh, start, hullCount);
    else layers.geometry.begin(subMesh, start + hullCount, finCount);
    // Strands would hide what anisotropic filtering adds, and their scattered UVs make it take its most samples.
    const albedo = albedoTextureOf(feature.material);
    const anisotropy = albedo?.anisotropicFilteringLevel ?? 1;
    if (albedo) albedo.anisotropicFilteringLevel = 1;
    try {
      if (!replacement && this.isBatched(mesh)) return this.drawCoat(subMesh, feature, pass, mesh, batch);
      if (batch.renderSelf[subMesh._id]) this.drawCoat(subMesh, feature, pass, replacement ?? mesh, null);
      for (let index = 0; instances && index < instances.length; index++)
        this.drawCoat(subMesh, feature, pass, instances[index], null);
    } finally {
      if (albedo) albedo.anisotropicFilteringLevel = anisotropy;
      feature.end();
      layers.geometry.end(subMesh);
    }
  }

  private hasInk(mesh: Mesh): boolean {
    return mesh.instances.length > 0 || !!this.wardrobe.coats.get(mesh)?.fur.parameters.values.outlineWidth;
  }

  private featureFor(subMesh: SubMesh): FurFeature | undefined {
    const material = subMesh.getMaterial();
    const mode = material?.fillMode ?? Constants.MATERIAL_PointFillMode;
    if (mode !== Constants.MATERIAL_TriangleFillMode) return undefined;
    return this.wardrobe.featureFor(material!);
  }

  private isBatched(mesh: Mesh): boolean {
    if (mesh.hasThinInstances) return true;
    // Instanced attributes, such as colours, reach only a batch.
    const hasAttributes = !!mesh.instancedBuffers && mesh.instances.length > 0;
    if (mesh.instances.length <= maxSingleInstances && !hasAttributes) return false;
    return mesh.instances.every(this.inherits);
  }

  private readonly inherits = (instance: AbstractMesh): boolean => this.wardrobe.inherits(instance);

  private begin(feature: FurFeature, fur: Fur, pass: FurPass): void {
    const { values } = feature.internals;
    feature.parameters = fur.parameters;
    values.pass = pass;
    const { highlightModel, species, noiseTexture } = fur.parameters.values;
    fur.fibre.update(highlightModel === "doubleCylinder" ? HairSpecies[species] : null, values);
    values.generatedNoise = noiseTexture ? null : this.noise;
  }

  private drawCoat(
    subMesh: SubMesh,
    feature: FurFeature,
    pass: FurPass,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
  ): void {
    const coat = this.wardrobe.coats.get(placed);
    if (!coat || !draws(coat.fur, pass)) return;
    this.begin(feature, coat.fur, pass);
    if (pass === "ink") feature.internals.values.draw.w = viewportInPixels(this.scene).height;
    this.describe(coat, !!batch && !placed.hasThinInstances);
    coat.fur.passes[pass].draw(subMesh, feature.material, pass === "hull" ? hullState : finState, placed, batch);
  }

  /** Sets the shader's inputs that differ from mesh to mesh. */
  private describe({ fur, fit, trail }: Coat, isCrowd: boolean): void {
    const { values } = this.wardrobe.internals;
    const parameters = fur.parameters.values;
    const { noiseTexture, density, combDirection } = parameters;
    const texels = noiseTexture ? (noiseTexture.getInternalTexture()?.width ?? 1) : noiseSize;
    values.draw.z = texels / strandsAcross;
    const strands = strandsPerLength * density;
    values.scale.set(fit.scale[0] * strands, fit.scale[1] * strands, fit.scale[2] * strands, restLength(fit));
    restComb(fit, combDirection, comb);
    values.comb.set(comb.x, comb.y, comb.z, fur.gusts.phaseOf(parameters));
    values.trail = isCrowd ? still : trail;
    if (!this.scene.floatingOriginMode) return;
    // The shader's world positions are then measured from the eye.
    const { x, y, z } = this.scene.floatingOriginOffset;
    Matrix.TranslationToRef(x, y, z, shiftedTrail);
    values.trail = shiftedTrail.multiplyToRef(values.trail, shiftedTrail);
  }
}

const draws = ({ parameters: { values } }: Fur, pass: FurPass) =>
  values.isEnabled && (pass !== "ink" || !!values.outlineWidth);

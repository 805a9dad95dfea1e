import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { addSmoothNormals, hasCurrentSmoothNormals } from "../../src/mesh/smoothNormalAttribute.js";
import { PassMaterials } from "../../src/passes/passMaterials.js";
import type { SceneHooks } from "../../src/passes/sceneHooks.js";
import type { PassState } from "../../src/passes/subMeshPass.js";
import { rendererName, HullFeature } from "./hullFeature.js";
import { HullStencil } from "./hullStencil.js";
import type { Outline } from "./outline.js";
import type { OutlineRegistry } from "./outlineRegistry.js";

const hasFaces = ({ fillMode }: Material) =>
  fillMode === Constants.MATERIAL_TriangleFillMode || fillMode >= Constants.MATERIAL_TriangleStripDrawMode;

/**
 * Draws the hulls. Those of opaque surfaces wait until all opaque meshes are drawn: hidden fragments then fail the
 * depth test, silhouettes are complete, and Babylon's runs of equal materials stay unbroken.
 */
export class HullPainter implements SceneHooks {
  readonly materials = new PassMaterials();
  private readonly stencil: HullStencil;
  /** A hull of zero width coincides with a two-sided surface, and must lose to it. */
  private readonly state: PassState = { faces: "back", zOffset: 1 };
  private readonly queue: (SubMesh | null)[] = [];
  private queued = 0;
  private translucentCount = 0;
  /** The stencil mark that the last translucent surface wrote. */
  private mark = 0;
  /** Meshes whose material or geometry was replaced after they were added. */
  private readonly changed = new Set<Mesh>();

  constructor(
    private readonly scene: Scene,
    private readonly registry: OutlineRegistry,
  ) {
    this.stencil = new HullStencil(scene.getEngine());
  }

  /** Readies meshes for their hulls. Never call it while a frame is being drawn. */
  prepare(meshes: readonly Mesh[]): void {
    addSmoothNormals(meshes, this.registry);
    for (const mesh of meshes) {
      for (const subMesh of mesh.subMeshes ?? []) {
        const material = subMesh.getMaterial();
        if (material) HullFeature.attach(this.materials.prepare(material));
      }
    }
  }

  beforeFrame(): void {
    this.translucentCount = 0;
    if (!this.changed.size) return;
    this.prepare([...this.changed].filter((mesh) => this.registry.draws(mesh)));
    this.changed.clear();
    for (const outline of this.registry.outlines) outline.pass.invalidate();
  }

  noteChange(mesh: Mesh): void {
    this.changed.add(mesh);
  }

  isReady(placed: AbstractMesh, isInstanced: boolean): boolean {
    const outline = this.registry.outlineOf(placed);
    if (!outline?.isEnabled) return true;
    if (!outline.parameters.textures.every((texture) => texture.isReadyOrNotBlocking())) return false;
    const mesh = sourceOf(placed);
    const isBatched = isInstanced && !this.registry.hasOwnInstances(mesh);
    let isReady = true;
    for (const subMesh of mesh.subMeshes ?? []) {
      const material = subMesh.getMaterial();
      if (!material || !hasFaces(material)) continue;
      const feature = this.featureFor(mesh, material);
      // Waiting for the next frame to prepare it would stall an application that renders only once ready.
      if (!feature) continue;
      feature.begin(outline.parameters);
      isReady = outline.pass.isReady(subMesh, feature.material, isBatched) && isReady;
      feature.end();
    }
    return isReady;
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh, batch: _InstancesBatch): void {
    if (!this.isOutlined(mesh, subMesh)) return;
    const outline = this.registry.outlineOf(batch.visibleInstances[subMesh._id]?.[0] ?? subMesh.getEffectiveMesh());
    if (outline?.silhouetteOnly) this.mark = HullStencil.groupMark(outline.id);
    // A surface that writes depth hides its own hull, and keeps its inner lines like an opaque one.
    else if (subMesh.getMaterial()!.forceDepthWrite) return void (this.mark = 0);
    else if (this.isTranslucent(subMesh)) this.mark = HullStencil.surfaceMark(this.translucentCount++);
    else return;
    const engine = this.scene.getEngine();
    if (engine.getRenderingCanvas() && !engine.isStencilEnable) {
      reportError(
        mesh,
        rendererName,
        `the outline of mesh "${mesh.name}" needs a stencil buffer. Create the engine with { stencil: true }.`,
      );
    }
    this.stencil.beginMarking(this.mark);
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    this.stencil.endMarking();
    if (!this.isOutlined(mesh, subMesh)) return;
    if (this.isTranslucent(subMesh)) this.drawAll(subMesh, true);
    else this.queue[this.queued++] = subMesh;
  }

  afterOpaque(): void {
    for (let index = 0; index < this.queued; index++) {
      this.drawAll(this.queue[index]!, false);
      this.queue[index] = null;
    }
    this.queued = 0;
  }

  private isTranslucent(subMesh: SubMesh): boolean {
    return !!subMesh.getMaterial()?.needAlphaBlendingForMesh(subMesh.getEffectiveMesh());
  }

  /** Depth pre-passes and passes with a material of their own, such as glow, get no lines. */
  private isOutlined(mesh: Mesh, subMesh: SubMesh): boolean {
    if (!this.registry.draws(mesh)) return false;
    const engine = this.scene.getEngine();
    const material = subMesh.getMaterial();
    return (
      !!material &&
      hasFaces(material) &&
      engine.getColorWrite() &&
      !mesh.getMaterialForRenderPass(engine.currentRenderPassId)
    );
  }

  private featureFor(mesh: Mesh, material: Material): HullFeature | undefined {
    const drawer = hasCurrentSmoothNormals(mesh) ? this.materials.find(material) : undefined;
    const feature = drawer && HullFeature.find(drawer);
    if (!feature) this.changed.add(mesh);
    return feature;
  }

  /** Draws the hulls of a submesh and its visible instances: in one call if they share their outline. */
  private drawAll(subMesh: SubMesh, isTranslucent: boolean): void {
    const mesh = subMesh.getRenderingMesh();
    const feature = this.featureFor(mesh, subMesh.getMaterial()!);
    if (!feature) return;
    const replacement = subMesh.getReplacementMesh();
    const batch = mesh._getInstancesRenderList(subMesh._id, !!replacement);
    const instances = batch.visibleInstances[subMesh._id];
    const drawsSelf = batch.renderSelf[subMesh._id];
    const self = replacement ?? mesh;

    const shared = this.registry.outlineOf(drawsSelf || !instances ? self : instances[0]);
    let isShared = true;
    if (instances && this.registry.hasOwnInstances(mesh)) {
      for (const instance of instances) isShared &&= this.registry.outlineOf(instance) === shared;
    }
    if (mesh.hasThinInstances || (isShared && batch.hardwareInstancedRendering[subMesh._id])) {
      this.draw(subMesh, feature, shared, mesh, batch, isTranslucent);
      return;
    }
    if (drawsSelf) this.draw(subMesh, feature, shared, self, null, isTranslucent);
    if (!instances) return;
    for (const instance of instances)
      this.draw(subMesh, feature, this.registry.outlineOf(instance), instance, null, isTranslucent);
  }

  private draw(
    subMesh: SubMesh,
    feature: HullFeature,
    outline: Outline | undefined,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
    isTranslucent: boolean,
  ): void {
    if (!outline?.isEnabled || !outline.width) return;
    const engine = this.scene.getEngine();
    const mark = isTranslucent ? this.mark : outline.silhouetteOnly ? HullStencil.groupMark(outline.id) : 0;
    this.state.stencil = mark ? this.stencil.avoiding(mark) : undefined;
    const fades = outline.fadesWhenThin && !isTranslucent;
    if (fades) engine.setAlphaMode(Constants.ALPHA_COMBINE, true);
    feature.begin(outline.parameters);
    outline.pass.draw(subMesh, feature.material, this.state, placed, batch);
    feature.end();
    if (fades) engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
  }
}

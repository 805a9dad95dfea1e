import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import type { SceneHooks } from "../../src/passes/sceneHooks.js";
import type { PassState } from "../../src/passes/subMeshPass.js";
import { RibbonPainter } from "./edges/ribbonPainter.js";
import { hasRibbons } from "./edges/ribbonStore.js";
import { hasFaces } from "./edges/surface.js";
import { HullStencil } from "./hullStencil.js";
import { hasFacingEdge, rendererName, type ExtraPass, type InkFeature } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import type { OutlinePreparer } from "./outlinePreparer.js";
import type { OutlineRegistry } from "./outlineRegistry.js";
import { regionOf } from "./screen/screenLines.js";

/** In drawing order: ribbons are blended and write no depth, so they come last. */
const passes: readonly ExtraPass[] = ["hull", "regions", "ribbons"];

/** A mesh with a screen-space line of no width is still drawn: it keeps the lines of others off itself. */
function needs(outline: Outline, pass: ExtraPass): boolean {
  if (!outline.isEnabled) return false;
  if (pass === "regions") return outline.method === "screen";
  return outline.width > 0 && (pass === "hull" ? outline.method === "hull" : hasRibbons(outline));
}

/**
 * Draws the extra passes. Those of opaque surfaces wait until all opaque meshes are drawn: hidden fragments then fail
 * the depth test, silhouettes are complete, and Babylon's runs of equal materials stay unbroken.
 */
export class OutlinePainter implements SceneHooks {
  private readonly stencil: HullStencil;
  private readonly ribbons: RibbonPainter;
  /** A hull of zero width coincides with a two-sided surface, and must lose to it. */
  private readonly hullState: PassState = { faces: "back", zOffset: 1 };
  private readonly regionState: PassState = { faces: "front", zOffset: 0 };
  private readonly queue: (SubMesh | null)[] = [];
  private queued = 0;
  private translucentCount = 0;
  /** The stencil mark that the last translucent surface wrote. */
  private mark = 0;
  private isInRegions = false;
  /** Opaque submeshes of this rendering group with ribbons outside their silhouette and no hull under those. */
  private readonly exposed: SubMesh[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly registry: OutlineRegistry,
    private readonly preparer: OutlinePreparer,
  ) {
    this.stencil = new HullStencil(scene.getEngine());
    this.ribbons = new RibbonPainter(scene);
  }

  beforeFrame(): void {
    this.translucentCount = 0;
    this.preparer.beforeFrame();
  }

  isReady(placed: AbstractMesh, isInstanced: boolean): boolean {
    const outline = this.registry.outlineOf(placed);
    if (!outline?.isEnabled) return true;
    if (!outline.parameters.textures.every((texture) => texture.isReadyOrNotBlocking())) return false;
    const mesh = sourceOf(placed);
    const isBatched = isInstanced && !this.registry.hasOwnInstances(mesh);
    let isReady = outline.method !== "screen" || (this.preparer.screen?.isReady ?? true);
    for (const subMesh of mesh.subMeshes ?? []) {
      const material = subMesh.getMaterial();
      if (!material || !hasFaces(material)) continue;
      for (const pass of passes) {
        const feature = this.begin(subMesh, outline, pass);
        // Waiting for the next frame to prepare it would stall an application that renders only once ready.
        if (!feature) continue;
        const shaders = pass === "ribbons" ? outline.ribbonPass : outline.pass;
        isReady = shaders.isReady(subMesh, feature.material, isBatched) && isReady;
        feature.end();
      }
    }
    return isReady;
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh, batch: _InstancesBatch): void {
    if (this.exposed.length && this.isTranslucent(subMesh)) this.shieldRibbons();
    if (!this.isOutlined(mesh, subMesh)) return;
    const outline = this.registry.outlineOf(batch.visibleInstances[subMesh._id]?.[0] ?? subMesh.getEffectiveMesh());
    // The uniforms of an N·V edge differ between meshes that share a material.
    if (hasFacingEdge(mesh)) this.scene.resetCachedMaterial();
    if (outline?.method === "screen" || outline?.method === "facing") return void (this.mark = 0);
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
    this.queue[this.queued++] = subMesh;
    if (!this.isTranslucent(subMesh)) return;
    this.drawAll(subMesh, "hull");
    this.drawAll(subMesh, "ribbons");
  }

  /** Also called after the translucent meshes, which then have only their screen-space lines left to draw. */
  afterOpaque(): void {
    const { queue, queued } = this;
    if (!queued) return;
    this.ribbons.beginRound();
    for (const pass of passes) {
      if (!this.preparer.mayNeed(pass)) continue;
      for (let index = 0; index < queued; index++) {
        if (pass === "regions" || !this.isTranslucent(queue[index]!)) this.drawAll(queue[index]!, pass);
      }
      if (this.isInRegions) this.preparer.screen!.end();
      this.isInRegions = false;
    }
    queue.fill(null, 0, queued);
    this.queued = 0;
  }

  afterGroup(): void {
    this.exposed.length = 0;
  }

  dispose(): void {
    this.ribbons.dispose();
  }

  /** Writes the depth of exposed ribbons, so that translucent surfaces behind them are not painted over them. */
  private shieldRibbons(): void {
    const engine = this.scene.getEngine();
    const writesColor = engine.getColorWrite();
    engine.setColorWrite(false);
    this.ribbons.beginRound();
    for (const subMesh of this.exposed) this.drawAll(subMesh, "ribbons");
    engine.setColorWrite(writesColor);
    this.exposed.length = 0;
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

  /** Switches the submesh's material to a pass, if the outline has that pass and is prepared for it. */
  private begin(subMesh: SubMesh, outline: Outline, pass: ExtraPass): InkFeature | undefined {
    const mesh = subMesh.getRenderingMesh();
    // Asked in any case, so that an N·V edge too notices a new material.
    const feature = this.preparer.featureFor(mesh, subMesh.getMaterial()!, outline);
    if (!feature || !needs(outline, pass)) return undefined;
    if (pass === "ribbons") {
      const ribbons = outline.ribbons.find(mesh);
      if (ribbons === undefined) this.preparer.noteChange(outline);
      if (!ribbons) return undefined;
      feature.ribbons = ribbons;
    }
    feature.begin(outline, pass);
    return feature;
  }

  /** Draws a pass of a submesh and its visible instances: in one call if they share their outline. */
  private drawAll(subMesh: SubMesh, pass: ExtraPass): void {
    const mesh = subMesh.getRenderingMesh();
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
      this.draw(subMesh, pass, shared, mesh, batch);
      return;
    }
    if (drawsSelf) this.draw(subMesh, pass, shared, self, null);
    if (!instances) return;
    for (const instance of instances) this.draw(subMesh, pass, this.registry.outlineOf(instance), instance, null);
  }

  private draw(
    subMesh: SubMesh,
    pass: ExtraPass,
    outline: Outline | undefined,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
  ): void {
    const feature = outline && this.begin(subMesh, outline, pass);
    if (!feature) return;
    const groupMark = outline.silhouetteOnly ? HullStencil.groupMark(outline.id) : 0;
    if (pass === "hull") this.drawHull(subMesh, feature, outline, placed, batch, groupMark);
    else if (pass === "regions") this.drawRegions(subMesh, feature, outline, placed, batch);
    else this.ribbons.draw(subMesh, feature, outline, placed, batch, this.stencil.avoiding(groupMark));
    feature.end();
    const isExposed = pass === "ribbons" && outline.method !== "hull" && this.scene.getEngine().getColorWrite();
    if (isExposed && !this.isTranslucent(subMesh) && this.exposed.at(-1) !== subMesh) this.exposed.push(subMesh);
  }

  private drawHull(
    subMesh: SubMesh,
    feature: InkFeature,
    outline: Outline,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
    groupMark: number,
  ): void {
    const engine = this.scene.getEngine();
    const isTranslucent = this.isTranslucent(subMesh);
    this.hullState.stencil = this.stencil.avoiding(isTranslucent ? this.mark : groupMark);
    const fades = outline.fadesWhenThin && !isTranslucent;
    if (fades) engine.setAlphaMode(Constants.ALPHA_COMBINE, true);
    outline.pass.draw(subMesh, feature.material, this.hullState, placed, batch);
    if (fades) engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
  }

  private drawRegions(
    subMesh: SubMesh,
    feature: InkFeature,
    outline: Outline,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
  ): void {
    const { screen } = this.preparer;
    if (!screen || !(this.isInRegions ||= screen.begin())) return;
    const material = subMesh.getMaterial()!;
    screen.note(outline, material.useLogarithmicDepth);
    feature.internals.values.region = regionOf(outline, material, placed);
    this.regionState.faces = material.backFaceCulling ? "front" : "both";
    outline.pass.draw(subMesh, feature.material, this.regionState, placed, batch);
  }
}

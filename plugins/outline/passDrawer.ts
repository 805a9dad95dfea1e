import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isTranslucent } from "../../src/passes/drawKinds.js";
import type { PassState } from "../../src/passes/subMeshPass.js";
import { RibbonPainter } from "./edges/ribbonPainter.js";
import { hasRibbons } from "./edges/ribbonStore.js";
import { HullStencil } from "./hullStencil.js";
import type { ExtraPass, InkFeature } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import type { OutlinePreparer } from "./outlinePreparer.js";
import type { OutlineRegistry } from "./outlineRegistry.js";
import { regionOf } from "./screen/screenLines.js";

/** A mesh with a screen-space line of no width is still drawn: it keeps the lines of others off itself. */
function needs(outline: Outline, pass: ExtraPass): boolean {
  if (!outline.isEnabled) return false;
  if (pass === "regions") return outline.method === "screen";
  return outline.width > 0 && (pass === "hull" ? outline.method === "hull" : hasRibbons(outline));
}

/** Draws one extra pass of one submesh, in the state that the pass needs. */
export class PassDrawer {
  readonly stencil: HullStencil;
  /** The stencil mark that the last outlined surface wrote. */
  surfaceMark = 0;
  private readonly ribbons: RibbonPainter;
  /** A hull of zero width coincides with a two-sided surface, and must lose to it. */
  private readonly hullState: PassState = { faces: "back", zOffset: 1 };
  private readonly regionState: PassState = { faces: "front", zOffset: 0 };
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

  get hasExposedRibbons(): boolean {
    return this.exposed.length > 0;
  }

  isReady(subMesh: SubMesh, outline: Outline, pass: ExtraPass, isBatched: boolean): boolean {
    const feature = this.begin(subMesh, outline, pass);
    // Waiting for the next frame to prepare it would stall an application that renders only once ready.
    if (!feature) return true;
    const shaders = pass === "ribbons" ? outline.ribbonPass : outline.pass;
    const isReady = shaders.isReady(subMesh, feature.material, isBatched);
    feature.end();
    return isReady;
  }

  /** Call before going through the submeshes of a rendering group. */
  beginRound(): void {
    this.ribbons.beginRound();
  }

  /** Draws a pass of a submesh and its visible instances: in one call if they share their outline. */
  drawAll(subMesh: SubMesh, pass: ExtraPass): void {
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

  /** Call after the last submesh of a pass: screen-space lines are found only then. */
  endPass(): void {
    if (this.isInRegions) this.preparer.screen!.end();
    this.isInRegions = false;
  }

  /** Writes the depth of exposed ribbons, so that translucent surfaces behind them are not painted over them. */
  shieldRibbons(): void {
    const engine = this.scene.getEngine();
    const writesColor = engine.getColorWrite();
    engine.setColorWrite(false);
    this.ribbons.beginRound();
    for (const subMesh of this.exposed) this.drawAll(subMesh, "ribbons");
    engine.setColorWrite(writesColor);
    this.exposed.length = 0;
  }

  afterGroup(): void {
    this.exposed.length = 0;
  }

  dispose(): void {
    this.ribbons.dispose();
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
    if (isExposed && !isTranslucent(subMesh) && this.exposed.at(-1) !== subMesh) this.exposed.push(subMesh);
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
    const isBlended = isTranslucent(subMesh);
    this.hullState.stencil = this.stencil.avoiding(isBlended ? this.surfaceMark : groupMark);
    // Depth peeling needs the same depth in all its passes, and not all of them apply an offset.
    this.hullState.zOffset = subMesh.materialDefines?.ORDER_INDEPENDENT_TRANSPARENCY ? 0 : 1;
    const fades = outline.fadesWhenThin && !isBlended;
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

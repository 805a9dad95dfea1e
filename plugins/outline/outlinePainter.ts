import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { isDrawnInColor, isTranslucent } from "../../src/passes/drawKinds.js";
import type { SceneHooks } from "../../src/babylon/sceneHooks.js";
import { hasFaces } from "./edges/surface.js";
import { facingEdgeOf } from "./facingEdge.js";
import { HullStencil } from "./hullStencil.js";
import { rendererName, type ExtraPass } from "./inkFeature.js";
import type { Outline } from "./outline.js";
import type { OutlinePreparer } from "./outlinePreparer.js";
import type { OutlineRegistry } from "./outlineRegistry.js";
import { type PassDrawer } from "./passDrawer.js";

/** In drawing order: ribbons are blended and write no depth, so they come last. */
const passes: readonly ExtraPass[] = ["hull", "regions", "ribbons"];

/**
 * Decides when the extra passes are drawn. Those of opaque surfaces wait until all opaque meshes are drawn: hidden fragments then fail
 * the depth test, silhouettes are complete, and Babylon's runs of equal materials stay unbroken.
 */
export class OutlinePainter implements SceneHooks {
  private readonly queue: (SubMesh | null)[] = [];
  private queued = 0;
  private translucentCount = 0;

  constructor(
    private readonly scene: Scene,
    private readonly registry: OutlineRegistry,
    private readonly preparer: OutlinePreparer,
    private readonly drawer: PassDrawer,
  ) {}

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
        isReady = this.drawer.isReady(subMesh, outline, pass, isBatched) && isReady;
      }
    }
    return isReady;
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh, batch: _InstancesBatch): void {
    if (this.drawer.hasExposedRibbons && isTranslucent(subMesh)) this.drawer.shieldRibbons();
    this.registry.adoptLevel(mesh);
    if (!this.isOutlined(mesh, subMesh)) return;
    const outline = this.registry.outlineOf(batch.visibleInstances[subMesh._id]?.[0] ?? subMesh.getEffectiveMesh());
    // The uniforms of an N·V edge differ between meshes that share a material.
    if (facingEdgeOf(mesh)) this.scene.resetCachedMaterial();
    const mark = (this.drawer.surfaceMark = this.markOf(subMesh, outline));
    if (!mark) return;
    const engine = this.scene.getEngine();
    if (engine.getRenderingCanvas() && !engine.isStencilEnable) {
      reportError(
        mesh,
        rendererName,
        `the outline of mesh "${mesh.name}" needs a stencil buffer. Create the engine with { stencil: true }.`,
      );
    }
    this.drawer.stencil.beginMarking(mark);
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    this.drawer.stencil.endMarking();
    if (!this.isOutlined(mesh, subMesh)) return;
    this.queue[this.queued++] = subMesh;
    if (!isTranslucent(subMesh)) return;
    this.drawer.drawAll(subMesh, "hull");
    this.drawer.drawAll(subMesh, "ribbons");
  }

  /** Also called after the translucent meshes, which then have only their screen-space lines left to draw. */
  afterOpaque(): void {
    const { queue, queued } = this;
    if (!queued) return;
    this.drawer.beginRound();
    for (const pass of passes) {
      if (!this.preparer.mayNeed(pass)) continue;
      for (let index = 0; index < queued; index++) {
        if (pass === "regions" || !isTranslucent(queue[index]!)) this.drawer.drawAll(queue[index]!, pass);
      }
      this.drawer.endPass();
    }
    queue.fill(null, 0, queued);
    this.queued = 0;
  }

  /** The stencil mark that a surface writes to keep a hull off itself, or 0. */
  private markOf(subMesh: SubMesh, outline: Outline | undefined): number {
    if (outline?.method === "screen" || outline?.method === "facing") return 0;
    if (outline?.silhouetteOnly) return HullStencil.groupMark(outline.id);
    // A surface that writes depth hides its own hull, and keeps its inner lines like an opaque one.
    if (subMesh.getMaterial()!.forceDepthWrite || !isTranslucent(subMesh)) return 0;
    return HullStencil.surfaceMark(this.translucentCount++);
  }

  private isOutlined(mesh: Mesh, subMesh: SubMesh): boolean {
    if (!this.registry.draws(mesh)) return false;
    const material = subMesh.getMaterial();
    return !!material && hasFaces(material) && isDrawnInColor(mesh);
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { visibleInstancesOf } from "../../src/babylon/instances.js";
import { hasStencil } from "../../src/babylon/renderTarget.js";
import { addMeshSaver } from "../../src/babylon/savedMeshes.js";
import { addSceneHooks, type SceneHooks } from "../../src/babylon/sceneHooks.js";
import { awaitsTranslucent, SortedDraw } from "../../src/babylon/translucentOrder.js";
import { reportError } from "../../src/errors.js";
import { isDrawnInColor, isTranslucent } from "../../src/passes/draws.js";
import { redrawOpacity } from "../../src/passes/redraw.js";
import { hasFaces } from "./edges/surface.js";
import { facingEdgeOf } from "./facingEdge.js";
import type { Outline } from "./outline.js";
import type { OutlinedMeshes } from "./outlinedMeshes.js";
import { rendererName } from "./parameters.js";
import { PassDrawer } from "./passDrawer.js";
import { serializeOutlines } from "./serialization.js";

/** In drawing order: ribbons are blended and write no depth, so they come last. */
const steps = ["hull", "regions", "ribbons"] as const;

const hasFacesToLine = (subMesh: SubMesh) => {
  const material = subMesh.getMaterial();
  return !!material && hasFaces(material);
};

/**
 * All outlines of a scene. It decides when their steps are drawn. Those of opaque surfaces wait until all opaque meshes
 * are drawn: hidden fragments then fail the depth test, silhouettes are complete, and Babylon's runs of equal materials
 * stay unbroken.
 */
export class OutlinePainter implements SceneHooks {
  readonly meshes: OutlinedMeshes;
  readonly dispose: () => void;
  private readonly drawer: PassDrawer;
  private readonly sortedRibbons: SortedDraw;
  private readonly queue: (SubMesh | null)[] = [];
  private queued = 0;

  constructor(private readonly scene: Scene) {
    const drawer = (this.drawer = new PassDrawer(scene));
    this.meshes = drawer.meshes;
    // The depth keeps translucent surfaces behind the ribbons even where Babylon sorts those wrongly.
    this.sortedRibbons = new SortedDraw(scene, (subMesh) => {
      drawer.drawAll(subMesh, "ribbons");
      drawer.drawAll(subMesh, "ribbonDepth");
    });
    const removeHooks = addSceneHooks(scene, this);
    const removeSaver = addMeshSaver(scene, (saved, meshes) => serializeOutlines(this.meshes.outlines, saved, meshes));
    const observers = [
      scene.onBeforeRenderObservable.add(() => {
        drawer.screen?.beforeFrame();
        this.meshes.update();
      }),
      scene.onAfterDrawPhaseObservable.add(() => drawer.screen?.afterCamera()),
    ];
    this.dispose = () => {
      removeHooks();
      removeSaver();
      for (const observer of observers) observer.remove(true);
      this.sortedRibbons.dispose();
      drawer.dispose();
    };
  }

  isReady(placed: AbstractMesh): boolean {
    const outline = this.meshes.outlines.get(placed);
    if (!outline?.isEnabled) return true;
    if (!outline.parameters.textures.every((texture) => texture.isReadyOrNotBlocking())) return false;
    this.meshes.update();
    const draws = this.meshes.outlines.drawsOf(placed).filter(({ subMesh }) => hasFacesToLine(subMesh));
    // All are asked, so that their shaders compile side by side.
    return !draws.flatMap((draw) => steps.map((step) => this.drawer.isReady(draw, step))).includes(false);
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh): void {
    if (facingEdgeOf(mesh)) this.meshes.applyFacingEdge(mesh);
    if (!this.isOutlined(mesh, subMesh)) return;
    const outline = this.outlineOf(subMesh);
    if (outline?.method === "facing") {
      this.meshes.features.of(subMesh.getMaterial()!);
      this.meshes.applyFacingEdge(mesh);
      // The uniforms of an N·V edge differ between meshes that share a material.
      this.scene.resetCachedMaterial();
    }
    const mark = (this.drawer.surfaceMark = this.markOf(subMesh, outline));
    if (!mark) return;
    const engine = this.scene.getEngine();
    if (outline?.silhouetteOnly && engine.getRenderingCanvas() && !engine.isStencilEnable) {
      const problem = `the outline of mesh "${mesh.name}" needs a stencil buffer. Create the engine with { stencil: true }.`;
      reportError(mesh, rendererName, problem);
    }
    this.drawer.stencil.beginMarking(mark);
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    const { drawer, scene } = this;
    drawer.stencil.endMarking();
    if (!this.isOutlined(mesh, subMesh)) return;
    this.queue[this.queued++] = subMesh;
    if (!isTranslucent(subMesh)) return;
    // Where no stencil buffer keeps the hull off its surface, as in a screenshot, the surface's depth does.
    const isUnmarked = drawer.surfaceMark && !hasStencil(scene.getEngine()) && !scene.useOrderIndependentTransparency;
    if (isUnmarked) drawer.drawAll(subMesh, "surfaceDepth");
    drawer.drawAll(subMesh, "hull");
    drawer.drawAll(subMesh, "ribbons");
  }

  /** Also called after the translucent meshes, which then have only their screen-space lines left to draw. */
  afterOpaque(): void {
    const { queue, queued, drawer } = this;
    if (!queued) return;
    this.queued = 0;
    const isSorted = awaitsTranslucent(this.scene);
    // A fading character is first drawn for its depth alone, so that nothing shows through its lines.
    const isInvisible = !redrawOpacity();
    for (const step of steps) {
      for (let index = 0; index < queued; index++) {
        const subMesh = queue[index]!;
        if (step !== "regions" && isTranslucent(subMesh)) continue;
        if (step === "ribbons" && isSorted && this.hasExposedRibbons(subMesh)) this.sortedRibbons.schedule(subMesh);
        else drawer.drawAll(subMesh, step === "ribbons" && isInvisible ? "ribbonDepth" : step);
      }
      drawer.endStep();
    }
    queue.fill(null, 0, queued);
  }

  private outlineOf(subMesh: SubMesh): Outline | undefined {
    return this.meshes.outlines.get(visibleInstancesOf(subMesh)[0] ?? subMesh.getEffectiveMesh());
  }

  /** Whether ribbons reach past the silhouette with no hull under them, and so blend with whatever is behind. */
  private hasExposedRibbons(subMesh: SubMesh): boolean {
    const mesh = subMesh.getRenderingMesh();
    const outline = this.outlineOf(subMesh);
    if (!outline || !mesh.geometry) return false;
    return this.meshes.methodOf(mesh, outline) !== "hull" && this.meshes.hasRibbons(mesh, outline);
  }

  /** The stencil mark that a surface writes to keep a hull off itself, or 0. */
  private markOf(subMesh: SubMesh, outline: Outline | undefined): number {
    if (outline?.method === "screen" || outline?.method === "facing") return 0;
    if (outline?.silhouetteOnly) return this.drawer.stencil.groupMark(outline);
    // A surface that writes depth hides its own hull, and keeps its inner lines like an opaque one.
    if (subMesh.getMaterial()!.forceDepthWrite || !isTranslucent(subMesh)) return 0;
    return this.drawer.stencil.nextSurfaceMark();
  }

  private isOutlined(mesh: Mesh, subMesh: SubMesh): boolean {
    return this.meshes.outlines.covers(mesh) && hasFacesToLine(subMesh) && isDrawnInColor(mesh);
  }
}

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addMeshSaver } from "../../src/babylon/savedMeshes.js";
import { addSceneHooks, type SceneHooks } from "../../src/babylon/sceneHooks.js";
import { awaitsTranslucent, SortedDraw } from "../../src/babylon/translucentOrder.js";
import { isDrawnInColor, isTranslucent } from "../../src/passes/draws.js";
import type { Fit } from "./fit.js";
import { FurPainter } from "./furPainter.js";
import type { FurredMeshes } from "./furredMeshes.js";
import { FurShadows } from "./furShadows.js";
import type { FurStyle } from "./furStyle.js";
import { serializeFurs } from "./serialization.js";

const steps = ["ink", "hull", "fins"] as const;
const renderers = /* @__PURE__ */ new WeakMap<Scene, FurRenderer>();

/** All fur of a scene. It exists while there is any. Fur is blended, so it waits until all opaque meshes are drawn. */
export class FurRenderer implements SceneHooks {
  readonly meshes: FurredMeshes;
  private readonly furs = new Set<FurStyle>();
  private readonly painter: FurPainter;
  private readonly shadows: FurShadows;
  private readonly sortedFins: SortedDraw;
  /** The submeshes that wait to be drawn, from far to near. */
  private readonly queue: SubMesh[] = [];
  private readonly distances: number[] = [];
  private queued = 0;
  private readonly detach: () => void;

  static find(scene: Scene): FurRenderer | undefined {
    return renderers.get(scene);
  }

  constructor(private readonly scene: Scene) {
    renderers.set(scene, this);
    const painter = (this.painter = new FurPainter(scene));
    this.meshes = painter.meshes;
    this.shadows = new FurShadows(scene, painter);
    // The depth keeps translucent surfaces behind the fins even where Babylon sorts those wrongly.
    this.sortedFins = new SortedDraw(scene, (subMesh) => {
      painter.drawAll(subMesh, "fins");
      painter.drawAll(subMesh, "finDepth");
    });
    const removeHooks = addSceneHooks(scene, this);
    const removeSaver = addMeshSaver(scene, (saved, meshes) => serializeFurs(this.meshes, saved, meshes));
    const observers = [
      scene.onBeforeRenderObservable.add(() => this.beforeFrame()),
      // Once the context is back, WebGL would warn of freeing buffers of the old one.
      scene.getEngine().onContextLostObservable.add(() => this.meshes.layers.release()),
      scene.onDisposeObservable.add(() => this.furs.forEach((fur) => this.remove(fur))),
    ];
    this.detach = () => {
      renderers.delete(scene);
      removeHooks();
      removeSaver();
      for (const observer of observers) observer.remove(true);
      this.sortedFins.dispose();
      this.shadows.dispose();
      painter.dispose();
    };
  }

  add(fur: FurStyle, fits: ReadonlyMap<AbstractMesh, Fit>): void {
    this.furs.add(fur);
    this.meshes.add(fur, fits);
  }

  remove(fur: FurStyle): void {
    if (!this.furs.delete(fur)) return;
    for (const mesh of this.meshes.furs.meshesOf(fur)) this.meshes.furs.delete(mesh);
    fur.dispose();
    if (!this.furs.size) this.detach();
  }

  isReady(mesh: AbstractMesh): boolean {
    if (!this.meshes.furs.get(mesh)) return true;
    this.shadows.update();
    return ![...steps.map((step) => this.painter.isReady(mesh, step)), this.shadows.isReady(mesh)].includes(false);
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    if (!this.meshes.furs.covers(mesh) || !isDrawnInColor(mesh)) return;
    if (isTranslucent(subMesh)) {
      for (const step of steps) this.painter.drawAll(subMesh, step);
      return;
    }

    // By insertion, since the order barely changes between frames.
    const eye = this.scene.activeCamera?.globalPosition ?? Vector3.ZeroReadOnly;
    const distance = Vector3.Distance(subMesh.getBoundingInfo().boundingSphere.centerWorld, eye);
    const { queue, distances } = this;
    let index = this.queued++;
    for (; index > 0 && distances[index - 1] < distance; index--) {
      queue[index] = queue[index - 1];
      distances[index] = distances[index - 1];
    }
    queue[index] = subMesh;
    distances[index] = distance;
  }

  afterOpaque(): void {
    const { queue, queued } = this;
    if (!queued) return;
    this.queued = 0;
    const isSorted = awaitsTranslucent(this.scene);
    for (const step of steps) {
      for (let index = 0; index < queued; index++) {
        if (step === "fins" && isSorted) this.sortedFins.schedule(queue[index]);
        else this.painter.drawAll(queue[index], step);
      }
    }
  }

  private beforeFrame(): void {
    // Only a frame that ended in an error leaves any.
    this.queued = 0;
    this.shadows.update();
    this.meshes.padBounds();
    if (this.meshes.shrunk.size) this.removeUnused();
  }

  /** A fur goes with its last mesh. */
  private removeUnused(): void {
    const { furs, shrunk } = this.meshes;
    const skeletons = furs.styles.flatMap((fur) => furs.sourcesOf(fur).map((mesh) => mesh.skeleton));
    this.painter.inertia.keepOnly(new Set(skeletons));
    for (const fur of shrunk) if (!furs.meshesOf(fur).length) this.remove(fur);
    shrunk.clear();
  }
}

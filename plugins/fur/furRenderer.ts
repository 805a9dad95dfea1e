import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isDrawnInColor, isTranslucent } from "../../src/passes/drawKinds.js";
import { addSceneHooks, type SceneHooks } from "../../src/babylon/sceneHooks.js";
import { addSceneSaver } from "../../src/babylon/sceneSaver.js";
import type { Coat } from "./coat.js";
import type { Fur } from "./fur.js";
import { FurPainter } from "./furPainter.js";
import { FurShadows } from "./furShadows.js";
import { serializeFurs } from "./serialization.js";
import { Wardrobe } from "./wardrobe.js";

const passes = ["ink", "hull", "fins"] as const;
const renderers = /* @__PURE__ */ new WeakMap<Scene, FurRenderer>();

/** All fur of a scene. It exists while there is any. Fur is blended, so it waits until all opaque meshes are drawn. */
export class FurRenderer implements SceneHooks {
  readonly furs = new Set<Fur>();
  readonly wardrobe = new Wardrobe();
  private readonly painter: FurPainter;
  private readonly shadows: FurShadows;
  private readonly queue: SubMesh[] = [];
  /** How many of the queue wait to be drawn, or were drawn in the present rendering group. */
  private queued = 0;
  private drawn = 0;
  private readonly detach: () => void;

  static find(scene: Scene): FurRenderer | undefined {
    return renderers.get(scene);
  }

  constructor(private readonly scene: Scene) {
    renderers.set(scene, this);
    this.painter = new FurPainter(scene, this.wardrobe);
    this.shadows = new FurShadows(scene, this.wardrobe, this.painter);
    const removeHooks = addSceneHooks(scene, this);
    const observers = [
      scene.onBeforeRenderObservable.add(() => this.beforeFrame()),
      scene.onBeforeRenderingGroupObservable.add(() => (this.drawn = 0)),
      // Once the context is back, WebGL would warn of freeing buffers of the old one.
      scene.getEngine().onContextLostObservable.add(() => this.wardrobe.dropLayers()),
      scene.onDisposeObservable.add(() => this.furs.forEach((fur) => fur.dispose())),
    ];
    const removeSaver = addSceneSaver(scene, (saved) => serializeFurs(scene, this, saved));
    this.detach = () => {
      renderers.delete(scene);
      removeHooks();
      for (const observer of observers) observer.remove(true);
      removeSaver();
      this.shadows.dispose();
      this.painter.noise.dispose();
      this.wardrobe.dispose();
    };
  }

  remove(fur: Fur): void {
    if (!this.furs.has(fur)) return;
    for (const mesh of fur.meshes) this.wardrobe.remove(mesh);
    this.furs.delete(fur);
    this.wardrobe.update();
    if (!this.furs.size) this.detach();
  }

  isReady(mesh: AbstractMesh): boolean {
    if (!this.wardrobe.coats.has(mesh)) return true;
    this.shadows.update();
    return ![...passes.map((pass) => this.painter.isReady(mesh, pass)), this.shadows.isReady(mesh)].includes(false);
  }

  /** Fins blend, so they write no depth, unless a translucent mesh follows that must stay behind them. */
  beforeSurface(_mesh: Mesh, subMesh: SubMesh): void {
    if (!this.drawn || !isTranslucent(subMesh)) return;
    const engine = this.scene.getEngine();
    const writesDepth = engine.getDepthWrite();
    const writesColor = engine.getColorWrite();
    const count = this.drawn;
    this.drawn = 0;
    engine.setDepthWrite(true);
    engine.setColorWrite(false);
    try {
      for (let index = 0; index < count; index++) this.painter.draw(this.queue[index], "fins", true);
    } finally {
      engine.setColorWrite(writesColor);
      engine.setDepthWrite(writesDepth);
    }
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    if (!this.wardrobe.sources.has(mesh) || !isDrawnInColor(mesh)) return;
    if (isTranslucent(subMesh)) {
      for (const pass of passes) this.painter.draw(subMesh, pass);
      return;
    }

    // Far to near, by insertion, since the order barely changes between frames.
    const eye = this.scene.activeCamera?.globalPosition ?? Vector3.ZeroReadOnly;
    subMesh._distanceToCamera = Vector3.Distance(subMesh.getBoundingInfo().boundingSphere.centerWorld, eye);
    const { queue } = this;
    let index = this.queued++;
    for (; index > 0 && queue[index - 1]._distanceToCamera < subMesh._distanceToCamera; index--)
      queue[index] = queue[index - 1];
    queue[index] = subMesh;
  }

  afterOpaque(): void {
    if (!this.queued) return;
    const engine = this.scene.getEngine();
    // WebGPU cannot blend into 32-bit floats unless the device was asked for that feature.
    const isCutOut =
      engine._currentRenderTarget?.texture?.type === Constants.TEXTURETYPE_FLOAT && !engine.getCaps().blendFloat;
    const count = (this.drawn = this.queued);
    this.queued = 0;
    if (!isCutOut) engine.setAlphaMode(Constants.ALPHA_COMBINE);
    try {
      for (const pass of passes) {
        // The hull's depth puts the fur of a leg in front of the body's, which no order of draws could.
        engine.setDepthWrite(isCutOut || pass === "hull");
        for (let index = 0; index < count; index++) this.painter.draw(this.queue[index], pass, isCutOut);
      }
    } finally {
      engine.setAlphaMode(Constants.ALPHA_DISABLE);
      engine.setDepthWrite(true);
    }
  }

  private beforeFrame(): void {
    // Only a frame that ended in an error leaves any.
    this.queued = 0;
    this.wardrobe.update();
    this.shadows.update();
    this.wardrobe.coats.forEach(this.follow);
    this.wardrobe.bereft.forEach(this.disposeIfUnworn);
  }

  private readonly follow = (coat: Coat): void => {
    coat.padBounds();
    coat.follow(this.scene.getAnimationRatio() / 60);
  };

  private readonly disposeIfUnworn = (fur: Fur): void => {
    this.wardrobe.bereft.delete(fur);
    if (!fur.meshes.length) fur.dispose();
  };
}

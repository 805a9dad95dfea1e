import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isInThisRender } from "../../src/babylon/instances.js";
import { reportError } from "../../src/errors.js";
import { furName } from "./parameters.js";
import type { FurPainter } from "./furPainter.js";

/** Adds the fur to every shadow map that its mesh is drawn into. */
export class FurShadows {
  private readonly observers = new Map<ShadowGenerator, Observer<Mesh>>();
  /** Babylon names only the mesh that it drew, once for each submesh. This holds the render id of each one's fur. */
  private readonly drawn = new WeakMap<SubMesh, number>();

  constructor(
    private readonly scene: Scene,
    private readonly painter: FurPainter,
  ) {}

  /** Finds new shadow generators and forgets disposed ones. */
  update(): void {
    const { lights } = this.scene;
    for (let index = 0; index < lights.length; index++) lights[index].getShadowGenerators()?.forEach(this.watch);
    this.observers.forEach(this.forgetIfDisposed);
  }

  isReady(mesh: AbstractMesh): boolean {
    const engine = this.scene.getEngine();
    const { currentRenderPassId } = engine;
    let isReady = true;
    try {
      for (const generator of this.observers.keys()) {
        const map = generator.getShadowMap();
        if (!map?.renderList?.includes(mesh)) continue;
        for (engine.currentRenderPassId of map.renderPassIds) isReady = this.painter.isReady(mesh, "shadow") && isReady;
      }
    } finally {
      engine.currentRenderPassId = currentRenderPassId;
    }
    return isReady;
  }

  dispose(): void {
    for (const observer of this.observers.values()) observer.remove();
  }

  private readonly watch = (found: object): void => {
    const generator = found as ShadowGenerator;
    if (this.observers.has(generator)) return;
    const observer = generator.onAfterShadowMapRenderMeshObservable.add((mesh) => this.draw(generator, mesh));
    this.observers.set(generator, observer);
    generator.getShadowMap()?.resetRefreshCounter();
  };

  private readonly forgetIfDisposed = (_: unknown, generator: ShadowGenerator): void => {
    if (!generator.getShadowMap()) this.observers.delete(generator);
  };

  private draw(generator: ShadowGenerator, mesh: Mesh): void {
    const map = generator.getShadowMap()!;
    if (!this.painter.meshes.furs.covers(mesh)) return;
    // Devices without half-float targets pack the depth into bytes, which the fur's shader does not.
    if (map.textureType === Constants.TEXTURETYPE_UNSIGNED_BYTE) {
      reportError(this, furName, "casts a bald shadow: this device has no float shadow maps.");
      return;
    }
    const { scene } = this;
    const engine = scene.getEngine();
    const light = generator.getLight();
    const near = light.getDepthMinZ(scene.activeCamera);
    const isExponential = generator.useExponentialShadowMap || generator.useBlurExponentialShadowMap;
    const { values } = this.painter.internals;
    values.shadowNormalBias = generator.normalBias;
    values.shadowNear = engine.isNDCHalfZRange ? 0 : -1;
    values.shadowDepth.set(
      light.needCube() ? 0 : engine.useReverseDepthBuffer ? -1 : 1,
      near,
      1 / (near + light.getDepthMaxZ(scene.activeCamera)),
      isExponential ? generator.depthScale : 0,
    );
    // A map that is drawn only once must wait for the fur.
    if (map.refreshRate !== 1 && !this.painter.isReady(mesh, "shadow")) map.resetRefreshCounter();
    const renderId = scene.getRenderId();
    for (const subMesh of mesh.subMeshes) {
      if (!isInThisRender(subMesh) || this.drawn.get(subMesh) === renderId) continue;
      this.drawn.set(subMesh, renderId);
      this.painter.drawAll(subMesh, "shadow");
    }
  }
}

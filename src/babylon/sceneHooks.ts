import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { ISceneComponent } from "@babylonjs/core/sceneComponent.js";

/** The moments of a frame at which a feature can draw passes of its own. */
export interface SceneHooks {
  /** Holds back `scene.isReady()` until the feature's shaders for this mesh are compiled. */
  isReady(mesh: AbstractMesh, isInstanced: boolean): boolean;
  beforeSurface(mesh: Mesh, subMesh: SubMesh, batch: _InstancesBatch): void;
  afterSurface(mesh: Mesh, subMesh: SubMesh, batch: _InstancesBatch): void;
  /** Once the opaque and alpha-tested meshes of a rendering group are drawn. It may be called again with nothing new. */
  afterOpaque(): void;
}

/** After Babylon's own steps, which are numbered from 0. */
const stepIndex = 100;
const afterOpaqueCallbacks = /* @__PURE__ */ new WeakMap<Scene, Set<SceneHooks>>();

/** A rendering group has one slot for this moment, and each render target has groups of its own. */
function watchOpaqueEnd(scene: Scene): Set<SceneHooks> {
  const all = new Set<SceneHooks>();
  const notify = () => all.forEach(callAfterOpaque);
  const watched = new WeakSet<RenderingGroup>();
  let spriteObserver: unknown;
  scene.onBeforeRenderingGroupObservable.add(({ renderingManager, renderingGroupId }) => {
    // This observable appears with the scene's first sprite manager.
    spriteObserver ??= (scene.onBeforeSpritesRenderingObservable as Observable<Scene> | undefined)?.add(notify);
    const group = renderingManager.getRenderingGroup(renderingGroupId);
    if (watched.has(group)) return;
    watched.add(group);
    const previous = group.onBeforeTransparentRendering as (() => void) | undefined;
    group.onBeforeTransparentRendering = () => {
      notify();
      previous?.();
    };
  });
  // Sprites and particles come earlier still, and write no depth to defend themselves with.
  scene.onBeforeParticlesRenderingObservable.add(notify);
  // A custom render function skips all of these.
  scene.onAfterRenderingGroupObservable.add(notify);
  afterOpaqueCallbacks.set(scene, all);
  return all;
}

const callAfterOpaque = (hooks: SceneHooks) => hooks.afterOpaque();

/** @returns a function that removes the hooks again */
export function addSceneHooks(scene: Scene, hooks: SceneHooks): () => void {
  const component = hooks as SceneHooks & ISceneComponent;
  // Babylon binds each step to its component.
  /* eslint-disable @typescript-eslint/unbound-method */
  scene._isReadyForMeshStage.registerStep(stepIndex, component, hooks.isReady);
  scene._beforeRenderingMeshStage.registerStep(stepIndex, component, hooks.beforeSurface);
  scene._afterRenderingMeshStage.registerStep(stepIndex, component, hooks.afterSurface);
  /* eslint-enable @typescript-eslint/unbound-method */
  const all = (afterOpaqueCallbacks.get(scene) ?? watchOpaqueEnd(scene)).add(hooks);
  return () => {
    all.delete(hooks);
    for (const stage of [scene._isReadyForMeshStage, scene._beforeRenderingMeshStage, scene._afterRenderingMeshStage]) {
      const index = stage.findIndex((step) => step.component === component);
      if (index >= 0) stage.splice(index, 1);
    }
  };
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { ISceneComponent } from "@babylonjs/core/sceneComponent.js";

/** The moments of a frame at which a feature can draw passes of its own. */
export interface SceneHooks {
  /** Holds back `scene.isReady()` until the feature's shaders for this mesh are compiled. */
  isReady?(mesh: AbstractMesh): boolean;
  beforeSurface?(mesh: Mesh, subMesh: SubMesh): void;
  afterSurface?(mesh: Mesh, subMesh: SubMesh): void;
  /** Once the opaque and alpha-tested meshes of a rendering group are drawn. It may be called again with nothing new. */
  afterOpaque?(): void;
}

/** After Babylon's own steps, which are numbered from 0. */
const stepIndex = 100;
const afterOpaqueCallbacks = /* @__PURE__ */ new WeakMap<Scene, Set<SceneHooks>>();
/** The rendering group that each scene is drawing, and whether its translucent submeshes have begun. */
const progress = /* @__PURE__ */ new WeakMap<Scene, { group?: RenderingGroup; isSorted: boolean }>();

/** The rendering group being drawn, for as long as it can take more translucent submeshes. The scene must have hooks. */
export function unsortedGroupOf(scene: Scene): RenderingGroup | undefined {
  const now = progress.get(scene);
  return now?.isSorted ? undefined : now?.group;
}

export function isDrawingTranslucent(scene: Scene): boolean {
  const now = progress.get(scene);
  return !!now?.group && now.isSorted;
}

/** A rendering group has one slot for this moment, and each render target has groups of its own. */
function watchOpaqueEnd(scene: Scene): Set<SceneHooks> {
  const all = new Set<SceneHooks>();
  const notify = () => all.forEach(callAfterOpaque);
  const watched = new WeakSet<RenderingGroup>();
  const now: { group?: RenderingGroup; isSorted: boolean } = { isSorted: false };
  progress.set(scene, now);
  let spriteObserver: unknown;
  scene.onBeforeRenderingGroupObservable.add(({ renderingManager, renderingGroupId }) => {
    // This observable appears with the scene's first sprite manager.
    spriteObserver ??= (scene.onBeforeSpritesRenderingObservable as Observable<Scene> | undefined)?.add(notify);
    const group = (now.group = renderingManager.getRenderingGroup(renderingGroupId));
    now.isSorted = false;
    if (watched.has(group)) return;
    watched.add(group);
    const previous = group.onBeforeTransparentRendering as (() => void) | undefined;
    group.onBeforeTransparentRendering = () => {
      notify();
      now.isSorted = true;
      previous?.();
    };
  });
  // Sprites and particles come earlier still, and write no depth to defend themselves with.
  scene.onBeforeParticlesRenderingObservable.add(notify);
  // A custom render function skips all of these.
  scene.onAfterRenderingGroupObservable.add(() => {
    now.group = undefined;
    notify();
  });
  afterOpaqueCallbacks.set(scene, all);
  return all;
}

const callAfterOpaque = (hooks: SceneHooks) => hooks.afterOpaque?.();

/** Has all features draw the passes that they hold back until the opaque meshes are drawn. */
export const drawWaitingPasses = (scene: Scene): void => afterOpaqueCallbacks.get(scene)?.forEach(callAfterOpaque);

/** @returns a function that removes the hooks again */
export function addSceneHooks(scene: Scene, hooks: SceneHooks): () => void {
  const component = hooks as SceneHooks & ISceneComponent;
  // Babylon binds each step to its component.
  /* eslint-disable @typescript-eslint/unbound-method */
  if (hooks.isReady) scene._isReadyForMeshStage.registerStep(stepIndex, component, hooks.isReady);
  if (hooks.beforeSurface) scene._beforeRenderingMeshStage.registerStep(stepIndex, component, hooks.beforeSurface);
  if (hooks.afterSurface) scene._afterRenderingMeshStage.registerStep(stepIndex, component, hooks.afterSurface);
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

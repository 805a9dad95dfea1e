// Babylon draws depth maps only for the scene's cameras. A render target with a camera of its own needs one too.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { findDepthRenderer } from "../../src/babylon/depthRenderers.js";

/** A camera's depth map, and whether it was made for rims, which may then resize it. */
type MapOf = (camera: Camera) => { map: RenderTargetTexture; isOwn: boolean } | undefined;

/** Draws the depth map of each target's camera just before the target. @returns a function that ends this */
export function followTargets(scene: Scene, mapOf: MapOf): () => void {
  const followed = new Map<BaseTexture, { remove(isDeferred: boolean): void }>();
  const onScreen = new WeakSet<Camera>();
  let current: Camera | null = null;

  function drawDepth(target: RenderTargetTexture): void {
    const camera = target.activeCamera;
    if (!camera || camera === current || findDepthRenderer(camera)?.getDepthMap() === target) return;
    const { map, isOwn } = mapOf(camera) ?? {};
    if (!map) return;
    const [width, height] = [target.getRenderWidth(), target.getRenderHeight()];
    const isStale = map.getRenderWidth() !== width || map.getRenderHeight() !== height;
    if (isStale && isOwn && !onScreen.has(camera)) map.resize({ width, height });
    const { getCustomRenderList, forceLayerMaskCheck } = map;
    map.getCustomRenderList = () => target.renderList;
    map.forceLayerMaskCheck = target.forceLayerMaskCheck;
    map.render();
    map.getCustomRenderList = getCustomRenderList;
    map.forceLayerMaskCheck = forceLayerMaskCheck;
  }

  function follow(texture: BaseTexture): void {
    const target = texture as RenderTargetTexture;
    if (!target.activeCamera || followed.has(target)) return;
    followed.set(target, target.onBeforeBindObservable.add(drawDepth));
    target.onDisposeObservable.addOnce(() => followed.delete(target));
  }

  scene.textures.forEach(follow);
  const observers = [
    // Nothing announces that a target has been given a camera.
    scene.onBeforeRenderObservable.add(() => scene.textures.forEach(follow)),
    scene.onBeforeCameraRenderObservable.add((camera) => onScreen.add((current = camera))),
    scene.onAfterCameraRenderObservable.add(() => (current = null)),
  ];
  return () => [...observers, ...followed.values()].forEach((observer) => observer.remove(true));
}

// What Babylon keeps private about a scene's depth renderers. Only their type is imported, so that no bundle carries them unasked.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import type { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";
import type {} from "@babylonjs/core/Rendering/depthRendererSceneComponent.js";

/** A camera's depth renderer, without making one as `enableDepthRenderer` would. */
export function findDepthRenderer(camera: Camera): DepthRenderer | undefined {
  const renderers = camera.getScene()._depthRenderer;
  // Babylon 9.0 lists them by the camera's id.
  return renderers?.[camera.uniqueId] ?? renderers?.[camera.id];
}

/** Whether it stores the default kind of depth, as plain floats. */
export const storesLinearDepth = (renderer: DepthRenderer): boolean =>
  !renderer.isPacked && !renderer["_storeNonLinearDepth"] && !renderer["_storeCameraSpaceZ"];

/** Draws a target as the scene draws its custom ones. */
export function drawTarget(target: RenderTargetTexture, camera: Camera): void {
  camera.getScene()._renderRenderTarget(target, camera);
}

// Feeds the constant-width rim from the scene's depth renderer. Only its type is imported, so that a bundle without
// such a rim does not carry it.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";
import type {} from "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { drawTarget, findDepthRenderer, storesLinearDepth } from "../../src/babylon/depthRenderers.js";
import { reportError } from "../../src/errors.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import type { RimPlugin } from "./rimPlugin.js";
import { followTargets } from "./targets.js";

/** The rims of a scene that read depth. */
interface Demand {
  readonly rims: Set<RimPlugin>;
  /** The cameras whose depth renderers were made for the rims, each with the observer of its disposal. */
  readonly cameras: Map<Camera, Observer<Node>>;
}

const demands = /* @__PURE__ */ new WeakMap<Scene, Demand>();

function rendererFor(camera: Camera, demand: Demand): DepthRenderer | undefined {
  const scene = camera.getScene();
  const existing = findDepthRenderer(camera);
  if (existing) return existing;
  const renderer = scene.enableDepthRenderer(camera, false, true) as DepthRenderer | undefined;
  if (!renderer) return undefined;
  renderer.useOnlyInActiveCamera = true;
  // Babylon keeps the depth renderer of a disposed camera.
  demand.cameras.set(
    camera,
    camera.onDisposeObservable.add(() => dropRenderer(camera, demand)),
  );
  return renderer;
}

function dropRenderer(camera: Camera, { cameras }: Demand): void {
  cameras.get(camera)?.remove(true);
  cameras.delete(camera);
  camera.getScene().disableDepthRenderer(camera);
}

/** The depth renderers that were made for rims go with the last of them, at the next frame. */
export function releaseDepth(rim: RimPlugin): void {
  demands.get(rim.material.getScene())?.rims.delete(rim);
}

function releaseIfIdle(rim: RimPlugin): void {
  if (!rim.isEnabled || rim.width === null) releaseDepth(rim);
}

/** A frame graph announces no camera, so its main one stands for all. @returns a function that stops the calls */
function beforeEachCamera(scene: Scene, callback: (camera: Camera) => void): () => void {
  const observers = [
    scene.onBeforeCameraRenderObservable.add(callback),
    scene.onAfterRenderTargetsRenderObservable.add(() => {
      const camera = scene.frameGraph?.findMainCamera();
      if (camera) callback(camera);
    }),
  ];
  return () => observers.forEach((observer) => observer.remove(true));
}

function watch(scene: Scene): Demand {
  const demand: Demand = { rims: new Set(), cameras: new Map() };
  const listMeshes = () => (scene.frameGraph ? scene.meshes : null);
  const stopTargets = followTargets(scene, (camera) => {
    const map = rendererFor(camera, demand)?.getDepthMap();
    return map && { map, isOwn: demand.cameras.has(camera) };
  });
  const stop = beforeEachCamera(scene, (camera) => {
    demand.rims.forEach(releaseIfIdle);
    if (!demand.rims.size) {
      for (const each of demand.cameras.keys()) dropRenderer(each, demand);
      demands.delete(scene);
      stop();
      stopTargets();
      return;
    }
    // Babylon leaves a depth map at the size that the canvas first had.
    const map = rendererFor(camera, demand)?.getDepthMap();
    const width = scene.getEngine().getRenderWidth();
    const height = scene.getEngine().getRenderHeight();
    const isStale = map && (map.getRenderWidth() !== width || map.getRenderHeight() !== height);
    if (isStale && demand.cameras.has(camera)) map.resize({ width, height });
    if (!map || !scene.frameGraph) return;
    // A frame graph neither draws the scene's depth renderers nor lists the active meshes for them.
    map.getCustomRenderList ??= listMeshes;
    map.forceLayerMaskCheck = true;
    drawTarget(map, camera);
  });
  demands.set(scene, demand);
  return demand;
}

/** Keeps a depth map coming for as long as the rim has a width. */
export function requestDepth(rim: RimPlugin): BaseTexture | null {
  const scene = rim.material.getScene();
  const camera = scene.activeCamera ?? scene.activeCameras?.[0] ?? scene.frameGraph?.findMainCamera();
  if (!camera) {
    // A shader can be chosen before there is a camera, as by `whenReadyAsync`.
    const stop = beforeEachCamera(scene, () => {
      stop();
      ShaderHost.find(rim.material)?.markVariantChanged();
    });
    return null;
  }
  const demand = demands.get(scene) ?? watch(scene);
  const renderer = rendererFor(camera, demand);
  if (renderer && storesLinearDepth(renderer)) {
    demand.rims.add(rim);
    return renderer.getDepthMap();
  }
  const remedy = renderer
    ? "Enable the camera's depth renderer with its default, linear depth."
    : 'Import "@babylonjs/core/Rendering/depthRendererSceneComponent.js".';
  reportError(rim, rim.name, `width needs a depth map, so the Fresnel rim is drawn. ${remedy}`);
  return null;
}

export function bindDepth({ material, internals: { values } }: RimPlugin, width: number): void {
  const scene = material.getScene();
  const camera = scene.activeCamera!;
  const map = findDepthRenderer(camera)?.getDepthMap();
  if (!map || !values.depth) {
    // Another camera's map would make the whole surface an edge.
    values.reach.setAll(0);
    return;
  }
  const engine = scene.getEngine();
  const projection = camera.getProjectionMatrix();
  values.depth = map;
  // From view space, since a floating origin moves the shader's world. A mirror's view is not the camera's.
  const view = camera.getViewMatrix();
  if (scene.getViewMatrix() === view) values.toClip.copyFrom(projection);
  else
    scene
      .getViewMatrix()
      .invertToRef(values.toClip)
      .multiplyToRef(view, values.toClip)
      .multiplyToRef(projection, values.toClip);

  // DepthRenderer stores (±z + near) / (near + far) for clip z, with these ends.
  const { useReverseDepthBuffer: isReversed, isNDCHalfZRange: isHalf } = engine;
  const isOrthographic = projection.m[15] !== 0;
  const near = isHalf && !isReversed ? 0 : isOrthographic ? 1 : camera.minZ;
  const far = isHalf && isReversed ? 0 : isOrthographic ? 1 : camera.maxZ;
  const sign = isReversed ? -1 : 1;
  values.decode.set(sign * (near + far), -sign * near);
  values.reach.set(
    width / (engine.getRenderWidth() * camera.viewport.width),
    width / (engine.getRenderHeight() * camera.viewport.height),
    sign / Math.abs(projection.m[10]),
    1 / Math.abs(projection.m[5]),
  );
}

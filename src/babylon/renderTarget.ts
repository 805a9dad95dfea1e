import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { IVector4Like } from "@babylonjs/core/Maths/math.like.js";
import type { Scene } from "@babylonjs/core/scene.js";

const pixels = { x: 0, y: 0, width: 1, height: 1 };
const known = { sceneId: -1, renderId: -1 };

function remember(x: number, y: number, width: number, height: number): typeof pixels {
  pixels.x = x;
  pixels.y = y;
  pixels.width = width;
  pixels.height = height;
  return pixels;
}

/** The rectangle being drawn to, in pixels of the bound target. The object is reused. */
export function viewportInPixels(scene: Scene): Readonly<typeof pixels> {
  const engine = scene.getEngine();
  const viewport = engine.currentViewport;
  if (!viewport || (viewport.width === 1 && viewport.height === 1)) {
    known.renderId = -1;
    return remember(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
  }
  // A post-process has the scene fill its texture whatever the camera's viewport, so the device must be asked.
  if (known.sceneId === scene.uniqueId && known.renderId === scene.getRenderId()) return pixels;
  known.sceneId = scene.uniqueId;
  known.renderId = scene.getRenderId();
  const gl = (engine as ThinEngine)._gl as WebGLRenderingContext | undefined;
  if (gl) return remember(...(gl.getParameter(gl.VIEWPORT) as [number, number, number, number]));
  const { x, y, z, w } = (engine as unknown as { _viewportCached: IVector4Like })._viewportCached;
  return remember(x, y, z, w);
}

/** Sets the rectangle that `viewportInPixels` gave. */
export function setViewportInPixels(engine: AbstractEngine, { x, y, width, height }: typeof pixels): void {
  engine._viewport(x, y, width, height);
}

/** What is being drawn to, or null for the canvas. */
export const boundTarget = (engine: AbstractEngine): RenderTargetWrapper | null => engine._currentRenderTarget;

/** Not by `currentSampleCount`, which the WebGL engine of Babylon 9.0 lacks. */
export function isMultisampled(engine: AbstractEngine): boolean {
  const target = boundTarget(engine);
  return target ? target.samples > 1 : engine.getCreationOptions().antialias !== false;
}

export function hasStencil(engine: AbstractEngine): boolean {
  const target = boundTarget(engine);
  return target ? target._generateStencilBuffer || target._depthStencilTextureWithStencil : engine.isStencilEnable;
}

/** WebGPU cannot blend into 32-bit floats unless the device was asked for that feature. */
export const canBlend = (engine: AbstractEngine): boolean =>
  boundTarget(engine)?.texture?.type !== Constants.TEXTURETYPE_FLOAT || engine.getCaps().blendFloat;

/** Has WebGPU open the bound target's render pass, as the first draw into it would. */
export const openRenderPass = (engine: AbstractEngine): void => void (engine as WebGPUEngine)._getCurrentRenderPass();

export const bindTargetTexture = (effect: Effect, sampler: string, target: RenderTargetWrapper): void =>
  effect._bindTexture(sampler, target.texture);

/** While this is enabled, draws select the pre-pass's attachments in whatever target is bound. */
export const prePassTargetOf = (scene: Scene): { enabled: boolean } | undefined =>
  (scene.prePassRenderer as unknown as { _currentTarget?: { enabled: boolean } } | null | undefined)?._currentTarget;

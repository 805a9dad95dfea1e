import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";

export const bindTargetDepth = (effect: Effect, sampler: string, target: RenderTargetWrapper): void =>
  effect._bindTexture(sampler, target.depthStencilTexture);

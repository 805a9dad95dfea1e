import type { EffectLayer } from "@babylonjs/core/Layers/effectLayer.js";
import type { Scene } from "@babylonjs/core/scene.js";

const usesStencil = (layer: EffectLayer) => layer.needStencil();

/** Whether draws are marking their pixels in the stencil buffer for a highlight layer. */
export const marksHighlights = (scene: Scene): boolean =>
  scene.getEngine().stencilState.enabled && !!scene.effectLayers?.some(usesStencil);

/**
 * Stops the next draws from changing those marks. The layer paints over any pixel whose mark disagrees with its own
 * pass, which has no strands and cuts soft edges off.
 * @returns the mask to put back in `engine.stencilState`
 */
export function keepHighlightMarks(scene: Scene): number {
  const { stencilState, stencilStateComposer } = scene.getEngine();
  const { mask } = stencilState;
  if (marksHighlights(scene)) {
    // WebGPU is sent only changes, and a wipe of Babylon's caches resets the mask without its noticing.
    stencilStateComposer.mask = mask;
    stencilState.mask = 0;
  }
  return mask;
}

import type { Scene } from "@babylonjs/core/scene.js";

const clocks = /* @__PURE__ */ new WeakMap<Scene, { seconds: number }>();

/** The time that a scene's animations have run since this was first asked for. It pauses and scales with them. */
export function clockOf(scene: Scene): { readonly seconds: number } {
  const known = clocks.get(scene);
  if (known) return known;
  const clock = { seconds: 0 };
  clocks.set(scene, clock);
  scene.onBeforeRenderObservable.add(() => {
    // The ratio is the frame's length in sixtieths of a second.
    if (scene.animationsEnabled) clock.seconds += (scene.getAnimationRatio() / 60) * scene.animationTimeScale;
  });
  return clock;
}

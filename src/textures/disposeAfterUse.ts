import type { Scene } from "@babylonjs/core/scene.js";

/** Disposes what a replaced shader reads. Where its successor compiles in the background, it draws until that is ready. */
export function disposeAfterUse(scene: Scene, resource: { dispose(): void }): void {
  const engine = scene.getEngine();
  if (!engine.getCaps().parallelShaderCompile || scene.isDisposed) return resource.dispose();
  // The first frame starts the compiling, and the one that sees it end may have drawn before that.
  let quietFrames = 0;
  const finish = () => {
    for (const observer of observers) observer.remove(true);
    resource.dispose();
  };
  const observers = [
    scene.onDisposeObservable.add(finish),
    scene.onAfterRenderObservable.add(() => {
      quietFrames = engine.areAllEffectsReady() ? quietFrames + 1 : 0;
      if (quietFrames === 2) finish();
    }),
  ];
}

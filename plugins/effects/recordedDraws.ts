import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";

/** Whether WebGPU replays draws with the state and target that they first had, so that none can be repeated in another. */
export const recordsDraws = (engine: AbstractEngine): boolean =>
  engine.isWebGPU && (!engine.compatibilityMode || engine.snapshotRendering);

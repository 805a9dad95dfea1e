import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { SceneInstrumentation } from "@babylonjs/core/Instrumentation/sceneInstrumentation.js";
import type { Exhibit } from "./exhibit.js";

export type Backend = "webgl2" | "webgpu";

async function createEngine(canvas: HTMLCanvasElement, backend: Backend): Promise<AbstractEngine> {
  const options = { antialias: true, stencil: true, adaptToDeviceRatio: true, limitDeviceRatio: 2 };
  if (backend === "webgl2") return new Engine(canvas, true, options);
  const { WebGPUEngine } = await import("@babylonjs/core/Engines/webgpuEngine.js");
  if (!(await WebGPUEngine.IsSupportedAsync)) {
    throw new Error("This browser offers no WebGPU here. It needs a recent version, and https or localhost.");
  }
  const engine = new WebGPUEngine(canvas, options);
  await engine.initAsync();
  return engine;
}

/** A canvas with its engine and what it shows. A canvas keeps its first kind of context, so each back end has its own. */
export class Screen {
  exhibit?: Exhibit;
  private counters?: SceneInstrumentation;

  static async create(backend: Backend): Promise<Screen> {
    const canvas = document.createElement("canvas");
    return new Screen(backend, canvas, await createEngine(canvas, backend));
  }

  private constructor(
    readonly backend: Backend,
    readonly canvas: HTMLCanvasElement,
    readonly engine: AbstractEngine,
  ) {}

  show(exhibit: Exhibit): void {
    this.counters?.dispose();
    this.exhibit?.scene.dispose();
    this.exhibit = exhibit;
    this.counters = new SceneInstrumentation(exhibit.scene);
  }

  /** @returns the number of draw calls */
  draw(): number {
    const { engine } = this;
    engine.resize();
    engine.beginFrame();
    this.exhibit?.scene.render();
    engine.endFrame();
    return this.counters?.drawCallsCounter.current ?? 0;
  }

  dispose(): void {
    this.engine.dispose();
    this.canvas.remove();
  }
}

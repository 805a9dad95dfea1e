import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { LookOptions } from "../plugins/looks/look.js";
import { readOptions } from "../plugins/looks/readOptions.js";
import { features } from "./features.js";
import { lightingParameters } from "./lightingParameters.js";
import type { Loaded, LoadOptions, Model } from "./model.js";
import { defaultSetup, type Setup } from "./setup.js";
import { Shading } from "./shading.js";
import { Stage, type Lighting } from "./stage.js";

/** A model on its stage, in a scene of its own, so that one which fails to load leaves the last one as it was. */
export class Exhibit {
  readonly stage: Stage;
  /** Absent in the stock view. */
  readonly shading?: Shading;

  /** @param given replaces the model's own setup */
  static async load(engine: AbstractEngine, model: Model, options: LoadOptions, given?: Setup): Promise<Exhibit> {
    const scene = new Scene(engine);
    try {
      const loaded = await model.load(scene, { ...options, groom: given?.groom });
      const { groom = null } = loaded.setup;
      const setup = structuredClone({ ...defaultSetup, ...(given ?? loaded.setup), groom, model: model.name });
      return new Exhibit(scene, loaded, setup, options.isStock);
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  private constructor(
    readonly scene: Scene,
    readonly loaded: Loaded,
    readonly setup: Setup,
    isStock: boolean,
  ) {
    scene.skipPointerMovePicking = scene.skipPointerDownPicking = scene.skipPointerUpPicking = true;
    this.stage = new Stage(loaded.root);
    if (!isStock) this.shading = new Shading(loaded.root, this.stage.size, setup);
    else
      for (const mesh of scene.meshes) for (const each of features) if (!each.isGeometry) each.find(mesh)?.dispose?.();
    this.light({});
    this.stage.view = setup.view;
    this.play(setup.animation, setup.frame);
  }

  get frame(): number {
    return this.scene.animationGroups[this.setup.animation]?.getCurrentFrame() ?? 0;
  }

  light(changes: LookOptions): void {
    const lighting = { ...this.setup.lighting, ...changes };
    this.stage.light(readOptions("light", lightingParameters, lighting, 1, () => null) as unknown as Lighting);
    this.setup.lighting = lighting;
  }

  play(animation: number, frame: number | null): void {
    this.stage.play(animation, frame);
    Object.assign(this.setup, { animation, frame });
  }
}

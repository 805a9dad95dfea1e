import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { HairMotion } from "../plugins/index.js";
import { readOptions } from "../plugins/looks/readOptions.js";
import { directAvatar } from "./avatar.js";
import { derive } from "./document/derive.js";
import { defaultSetup, isSame, type Setup } from "./document/setup.js";
import { removeShading } from "./features.js";
import { lightingParameters } from "./lightingParameters.js";
import type { Loaded, LoadOptions, Model } from "./model.js";
import { ModelParts } from "./modelParts.js";
import { moveHair } from "./motion.js";
import { round } from "./optionValues.js";
import { Shaker } from "./shaker.js";
import { Shading } from "./shading.js";
import { Stage, type Lighting, type View } from "./stage.js";

/** A model on its stage, in a scene of its own, so that one which fails to load leaves the last one as it was. */
export class Exhibit {
  readonly stage: Stage;
  readonly parts: ModelParts;
  readonly shaker: Shaker;
  /** How the model is shown at first. */
  readonly firstSetup: Setup;
  /** Hears of an environment that could not be downloaded. */
  onEnvironmentError?: (url: string) => void;
  /** Absent in the stock view. */
  private readonly shading?: Shading;
  private shown: Partial<Setup> = {};

  static async load(engine: AbstractEngine, model: Model, options: LoadOptions): Promise<Exhibit> {
    const scene = new Scene(engine);
    try {
      return new Exhibit(scene, await model(scene, options), options);
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  private constructor(
    readonly scene: Scene,
    readonly loaded: Loaded,
    { isStock, model = "" }: LoadOptions,
  ) {
    scene.skipPointerMovePicking = scene.skipPointerDownPicking = scene.skipPointerUpPicking = true;
    this.firstSetup = { ...defaultSetup, ...loaded.setup, model };
    this.parts = new ModelParts(loaded.root);
    this.stage = new Stage(loaded.root);
    this.shaker = new Shaker(loaded.root as TransformNode, this.stage.center, !!loaded.sways);
    if (isStock) this.parts.meshes.forEach(removeShading);
    else this.shading = new Shading(loaded.root, this.stage.size, this.parts);
  }

  /** Where the camera is now, rounded as in a link. */
  get view(): View {
    return this.stage.view.map(round) as View;
  }

  get frame(): number {
    return this.scene.animationGroups[this.shown.animation ?? 0]?.getCurrentFrame() ?? 0;
  }

  /** Shows a setup. If that throws, show another: the model may be left between the two. */
  apply(setup: Setup): void {
    const { shown, stage, loaded } = this;
    const differs = (...keys: (keyof Setup)[]) => keys.some((key) => !isSame(shown[key], setup[key]));
    this.shown = {};
    if (differs("preset", "look", "edits", "roles")) this.shading?.apply(derive(setup, this.parts));
    if (differs("lighting")) {
      const lighting = readOptions("light", lightingParameters, setup.lighting, 1, () => null);
      stage.light(lighting as unknown as Lighting, (url) => this.onEnvironmentError?.(url));
    }
    if (!isSame(this.view, setup.view)) stage.view = setup.view;
    if (differs("animation", "frame")) stage.play(setup.animation, setup.frame);
    if (loaded.avatar && differs("animation", "frame", "avatar", "expressions")) directAvatar(loaded.avatar, setup);
    if (loaded.hair && differs("motion")) moveHair(loaded.hair, setup.motion);
    if (setup.frame !== null && shown.frame === null) this.rest();
    this.shown = setup;
  }

  /** A picture that is held is the one that a link and the code give, and those know nothing of what swung. */
  private rest(): void {
    const { hair, avatar } = this.loaded;
    this.shaker.reset();
    avatar?.reset();
    if (hair) HairMotion.Get(hair)?.reset();
  }
}

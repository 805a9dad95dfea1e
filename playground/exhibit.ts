import "@babylonjs/core/Culling/ray.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { LookOptions } from "../plugins/looks/look.js";
import { readOptions } from "../plugins/looks/readOptions.js";
import { sourceOf } from "../src/mesh/collectMeshes.js";
import { readTriangles } from "../src/mesh/triangles.js";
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
      const loaded = await model.load(scene, options);
      const setup = structuredClone({ ...defaultSetup, ...(given ?? loaded.setup), model: model.name });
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
    else for (const mesh of scene.meshes) for (const feature of features) feature.find(mesh)?.dispose?.();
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

  /** The material at a point of the canvas. Babylon's picking would test a skinned mesh in its rest pose. */
  pick(x: number, y: number): string | null {
    const ray = this.scene.createPickingRay(x, y, Matrix.Identity(), this.stage.camera);
    const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
    let nearest = { distance: Infinity, name: null as string | null };
    for (const mesh of this.shading!.meshes.filter((each) => each.isEnabled() && each.isVisible && each.isPickable)) {
      const positions = mesh.getPositionData(true, true) ?? [];
      const { indices } = readTriangles(sourceOf(mesh));
      for (let first = 0; first + 2 < indices.length; first += 3) {
        corners.forEach((corner, index) => {
          corner.fromArray(positions, 3 * indices[first + index]);
          Vector3.TransformCoordinatesToRef(corner, mesh.getWorldMatrix(), corner);
        });
        const distance = ray.intersectsTriangle(...corners)?.distance ?? Infinity;
        if (distance > 0 && distance < nearest.distance) nearest = { distance, name: mesh.material?.name ?? null };
      }
    }
    return nearest.name;
  }
}

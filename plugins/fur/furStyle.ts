import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Gusts } from "../../src/gusts.js";
import type { ParameterSet } from "../../src/parameters/parameterSet.js";
import { newVersion } from "../../src/passes/subMeshPass.js";
import { FibreTable } from "../hair/index.js";
import type { furParameters } from "./parameters.js";

/** What drawing needs of one fur, apart from its meshes. */
export class FurStyle {
  version = newVersion();
  readonly gusts: Gusts;
  readonly fibre: FibreTable;
  private textureObservers: Observer<BaseTexture>[] = [];

  constructor(
    public name: string,
    readonly parameters: ParameterSet<typeof furParameters>,
    scene: Scene,
  ) {
    this.fibre = new FibreTable(scene);
    this.gusts = new Gusts(scene);
    parameters.onVariantChanged = () => {
      this.version = newVersion();
      this.watchTextures();
    };
    this.watchTextures();
  }

  dispose(): void {
    this.fibre.release();
    this.parameters.onVariantChanged = undefined;
    this.watchTextures([]);
  }

  /** A disposed texture is never ready again, and would hold back the fur and its scene. So the fur lets go of it. */
  private watchTextures(textures = this.parameters.textures): void {
    for (const observer of this.textureObservers) observer.remove(true);
    this.textureObservers = textures.map((texture) =>
      texture.onDisposeObservable.add(() => {
        for (const [name, value] of Object.entries(this.parameters.values)) {
          if (value === texture) this.parameters.assign({ [name]: null });
        }
      }),
    );
  }
}

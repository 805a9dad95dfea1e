import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Options, Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { newVersion } from "../../src/passes/subMeshPass.js";
import { RibbonStore } from "./edges/ribbonStore.js";
import { outlineParameters, rendererName } from "./parameters.js";

export type OutlineOptions = Options<typeof outlineParameters>;

export interface Outline extends Values<typeof outlineParameters> {}

let outlineCount = 0;

/** The lines of the meshes added in one call. Its properties are the options, and can be changed or animated. */
export class Outline {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof outlineParameters>;
  /** @internal */
  readonly id = outlineCount++;
  /** @internal */
  version = newVersion();
  /** @internal */
  readonly ribbons = new RibbonStore();
  /** @internal For each mesh that it draws, the size of the largest of them in that mesh's own units. */
  readonly sizes = new WeakMap<Mesh, number>();
  /** @internal For `silhouetteOnly`: its mark in the stencil buffer, and the frame that it was given that for. */
  readonly mark = { value: 0, frame: -1 };

  /** @internal */
  constructor(options: OutlineOptions | undefined, onChanged: (outline: Outline) => void) {
    this.parameters = new ParameterSet(rendererName, outlineParameters, options);
    this.parameters.onVariantChanged = () => {
      this.version = newVersion();
      onChanged(this);
    };
  }
}

exposeParameters(Outline.prototype, outlineParameters);

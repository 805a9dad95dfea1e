import type { Options, Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { SubMeshPass } from "../../src/passes/subMeshPass.js";
import { rendererName } from "./hullFeature.js";
import { outlineParameters } from "./parameters.js";

export type OutlineOptions = Options<typeof outlineParameters>;

export interface Outline extends Values<typeof outlineParameters> {}

/** The lines of the meshes added in one call. Its properties are the options, and can be changed or animated. */
export class Outline {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof outlineParameters>;
  /** @internal */
  readonly pass = new SubMeshPass();

  /** @internal */
  constructor(
    readonly id: number,
    options?: OutlineOptions,
  ) {
    this.parameters = new ParameterSet(rendererName, outlineParameters, options);
    this.parameters.onVariantChanged = () => this.pass.invalidate();
  }
}

exposeParameters(Outline.prototype, outlineParameters);

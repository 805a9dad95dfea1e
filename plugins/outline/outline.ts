import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Options, Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { SubMeshPass } from "../../src/passes/subMeshPass.js";
import { RibbonStore } from "./edges/ribbonStore.js";
import { rendererName } from "./inkFeature.js";
import { outlineParameters } from "./parameters.js";

export type OutlineOptions = Options<typeof outlineParameters>;

export interface Outline extends Values<typeof outlineParameters> {}

/** The lines of the meshes added in one call. Its properties are the options, and can be changed or animated. */
export class Outline {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof outlineParameters>;
  /** @internal The hull, or the regions of screen-space lines. */
  readonly pass = new SubMeshPass();
  /** @internal */
  readonly ribbonPass = new SubMeshPass();
  /** @internal The ribbons' depth, by the same shader. WebGPU may record the write masks along with a pass's draw. */
  readonly shieldPass = new SubMeshPass();
  /** @internal */
  readonly ribbons = new RibbonStore();
  /** @internal For each mesh that it draws, the size of the largest of them in that mesh's own units. */
  readonly sizes = new WeakMap<Mesh, number>();

  /** @internal */
  constructor(
    readonly id: number,
    options: OutlineOptions | undefined,
    onChanged: (outline: Outline) => void,
  ) {
    this.parameters = new ParameterSet(rendererName, outlineParameters, options);
    this.parameters.onVariantChanged = () => {
      this.invalidate();
      onChanged(this);
    };
  }

  /** @internal Has every mesh choose its shaders again. */
  invalidate(): void {
    this.pass.invalidate();
    this.ribbonPass.invalidate();
    this.shieldPass.invalidate();
  }
}

exposeParameters(Outline.prototype, outlineParameters);

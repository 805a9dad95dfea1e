import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addMeshParser } from "../../src/babylon/savedMeshes.js";
import { CharacterMaterialError } from "../../src/errors.js";
import type { Options, Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { describeUnsupported } from "../../src/plugin/support.js";
import { fitCoat, type FurCoverage } from "./coverage.js";
import type { Fit } from "./fit.js";
import { definition } from "./furFeature.js";
import { FurRenderer } from "./furRenderer.js";
import { FurStyle } from "./furStyle.js";
import { furName, furParameters } from "./parameters.js";
import { parseFurs } from "./serialization.js";
import { readSource } from "./source.js";

export interface FurOptions extends Options<typeof furParameters>, FurCoverage {
  /** A mesh or any other node. It and its descendants get fur, as do their instances and later clones. */
  source: Node;
}

export interface Fur extends Values<typeof furParameters> {}

const handles = /* @__PURE__ */ new WeakMap<FurStyle, Fur>();

/** The fur that `CreateFur` made. Its options are live properties. */
export class Fur {
  private readonly style: FurStyle;
  private readonly renderer: FurRenderer;

  /** The fur that a mesh has, if any: for instance after a saved scene was loaded. */
  static Get(mesh: AbstractMesh): Fur | null {
    const style = FurRenderer.find(mesh.getScene())?.meshes.furs.get(mesh);
    return style ? handles.get(style)! : null;
  }

  /** @internal */
  constructor(
    name: string,
    /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
    readonly parameters: ParameterSet<typeof furParameters>,
    fits: ReadonlyMap<AbstractMesh, Fit>,
    scene: Scene,
  ) {
    this.style = new FurStyle(name, parameters, scene);
    handles.set(this.style, this);
    this.renderer = FurRenderer.find(scene) ?? new FurRenderer(scene);
    this.renderer.add(this.style, fits);
  }

  /** The name that it was made with, which is saved with it. */
  get name(): string {
    return this.style.name;
  }

  set name(name: string) {
    this.style.name = name;
  }

  /** The meshes that have this fur. */
  get meshes(): AbstractMesh[] {
    return this.renderer.meshes.meshesOf(this.style);
  }

  /** Leaves the meshes, their geometry and their materials as they were. Disposing all its meshes does this too. */
  dispose(): void {
    this.renderer.remove(this.style);
  }
}

exposeParameters(Fur.prototype, furParameters);

/**
 * Grows fur on a model. It takes its colours from the model's own materials and follows every deformation.
 * Eyes, teeth, claws, noses and metal stay bare.
 * @param scene the source's scene, which may be left out
 */
export function CreateFur(name: string, options: FurOptions, scene?: Scene | null): Fur {
  const { include, exclude, ...rest } = { ...options };
  const { source, meshes, parameters } = readSource(furName, furParameters, rest, scene);
  const fits = fitCoat(source, meshes, { include, exclude });
  const furred = FurRenderer.find(source.getScene())?.meshes;
  const furry = [...fits.keys()].find((mesh) => furred?.hasOwnFur(mesh));
  const obstacle = furry
    ? `mesh "${furry.name}" already has the fur "${Fur.Get(furry)!.name}". Edit that, or dispose it first.`
    : describeUnsupported([definition], source.getScene(), undefined, meshes[0]);
  if (obstacle) throw new CharacterMaterialError(furName, obstacle);
  return new Fur(name, parameters, fits, source.getScene());
}

addMeshParser("furs", (saved, scene, meshes, rootUrl) =>
  parseFurs(saved, meshes, (name, fits, parameters) => {
    new Fur(name, new ParameterSet(furName, furParameters), fits, scene).parameters.parse(parameters, scene, rootUrl);
  }),
);

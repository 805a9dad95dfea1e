import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { Gusts } from "../../src/gusts.js";
import type { Options, Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { SubMeshPass } from "../../src/passes/subMeshPass.js";
import { describeUnsupported } from "../../src/plugin/support.js";
import { FibreTable } from "../hair/index.js";
import { fitModel, type Fit } from "./fit.js";
import { definition, furName } from "./furFeature.js";
import { FurRenderer } from "./furRenderer.js";
import { furParameters } from "./parameters.js";
import { parseFurs } from "./serialization.js";
import { readSource } from "./source.js";

export interface FurOptions extends Options<typeof furParameters> {
  /** A mesh or any other node. It and its descendants get fur, as do their instances and later clones. */
  source: Node;
}

export interface Fur extends Values<typeof furParameters> {}

/** The fur that `CreateFur` made. Its options are live properties. */
export class Fur {
  /** @internal */
  readonly passes = {
    hull: new SubMeshPass(),
    fins: new SubMeshPass(),
    ink: new SubMeshPass(),
    shadow: new SubMeshPass(),
  };
  /** @internal */
  readonly gusts: Gusts;
  /** @internal */
  readonly fibre: FibreTable;
  private readonly renderer: FurRenderer;
  private textureObservers: Observer<BaseTexture>[] = [];

  /** The fur that a mesh wears, if any: for instance after a saved scene was loaded. */
  static Get(mesh: AbstractMesh): Fur | null {
    return FurRenderer.find(mesh.getScene())?.wardrobe.coats.get(mesh)?.fur ?? null;
  }

  /** @internal */
  constructor(
    public name: string,
    /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
    readonly parameters: ParameterSet<typeof furParameters>,
    coats: [AbstractMesh, Fit][],
    scene: Scene,
  ) {
    parameters.onVariantChanged = () => {
      for (const pass of Object.values(this.passes)) pass.invalidate();
      this.watchTextures();
    };
    this.watchTextures();
    this.fibre = new FibreTable(scene);
    this.gusts = new Gusts(scene);
    this.renderer = FurRenderer.find(scene) ?? new FurRenderer(scene);
    this.renderer.furs.add(this);
    for (const [mesh, fit] of coats) this.renderer.wardrobe.add(mesh, this, fit);
    this.renderer.wardrobe.update();
  }

  /** The meshes that wear this fur. */
  get meshes(): AbstractMesh[] {
    return [...this.renderer.wardrobe.coats.values()].filter((coat) => coat.fur === this).map((coat) => coat.mesh);
  }

  /** Leaves the meshes, their geometry and their materials as they were. Disposing all its meshes does this too. */
  dispose(): void {
    this.fibre.release();
    this.parameters.onVariantChanged = undefined;
    this.watchTextures([]);
    this.renderer.remove(this);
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

exposeParameters(Fur.prototype, furParameters);

/**
 * Grows fur on a model. It takes its colours from the model's own materials and follows every deformation.
 * @param scene the source's scene, which may be left out
 */
export function CreateFur(name: string, options: FurOptions, scene?: Scene | null): Fur {
  const { source, meshes, parameters } = readSource(furName, furParameters, options, scene);
  const wardrobe = FurRenderer.find(source.getScene())?.wardrobe;
  const furry = meshes.find((mesh) => wardrobe?.coats.has(mesh) && !wardrobe.inherits(mesh));
  const obstacle = furry
    ? `mesh "${furry.name}" already has the fur "${Fur.Get(furry)!.name}". Edit that, or dispose it first.`
    : describeUnsupported([definition], source.getScene(), undefined, meshes[0]);
  if (obstacle) throw new CharacterMaterialError(furName, obstacle);
  const fits = fitModel(furName, source, meshes);
  return new Fur(
    name,
    parameters,
    meshes.map((mesh, index) => [mesh, fits[index]]),
    source.getScene(),
  );
}

AddParser(furName, (saved: object, scene, container, rootUrl) =>
  parseFurs(
    saved,
    container,
    rootUrl,
    (name, coats) => new Fur(name, new ParameterSet(furName, furParameters), coats, scene),
  ),
);

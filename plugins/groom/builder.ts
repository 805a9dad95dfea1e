// What CreateHairStrands and CreateHairCards share.
import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import type { Options, ParameterTable, Values } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { HairPlugin, type HairOptions } from "../hair/index.js";
import { grow, type Groom, type GrowthOptions } from "./curves/grow.js";
import { growthOptions } from "./curves/parameters.js";
import { bindStrands, type Binding, type BindingOptions } from "./curves/skinning.js";

export interface GroomOptions extends GrowthOptions, BindingOptions {
  /** Options of the material's HairPlugin. */
  hair?: HairOptions;
}

export interface Grown<Table extends ParameterTable> {
  readonly scene: Scene;
  readonly values: Values<Table>;
  readonly groom: Groom;
  readonly skin?: Mesh;
  readonly binding?: Binding;
}

/** Checks the options and grows the hair, without touching the scene. */
export function growFromOptions<Table extends ParameterTable>(
  owner: string,
  table: Table,
  options: GroomOptions,
  given?: Scene | null,
): Grown<Table> {
  const { strands, scalp, skin = scalp, bone, hair, ...rest } = options ?? {};
  const scene = given ?? EngineStore.LastCreatedScene;
  if (!scene?.getEngine) throw new CharacterMaterialError(owner, `needs a Scene, not ${describeValue(scene)}.`);
  const { values } = new ParameterSet(
    owner,
    { ...growthOptions, ...table },
    rest as Options<typeof growthOptions & Table>,
  );
  new ParameterSet(owner, HairPlugin.definition.parameters, { ...hair, isEnabled: undefined });
  const groom = grow(owner, strands, scalp, values);
  return { scene, values, groom, skin, binding: bindStrands(owner, groom, scalp, { skin, bone }) };
}

/** Chestnut, unless the curves have colours. */
export function createMaterial(
  name: string,
  { scene, groom }: Pick<Grown<ParameterTable>, "scene" | "groom">,
): PBRMaterial {
  const material = new PBRMaterial(name, scene);
  material.albedoColor = groom.colors ? Color3.White() : new Color3(0.13, 0.055, 0.022);
  material.metallic = 0;
  material.roughness = 0.5;
  material.backFaceCulling = false;
  return material;
}

/** Disposes a material that was made for a mesh along with it, unless a clone still uses it. */
export function ownMaterial(mesh: Mesh, material: PBRMaterial, textures: BaseTexture[] = []): void {
  mesh.material = material;
  const release = (user: Mesh) =>
    user.onDisposeObservable.addOnce(() => {
      const { materials } = mesh.getScene();
      // These include the meshes that wait in an AssetContainer.
      if (!materials.includes(material) || material.getBindedMeshes().some((other) => !other.isDisposed())) return;
      material.dispose();
      for (const texture of textures) if (!materials.some((other) => other.hasTexture(texture))) texture.dispose();
    });
  const watch = (user: Mesh) => {
    release(user);
    user.onClonedObservable.add((clone) => watch(clone as Mesh));
  };
  watch(mesh);
}

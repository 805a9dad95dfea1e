// What CreateHairStrands and CreateHairCards share.
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { checkMesh, sceneFor } from "../../src/arguments.js";
import { flag, type Options, type ParameterTable, type Values } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { HairPlugin, type HairOptions } from "../hair/index.js";
import { grow, type Groom, type GrowthOptions } from "./curves/grow.js";
import { readCurves } from "./curves/hairCurves.js";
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
  if (scalp !== undefined) checkMesh(owner, "scalp", scalp);
  if (skin !== undefined) checkMesh(owner, "skin", skin);
  const scene = sceneFor(owner, given, skin);
  const { values } = new ParameterSet(
    owner,
    { ...growthOptions, ...table },
    rest as Options<typeof growthOptions & Table>,
  );
  new ParameterSet(owner, { isEnabled: flag(true), ...HairPlugin.definition.parameters }, hair);
  const groom = grow(owner, readCurves(owner, strands, skin), scalp, values);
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

// What looks, saving and tools need to know about a feature, whatever it draws.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { ParameterTable } from "../parameters/parameter.js";
import type { ParameterSet } from "../parameters/parameterSet.js";
import type { CharacterPlugin } from "../plugin/characterPlugin.js";
import type { PluginDefinition } from "../plugin/definition.js";

/** A feature as it is on a material or a mesh: a plugin, an outline or a fur. */
export interface LiveFeature<Table extends ParameterTable = ParameterTable> {
  readonly parameters: ParameterSet<Table>;
}

/** A class that `RegisterPlugin` has been given. */
export interface PluginType {
  new (material: Material, options?: object): CharacterPlugin;
  readonly definition: PluginDefinition;
  /** Made by `DefinePlugin`. */
  readonly isUserDefined?: boolean;
}

interface FeatureBase<Table extends ParameterTable> {
  /** Its key in a look. For a plugin, the prefix. */
  readonly key: string;
  /** The name of its class. */
  readonly name: string;
  /** All of its options, `isEnabled` included. */
  readonly parameters: Table;
  find(mesh: AbstractMesh): LiveFeature | null;
}

/** A plugin, which belongs to a material. */
export interface MaterialFeature extends FeatureBase<ParameterTable> {
  readonly type: PluginType;
}

/** Something that is drawn for a set of meshes, whatever their materials. */
export interface MeshFeature<Table extends ParameterTable = ParameterTable> extends FeatureBase<Table> {
  readonly type?: undefined;
  /**
   * Says why these meshes cannot have the feature with these values, with the remedy.
   * @param isThere they have it already, and only the values change
   */
  describeObstacle(
    meshes: readonly AbstractMesh[],
    values: Record<string, unknown>,
    root: Node,
    isThere: boolean,
  ): string | undefined;
  /**
   * Gives the feature to these meshes, in place of any of its kind that they had.
   * @param root the model that they belong to
   */
  add(meshes: readonly AbstractMesh[], values: Record<string, unknown>, root: Node): LiveFeature;
  remove(meshes: readonly AbstractMesh[]): void;
}

export type Feature = MaterialFeature | MeshFeature;

export const isLightingModel = (feature: Feature | undefined): boolean => !!feature?.type?.definition.isLightingModel;

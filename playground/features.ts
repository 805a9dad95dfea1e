// What can be put on a part. Controls and code come from each feature's parameter table.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import * as library from "../plugins/index.js";
import { featureKeys, type LookOptions } from "../plugins/looks/look.js";
import { outlineParameters } from "../plugins/outline/parameters.js";
import { flag, type ParameterTable } from "../src/parameters/parameter.js";
import type { ParameterSet } from "../src/parameters/parameterSet.js";
import type { PluginDefinition } from "../src/plugin/definition.js";
import { matcaps } from "./files/builtIn.js";

/** A feature as it is on a mesh. */
export interface Live {
  readonly parameters: ParameterSet;
  dispose?(): void;
}

export interface Feature {
  /** Its key in a look, and the start of its table's name. */
  readonly key: string;
  readonly title: string;
  readonly table: ParameterTable;
  /** Looks hold it, so it is added through one. */
  readonly isInLooks: boolean;
  /** The export that `findCode` and `createCode` use. */
  readonly imports: string[];
  find(mesh: AbstractMesh): Live | null | undefined;
  /** `find` as code, for a variable `mesh`. */
  readonly findCode: string;
  /** For what can be added without a look. */
  create?(source: Node): Live;
  createCode?(source: string): string;
  /** The options that it is added with. */
  readonly starter?: LookOptions;
}

const isInLooks = (key: string) => (featureKeys as readonly string[]).includes(key);
const titles: Record<string, string> = { dota2: "Dota 2" };
const starters: Record<string, LookOptions> = { matcap: { texture: matcaps[0], blendMode: "mix" } };

function describePlugin({ name, prefix, parameters }: PluginDefinition): Feature {
  return {
    key: prefix,
    title: titles[prefix] ?? name.replace(/Plugin$/, ""),
    table: { isEnabled: flag(true), ...parameters },
    isInLooks: isInLooks(prefix),
    imports: [name],
    find: (mesh) => mesh.material?.pluginManager?.getPlugin<library.CharacterPlugin>(name),
    findCode: `mesh.material?.pluginManager?.getPlugin<${name}>("${name}")`,
    starter: starters[prefix],
  };
}

const plugins = Object.values(library)
  .flatMap((value) => (value as { definition?: PluginDefinition }).definition ?? [])
  .sort((a, b) => +!a.isLightingModel - +!b.isLightingModel || b.name.localeCompare(a.name));

const outline: Feature = {
  key: "outline",
  title: "Outline",
  table: outlineParameters,
  isInLooks: true,
  imports: ["ToonOutlineRenderer"],
  find: (mesh) => library.ToonOutlineRenderer.Get(mesh.getScene()).getOutline(mesh) as Live | null,
  findCode: "ToonOutlineRenderer.Get(scene).getOutline(mesh)",
};

/** Every plugin that the package exports, lighting models first, and the rest. */
export const features: Feature[] = [...plugins.map(describePlugin), outline];

export function featureOf(key: string): Feature {
  const feature = features.find((each) => each.key === key);
  if (!feature) throw new Error(`There is no feature "${key}" in this version of the page.`);
  return feature;
}

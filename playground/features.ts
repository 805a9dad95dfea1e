// What can be put on a part. Controls and code come from each feature's parameter table.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { furParameters } from "../plugins/fur/parameters.js";
import * as library from "../plugins/index.js";
import type { PluginType } from "../plugins/looks/dressing.js";
import { featureKeys, type LookOptions } from "../plugins/looks/look.js";
import { outlineParameters } from "../plugins/outline/parameters.js";
import { flag, type Parameter, type ParameterTable } from "../src/parameters/parameter.js";
import type { ParameterSet } from "../src/parameters/parameterSet.js";
import { matcaps } from "./files/builtIn.js";
import { round } from "./optionValues.js";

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
  /** The exports that `findCode` and `createCode` use. */
  readonly imports: string[];
  find(mesh: AbstractMesh): Live | null | undefined;
  /** `find` as code, for a variable `mesh`. */
  readonly findCode: string;
  /** For what can be added without a look. */
  create?(source: Node): Live;
  readonly createCode?: (source: string) => string;
  /** On the whole model it is created once, from the root, so that it fits the model's size. */
  readonly spansModel?: boolean;
  /** It makes the mesh's shape, so it cannot be removed. */
  readonly isGeometry?: boolean;
  /** The options that it is added with. */
  readonly starter?: LookOptions;
}

const isInLooks = (key: string) => (featureKeys as readonly string[]).includes(key);
const titles: Record<string, string> = { dota2: "Dota 2", groom: "Strands", cards: "Cards" };
const starters: Record<string, LookOptions> = { matcap: { texture: matcaps[0], blendMode: "mix" } };

/** These make sense only on what a file or a groom brings. */
const fromFiles = ["mtoon", "groom", "cards"];

function describePlugin(type: PluginType): Feature {
  const { name, prefix, parameters } = type.definition;
  const isGeometry = type === library.HairStrandsPlugin;
  return {
    key: prefix,
    title: titles[prefix] ?? name.replace(/Plugin$/, ""),
    table: isGeometry ? parameters : { isEnabled: flag(true), ...parameters },
    isGeometry,
    isInLooks: isInLooks(prefix),
    imports: [name],
    find: (mesh) => mesh.material?.pluginManager?.getPlugin<library.CharacterPlugin>(name),
    findCode: `mesh.material?.pluginManager?.getPlugin<${name}>("${name}")`,
    starter: starters[prefix],
    ...(!isInLooks(prefix) &&
      !fromFiles.includes(prefix) && {
        create: (source) => new type((source as AbstractMesh).material!),
        createCode: (source) => `new ${name}(${source}.material!)`,
      }),
  };
}

const plugins = (Object.values(library) as PluginType[])
  .filter((each) => each.definition)
  .sort(
    ({ definition: a }, { definition: b }) => +!a.isLightingModel - +!b.isLightingModel || b.name.localeCompare(a.name),
  );

const outline: Feature = {
  key: "outline",
  title: "Outline",
  table: outlineParameters,
  isInLooks: true,
  imports: ["ToonOutlineRenderer"],
  find: (mesh) => library.ToonOutlineRenderer.Get(mesh.getScene()).getOutline(mesh),
  findCode: "ToonOutlineRenderer.Get(scene).getOutline(mesh)",
};

const fur: Feature = {
  key: "fur",
  title: "Fur",
  table: furParameters,
  isInLooks: false,
  imports: ["CreateFur", "Fur"],
  find: (mesh) => library.Fur.Get(mesh),
  findCode: "Fur.Get(mesh)",
  create: (source) => library.CreateFur("fur", { source }),
  createCode: (source) => `CreateFur("fur", { source: ${source} }, scene)`,
  spansModel: true,
};

/** Every plugin that the package exports, lighting models first, and the rest. */
export const features: Feature[] = [...plugins.map(describePlugin), fur, outline];

/** These are in world units, and declared for a model of size 1. */
const lengths = ["fur.length", "groom.width", "outline.maxDistance", "outline.depthOffset"];

/** A feature's table, with sliders and first values that suit a model's size. */
export function fitTable({ key, table }: Feature, size: number): ParameterTable {
  const fit = (parameter: Parameter & { suggest?(): number }) => ({
    ...parameter,
    range: parameter.range!.map((end) => round(end * size)),
    suggest: () => round(parameter.suggest!() * size),
  });
  const entries = Object.entries(table).map(([name, each]) => [
    name,
    lengths.includes(`${key}.${name}`) ? fit(each) : each,
  ]);
  return Object.fromEntries(entries) as ParameterTable;
}

export function featureOf(key: string): Feature {
  const feature = features.find((each) => each.key === key);
  if (!feature) throw new Error(`There is no feature "${key}" in this version of the page.`);
  return feature;
}

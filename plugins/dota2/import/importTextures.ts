import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { describeValue } from "../../../src/errors.js";
import { swapMaterial } from "../../../src/materials/convertMaterials.js";
import { toPbr } from "../../../src/materials/toPbr.js";
import { disposeUnused } from "../../../src/textures/disposeUnused.js";
import { Dota2Plugin } from "../dota2Plugin.js";
import { baseName } from "../textureNames.js";
import { applyRecipe, createTextures, type Textures, type UvOrigin } from "./apply.js";
import { prepareImages, type Prepared } from "./images.js";
import { keyOf, listRecipes, matchRecipe } from "./match.js";
import { checkOptions } from "./options.js";
import type { Dota2MaterialReport, Recipe } from "./recipe.js";
import { collectRecipes, isKnownImage, isMaterialFile } from "./sets.js";
import { fail, owner, toSource, type FileInput, type Source } from "./source.js";
import { collectTargets, namesOf, uvOriginOf, type Model, type Target } from "./targets.js";

export interface Dota2ImportOptions {
  /** The set or material file for a material, by the material's name. Null leaves the material alone. */
  sets?: Record<string, string | null>;
  /** By file name: whether the image is upside down, and where a normal map's green points once it is upright. */
  textures?: Record<string, { flipY?: boolean; green?: "up" | "down" }>;
  /** Where v = 0 lies in the images. By default it follows the model: the top for glTF, else the bottom. */
  uvOrigin?: UvOrigin;
}

export interface Dota2ImportReport {
  materials: Dota2MaterialReport[];
  /** Materials that no set fits, which were left alone. */
  unmatched: Material[];
  /** Files with known names that no material needed. */
  unused: string[];
  /** Files with an unknown suffix or of a type that cannot be read. */
  unrecognized: string[];
}

const maxFiles = 2000;

/** Textures made by earlier imports, which a later one disposes when it has replaced them. */
const imported = /* @__PURE__ */ new WeakSet<BaseTexture>();

function collectSources(files: Iterable<FileInput>, settings: Dota2ImportOptions["textures"] = {}): Source[] {
  if (typeof files === "string" || !files?.[Symbol.iterator]) {
    fail(`files must be a list of Files or URLs, not ${describeValue(files)}.`);
  }
  const inputs = [...new Set(files)];
  if (inputs.length > maxFiles)
    fail(`got ${inputs.length} files, and the limit is ${maxFiles}. Pass one hero's folder.`);
  const sources = inputs.map(toSource);
  for (const [name, { flipY, green }] of Object.entries(settings)) {
    const named = sources.filter((source) => baseName(source.name) === baseName(name));
    if (!named.length) fail(`the option textures names "${name}", which is not among the files.`);
    for (const source of named) Object.assign(source, { flipY, green });
  }
  return sources;
}

function matchAll(targets: Target[], recipes: Recipe[], sets: Dota2ImportOptions["sets"] = {}): Map<Target, Recipe> {
  const materials = targets.map(({ material }) => `"${material.name}"`).join(", ");
  const choices = `The materials are ${materials}, and the sets ${listRecipes(recipes)}.`;
  const chosen = new Map(Object.entries(sets));
  for (const name of chosen.keys()) {
    if (!targets.some(({ material }) => material.name === name)) fail(`no material is named "${name}". ${choices}`);
  }
  const matches = new Map<Target, Recipe>();
  for (const target of targets) {
    const { name } = target.material;
    const set = chosen.get(name);
    if (set === null) continue;
    const recipe =
      set === undefined
        ? (matchRecipe(name, namesOf(target), recipes) ?? (targets.length + recipes.length === 2 && recipes[0]))
        : (recipes.find((each) => (each.file ?? each.name) === set) ??
          matchRecipe(name, [keyOf(set)], recipes) ??
          fail(`no set is named "${set}". ${choices}`));
    if (recipe) matches.set(target, recipe);
  }
  if (!matches.size) fail(`no set fits a material. ${choices} Pair them in the option sets.`);
  return matches;
}

/** The one step of changing the scene that can fail, for instance on a toon material, so it is undone if it does. */
function attachPlugins(targets: Target[]): Dota2Plugin[] {
  const created: { dispose(): void }[] = [];
  try {
    return targets.map(({ material }) => {
      const pbr = toPbr(owner, material);
      if (pbr !== material) created.push(pbr);
      const present = pbr.pluginManager?.getPlugin<Dota2Plugin>("Dota2Plugin");
      const plugin = present ?? new Dota2Plugin(pbr);
      if (!present) created.push(plugin);
      return plugin;
    });
  } catch (error) {
    for (const each of created.reverse()) each.dispose();
    throw error;
  }
}

function applyAll(matches: Map<Target, Prepared>, uvOrigin?: UvOrigin): Dota2MaterialReport[] {
  const targets = [...matches.keys()];
  const scene = targets[0].material.getScene();
  if (scene.isDisposed || targets.some(({ meshes }) => meshes.every((mesh) => mesh.isDisposed()))) {
    fail("the model was disposed while its textures were being read.");
  }
  const plugins = attachPlugins(targets);
  const previous = new Set(targets.flatMap(({ material }) => material.getActiveTextures()));
  const shared = { top: new Map<Prepared, Textures>(), bottom: new Map<Prepared, Textures>() };
  const reports = [...matches].map(([target, prepared], index) => {
    const origin = uvOrigin ?? uvOriginOf(target);
    const textures = shared[origin].get(prepared) ?? createTextures(prepared, origin, scene);
    shared[origin].set(prepared, textures);
    for (const texture of Object.values(textures)) imported.add(texture);
    const report = applyRecipe(plugins[index], prepared, textures, origin);
    if (report.material !== target.material) swapMaterial(target.meshes, target.material, report.material);
    return report;
  });
  disposeUnused([...previous].filter((texture) => imported.has(texture)));
  return reports;
}

/**
 * Gives a loaded model a hero's textures and shading: groups the files into sets, matches those to materials by name,
 * packs the masks, and adds a `Dota2Plugin` to each material. If it fails, the materials stay as they were.
 * @param files TGA, PNG, .vmat and .vmt files or their URLs; others are only reported
 * @param model a node with its descendants, or the result of `ImportMeshAsync`
 */
export async function ImportDota2TexturesAsync(
  files: Iterable<FileInput>,
  model: Model,
  options: Dota2ImportOptions = {},
): Promise<Dota2ImportReport> {
  checkOptions(options);
  const sources = collectSources(files, options.textures);
  const targets = collectTargets(model);
  const recipes = await collectRecipes(sources);
  if (!recipes.length) {
    const examples = sources.slice(0, 5).map(({ name }) => ` "${name}"`);
    fail(
      `found no hero textures or materials in [${examples.join()} ]. Pass TGA or PNG files named like "doom_sword_color.tga".`,
    );
  }
  const matches = matchAll(targets, recipes, options.sets);

  // One set at a time, since a set's split masks take several times the memory of the packed ones.
  const prepared = new Map<Recipe, Prepared>();
  for (const recipe of new Set(matches.values())) prepared.set(recipe, await prepareImages(recipe));
  const ready = new Map([...matches].map(([target, recipe]) => [target, prepared.get(recipe)!]));
  const materials = applyAll(ready, options.uvOrigin);

  const used = new Set(materials.flatMap((report) => [report.set, ...Object.values(report.used)]));
  const left = sources.filter(({ name }) => !used.has(name));
  const isKnown = (source: Source) => isKnownImage(source) || isMaterialFile(source);
  return {
    materials,
    unmatched: targets.filter((target) => !matches.has(target)).map(({ material }) => material),
    unused: left.filter(isKnown).map(({ name }) => name),
    unrecognized: left.filter((source) => !isKnown(source)).map(({ name }) => name),
  };
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import { describeValue } from "../../../src/errors.js";
import { baseName } from "../textureNames.js";
import type { UvOrigin } from "./apply.js";
import { applyAll } from "./applyAll.js";
import { borrowMissing } from "./borrow.js";
import { Folder, isKnown } from "./folder.js";
import { prepareImages } from "./images.js";
import { titleOf } from "./match.js";
import { checkOptions } from "./options.js";
import { pairAll } from "./pair.js";
import type { Dota2MaterialReport } from "./recipe.js";
import { fail, toSource, type FileInput, type Source } from "./source.js";
import { collectTargets, type Model } from "./targets.js";

export interface Dota2ImportOptions {
  /** The set or material file for a material, by the material's name. Null leaves the material alone. */
  sets?: Record<string, string | null>;
  /** By file name: whether the image is upside down, and where a normal map's green points once it is upright. */
  textures?: Record<string, { flipY?: boolean; green?: "up" | "down" }>;
  /** Where v = 0 lies in the images. By default it follows the model: the top for glTF, else the bottom. */
  uvOrigin?: UvOrigin;
  /** For repainted files: parameters that were changed since the last import keep their values. */
  keepEdits?: boolean;
}

export interface Dota2ImportReport {
  materials: Dota2MaterialReport[];
  /** Materials that no set fits, which were left alone. */
  unmatched: Material[];
  /** Why materials were left alone, and which material files cannot be read. */
  problems: string[];
  /** Every set and material file that the option `sets` can choose. */
  sets: string[];
  /** Files with known names that no material needed. */
  unused: string[];
  /** Files with an unknown suffix or of a type that cannot be read. */
  unrecognized: string[];
}

const maxFiles = 2000;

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

/**
 * Gives a loaded model a hero's textures and shading: groups the files into sets, matches those to materials,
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
  const folder = await Folder.read(sources);
  const { recipes } = folder;
  if (!recipes.length) {
    const examples = sources.slice(0, 5).map(({ name }) => ` "${name}"`);
    fail(
      `found no hero textures or materials in [${examples.join()} ]. Pass TGA or PNG files named like "doom_sword_color.tga".`,
    );
  }
  const { pairs, problems } = await pairAll(targets, folder, options.sets);
  const paired = [...new Set(pairs.map(({ recipe }) => recipe))];
  borrowMissing(paired, folder);
  const materials = applyAll(pairs, await prepareImages(paired), options);

  const used = new Set(materials.flatMap((report) => [report.set, ...Object.values(report.used)]));
  const left = sources.filter(({ name }) => !used.has(name));
  return {
    materials,
    unmatched: targets.filter((each) => !pairs.some(({ target }) => target === each)).map(({ material }) => material),
    problems: [...problems, ...recipes.flatMap(({ fault }) => fault ?? [])],
    sets: recipes.filter(({ fault }) => !fault).map(titleOf),
    unused: left.filter(isKnown).map(({ name }) => name),
    unrecognized: left.filter((source) => !isKnown(source)).map(({ name }) => name),
  };
}

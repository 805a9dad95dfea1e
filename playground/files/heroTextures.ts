import type { Scene } from "@babylonjs/core/scene.js";
import { ImportDota2TexturesAsync } from "../../plugins/index.js";
import { collectMeshes, materialsOf } from "../../src/mesh/collectMeshes.js";
import { literal } from "../code/literals.js";
import { swatches } from "../demoModels.js";
import { problemOf } from "../messages.js";
import type { Loaded, LoadOptions } from "../model.js";
import { heroSetsOf, listNames, ofKind, urlOf, type Dropped } from "./dropped.js";

/** Heroes are painted for a dark world, under a strong key light. */
const lighting = { lightIntensity: 3, backdrop: [0.02, 0.024, 0.035], hasFloor: false };

/** Stands in for a hero who was not dropped with his textures. */
export function loadSwatches(files: readonly Dropped[], scene: Scene): Loaded {
  const sets = heroSetsOf(files);
  if (!sets.length) throw new Error("These material files came without textures. Drop the hero's whole folder.");
  return {
    root: swatches(scene, sets),
    setup: {},
    code: [`import { swatches } from "./playground/demoModels.js";`, `const root = swatches(scene, ${literal(sets)});`],
    notes: ["Each ball wears one texture set. To see the hero, drop the folder with his model in it."],
  };
}

export async function addHeroTextures(
  loaded: Loaded,
  dropped: readonly Dropped[],
  options: LoadOptions,
): Promise<Loaded> {
  const files = [...ofKind("image", dropped), ...ofKind("heroMaterial", dropped)];
  const { materials } = loaded.root.getScene();
  // A choice waits while its material or its files are missing.
  const chosen = Object.entries(options.sets ?? {}).filter(
    ([material, set]) =>
      materials.some(({ name }) => name === material) &&
      files.some(({ path }) => path.toLowerCase().includes(set?.toLowerCase() ?? "")),
  );
  const sets = Object.fromEntries(chosen);
  options.onProgress(`Packing ${files.length} hero textures`);
  const named = files.map(({ file, path }) => new File([file], path));
  const imported = await ImportDota2TexturesAsync(named, loaded.root, { sets }).catch((error: unknown) => {
    if (!problemOf(error).startsWith("no set fits")) throw error;
  });
  // If nothing fits, the user can still pair materials and sets by hand.
  const nothing = {
    materials: [],
    problems: [],
    sets: heroSetsOf(files),
    unused: named.map(({ name }) => name),
    unrecognized: [],
  };
  const heroReport = imported ?? {
    ...nothing,
    unmatched: collectMeshes("The model", loaded.root)
      .flatMap(materialsOf)
      .filter((each) => !!each),
  };
  const toLight = loaded.setup.lighting?.toLight;
  const unmatched = [...new Set(heroReport.unmatched.map(({ name }) => name))].filter(
    (name) => !Object.hasOwn(sets, name),
  );
  return {
    ...loaded,
    heroReport,
    unused: [],
    setup: { ...loaded.setup, preset: null, lighting: { ...(toLight ? { toLight } : {}), ...lighting } },
    dressCode: !imported
      ? undefined
      : [
          `import { ImportDota2TexturesAsync } from "babylon-character-materials";`,
          `const files = ${literal(files.map(urlOf))};`,
          `await ImportDota2TexturesAsync(files, root${chosen.length ? `, ${literal({ sets })}` : ""});`,
        ],
    notes: [
      ...(loaded.notes ?? []),
      ...(unmatched.length ? [`No texture set fits ${listNames(unmatched)}. Choose one under Textures.`] : []),
    ],
  };
}

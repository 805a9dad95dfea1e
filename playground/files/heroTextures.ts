import { ImportDota2TexturesAsync, ParseDota2TextureName } from "../../plugins/index.js";
import { literal } from "../code/literals.js";
import { swatches } from "../demoModels.js";
import type { Loaded, LoadOptions, Model } from "../model.js";
import { urlOf, type Dropped } from "./drop.js";

const isMaterialFile = ({ path }: Dropped) => /\.(vmat|vmt)$/i.test(path);
const slotOf = ({ path }: Dropped) => (/\.(tga|png)$/i.test(path) ? ParseDota2TextureName(path)?.slot : undefined);

/** Any model may have a "_color" and a "_normal" image. Masks, warps and material files mark a hero. */
export const isHeroFolder = (files: readonly Dropped[]): boolean =>
  files.some((each) => isMaterialFile(each) || /mask|warp/i.test(slotOf(each) ?? ""));

/** Stands in for a hero who was not dropped with his textures. */
export function swatchModel(files: readonly Dropped[]): Model {
  const parsed = files.flatMap((each) => (slotOf(each) ? ParseDota2TextureName(each.path)! : []));
  const colors = parsed.filter(({ slot }) => slot === "color");
  const sets = [...new Set((colors.length ? colors : parsed).map(({ set }) => set))];
  if (!sets.length) throw new Error("These material files came without textures. Drop the hero's whole folder.");
  return {
    name: sets[0] || "textures",
    load: (scene) =>
      Promise.resolve({
        root: swatches(scene, sets),
        setup: { lighting: { backdrop: [0.02, 0.024, 0.035], hasFloor: false } },
        code: [
          `import { swatches } from "./playground/demoModels.js";`,
          `const root = swatches(scene, ${literal(sets)});`,
        ],
        notes: ["Each ball wears one texture set. To see the hero, drop the folder with his model as .glb or .gltf."],
      }),
  };
}

export async function addHeroTextures(
  loaded: Loaded,
  dropped: readonly Dropped[],
  options: LoadOptions,
): Promise<Loaded> {
  const files = dropped.filter(({ path }) => /\.(tga|png|vmat|vmt)$/i.test(path));
  options.onProgress(`Packing ${files.length} hero textures`);
  const named = files.map(({ file, path }) => new File([file], path));
  const { unmatched, unrecognized } = await ImportDota2TexturesAsync(named, loaded.root);
  const list = (title: string, names: string[]) =>
    names.length
      ? [`${title}: ${names.slice(0, 6).join(", ")}${names.length > 6 ? ` and ${names.length - 6} more` : ""}.`]
      : [];
  return {
    ...loaded,
    setup: { ...loaded.setup, preset: null, look: {}, edits: [] },
    code: [
      `import { ImportDota2TexturesAsync } from "babylon-character-materials";`,
      ...loaded.code,
      `await ImportDota2TexturesAsync(${literal(files.map(urlOf))}, root);`,
    ],
    notes: [
      ...(loaded.notes ?? []),
      ...list(
        "No texture set fits these materials",
        unmatched.map(({ name }) => name),
      ),
      ...list("These files have no known suffix", unrecognized),
    ],
  };
}

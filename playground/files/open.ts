// Decides what a drop means.
import type { Look } from "../../plugins/index.js";
import type { Studio } from "../studio.js";
import type { Dropped } from "./drop.js";
import { gltfModel } from "./gltfModel.js";
import { hairModel } from "./hairModel.js";
import { addHeroTextures, isHeroFolder, swatchModel } from "./heroTextures.js";
import { isImage } from "./images.js";

async function readLook({ file }: Dropped): Promise<Look> {
  try {
    return JSON.parse(await file.text()) as Look;
  } catch (error) {
    throw new Error(`"${file.name}" is not JSON (${(error as Error).message}). Drop a look from "Get code".`, {
      cause: error,
    });
  }
}

export async function openFiles(files: Dropped[], studio: Studio): Promise<void> {
  const named = (pattern: RegExp) => files.filter(({ path }) => pattern.test(path));
  const [model, ...moreModels] = named(/\.(glb|gltf|vrm)$/i);
  const [look] = named(/\.json$/i);
  const hair = named(/\.(tfx|hair)$/i);
  if (model || hair.length) {
    const head = model && gltfModel(model, files);
    await studio.open(hair.length ? hairModel(hair, head) : head);
    if (moreModels.length) studio.tell(`There were ${moreModels.length + 1} models. This is "${model.path}".`);
  } else if (isHeroFolder(files)) {
    const base = studio.model.takesTextures ? studio.model : swatchModel(files);
    await studio.open({
      ...base,
      load: async (scene, options) => addHeroTextures(await base.load(scene, options), files, options),
    });
  } else if (look) {
    studio.wear(null, await readLook(look));
  } else if (files.length && files.every(({ file }) => isImage(file))) {
    throw new Error("Drop an image on a texture slot of the panel, or together with its model.");
  } else {
    const subject = files.length === 1 ? `"${files[0].path}" cannot be opened.` : "Nothing there can be opened.";
    throw new Error(
      `${subject} Drop a .glb, .gltf, .vrm, .tfx or .hair file, a Dota 2 texture folder or a look in JSON.`,
    );
  }
}

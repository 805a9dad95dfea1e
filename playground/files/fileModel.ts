import { addAvatar } from "./avatarModel.js";
import type { Model } from "../model.js";
import { isHeroFolder, modelsOf, ofKind, type Dropped } from "./dropped.js";
import { loadGltf } from "./gltfModel.js";
import { addHair } from "./hairModel.js";
import { addHeroTextures, loadSwatches } from "./heroTextures.js";
import { loadFbxOrObj } from "./otherModels.js";

/** What a list of files makes: a model, with its hero textures, clips and hair. */
export const fileModel =
  (files: readonly Dropped[]): Model =>
  async (scene, options) => {
    const model = modelsOf(files).at(0);
    const grooms = ofKind("groom", files);
    if (!model && grooms.length) return addHair(undefined, grooms, scene, options);
    const load = /\.(fbx|obj)$/i.test(model?.path ?? "") ? loadFbxOrObj : loadGltf;
    let loaded = model ? await load(model, files, scene, options) : loadSwatches(files, scene);
    // Masks that a model reads by itself do not make it a hero.
    if (isHeroFolder(loaded.unused ?? files)) loaded = await addHeroTextures(loaded, files, options);
    loaded = await addAvatar(loaded, ofKind("clip", files));
    return grooms.length ? addHair(loaded, grooms, scene, options) : loaded;
  };

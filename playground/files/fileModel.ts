import { addAvatar } from "./avatarModel.js";
import type { Model } from "../model.js";
import { isHeroFolder, modelsOf, ofKind, type Dropped } from "./dropped.js";
import { loadGltf } from "./gltfModel.js";
import { addHair, addLineHair } from "./hairModel.js";
import { addHeroTextures, loadSwatches } from "./heroTextures.js";
import { findLineGrooms, isObjGroom } from "./lineFiles.js";
import { loadFbxOrObj } from "./otherModels.js";

/** What a list of files makes: a model, with its hero textures, clips and hair. */
export const fileModel =
  (files: readonly Dropped[]): Model =>
  async (scene, options) => {
    const all = modelsOf(files);
    const areGrooms = await Promise.all(all.map(isObjGroom));
    const models = all.filter((_, index) => !areGrooms[index]);
    const grooms = [...ofKind("groom", files), ...all.filter((_, index) => areGrooms[index])];
    const model = models.at(0);
    if (!model && grooms.length) return addHair(undefined, grooms, scene, options);
    const load = /\.(fbx|obj)$/i.test(model?.path ?? "") ? loadFbxOrObj : loadGltf;
    let loaded = model ? await load(model, files, scene, options) : loadSwatches(files, scene);
    if (models.length > 1)
      loaded = {
        ...loaded,
        notes: [`There were ${models.length} models. This is "${model!.path}".`, ...(loaded.notes ?? [])],
      };
    // Masks that a model reads by itself do not make it a hero.
    if (isHeroFolder(loaded.unused ?? files)) loaded = await addHeroTextures(loaded, files, options);
    loaded = await addAvatar(loaded, ofKind("clip", files));
    if (grooms.length) return addHair(loaded, grooms, scene, options);
    const lines = findLineGrooms(loaded.root);
    return lines.length ? addLineHair(loaded, lines, options) : loaded;
  };

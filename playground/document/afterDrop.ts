// What a drop, a link or a click on the gallery makes of the work.
import { findFile, isHeroFolder, listNames, modelNameOf, modelsOf, ofKind, type Dropped } from "../files/dropped.js";
import { isGalleryScene } from "../gallery.js";
import type { Settings } from "./settingsFile.js";
import type { Setup } from "./setup.js";
import { isSameModel, withImages, type Draft, type Work } from "./work.js";

export interface Outcome {
  readonly draft: Draft;
  /** What the user should know. */
  readonly notes: string[];
}

/** Whether it came from a link or a settings file whose model has yet to be dropped. */
export const isWaiting = ({ files, setup }: Draft): boolean => !files.length && !isGalleryScene(setup.model);

/** The latest work on a model. */
const workOn = (model: string, past: readonly Work[]) =>
  past.find((work) => !isWaiting(work) && isSameModel(work.setup.model, model));

/** @param past the work so far, the latest first */
export const afterGallery = (model: string, past: readonly Work[]): Draft =>
  past.find((work) => !work.files.length && work.setup.model === model) ?? { files: [], images: [], setup: { model } };

export function afterLink(setup: Setup, past: readonly Work[]): Draft {
  const earlier = workOn(setup.model, past);
  const files = isGalleryScene(setup.model) ? [] : (earlier?.files ?? []);
  const model = files.length ? earlier!.setup.model : setup.model;
  return withImages({ files, images: [], setup: { ...setup, model } }, earlier?.images ?? []);
}

/** A file that comes again takes the place of the earlier one, under that one's path. */
function mergeFiles(files: readonly Dropped[], added: readonly Dropped[]): Dropped[] {
  const merged = [...files];
  for (const each of added) {
    const earlier = findFile(encodeURI(each.path), files);
    if (earlier) merged[files.indexOf(earlier)] = { file: each.file, path: earlier.path };
    else merged.push(each);
  }
  return merged;
}

function withModel(dropped: readonly Dropped[], past: readonly Work[], given: Setup | undefined): Outcome {
  const model = modelNameOf(dropped);
  const notes: string[] = [];
  const earlier = past.length && isWaiting(past[0]) ? past[0] : workOn(model, past);
  const setup = given ?? earlier?.setup;
  if (setup && !isSameModel(setup.model, model))
    notes.push(`These settings were made for "${setup.model}". To see "${model}" without them, press Reset all.`);
  else if (!given && earlier?.files.length && setup?.edits.length) notes.push(`Your edits of "${model}" are kept.`);
  // A model that was exported again comes without its textures and clips.
  const before: readonly Dropped[] = earlier?.files ?? [];
  const replaced: Dropped[] = [...modelsOf(before), ...ofKind("groom", before)];
  const companions = dropped.length === 1 ? before.filter((each) => !replaced.includes(each)) : [];
  const files = [...dropped, ...companions];
  return { draft: { files, images: earlier?.images ?? [], setup: { ...setup, model } }, notes };
}

/** Clips, a hero's textures and repainted files join the model that is shown. */
function withCompanions(work: Draft, dropped: readonly Dropped[]): Draft {
  const isHero = isHeroFolder(dropped) || isHeroFolder(work.files);
  const heroFiles = isHero ? [...ofKind("image", dropped), ...ofKind("heroMaterial", dropped)] : [];
  const slotImages = withImages<Draft>({ ...work, images: [] }, dropped).images;
  const wanted = new Set([...ofKind("clip", dropped), ...heroFiles.filter((each) => !slotImages.includes(each))]);
  const added = dropped.filter((each) => wanted.has(each) || findFile(encodeURI(each.path), work.files));
  if (!added.length) return work;
  // A look would hide the shading that a hero's textures bring.
  const becomesHero = !isHeroFolder(work.files) && isHeroFolder(added);
  return {
    ...work,
    files: mergeFiles(work.files, added),
    setup: { ...work.setup, ...(becomesHero && { preset: null }) },
  };
}

function withSettings(draft: Draft, settings: Settings | undefined): Draft {
  return settings?.look ? { ...draft, setup: { ...draft.setup, preset: null, look: settings.look } } : draft;
}

/** Leaves the choice to the model, which plays the clip that came last. */
function withFirstPlayback(draft: Draft): Draft {
  const setup = { ...draft.setup };
  delete setup.animation;
  delete setup.frame;
  return { ...draft, setup };
}

function explainUnused(dropped: readonly Dropped[]): string {
  const names = listNames(dropped.map(({ path }) => path));
  if (ofKind("clip", dropped).length) return `${names} needs an avatar. Drop a .vrm file first, or both together.`;
  if (dropped.length && ofKind("image", dropped).length === dropped.length)
    return `Nothing here uses ${names}. Drop an image on a texture slot of the panel, or together with its model.`;
  const subject = dropped.length ? `${names} cannot be opened.` : "That folder is empty.";
  return `${subject} Drop a model (.glb, .gltf, .vrm, .fbx, .obj), hair (.tfx, .hair, .usda), a .vrma clip, a Dota 2 texture folder, or a look or settings in JSON.`;
}

/**
 * @param dropped without its JSON files
 * @param settings what the JSON file among them held
 * @param past the work so far, the latest first
 */
export function afterDrop(dropped: readonly Dropped[], settings: Settings | undefined, past: readonly Work[]): Outcome {
  const hasOwnModel = !!past.length && (modelsOf(past[0].files).length > 0 || isHeroFolder(past[0].files));
  const bringsModel = modelsOf(dropped).length || ofKind("groom", dropped).length;
  const finish = (draft: Draft) => withImages(withSettings(draft, settings), ofKind("image", dropped));
  let draft: Draft;
  let notes: string[] = [];
  if (bringsModel || (isHeroFolder(dropped) && !hasOwnModel)) {
    ({ draft, notes } = withModel(dropped, past, settings?.setup));
    draft = finish(draft);
  } else {
    const start = finish(settings?.setup ? afterLink(settings.setup, past) : past[0]);
    draft = start.files.length ? withCompanions(start, dropped) : start;
    const used = new Set([...draft.files, ...draft.images].map(({ file }) => file));
    const unused = dropped.filter(({ file }) => !used.has(file));
    if (!settings && unused.length === dropped.length) throw new Error(explainUnused(unused));
    if (unused.length) notes.push(`Not used: ${listNames(unused.map(({ path }) => path))}.`);
  }
  if (ofKind("clip", dropped).length && !settings?.setup) draft = withFirstPlayback(draft);
  if (settings?.look && draft.setup.edits?.length)
    notes.push(`Your edits lie over "${settings.name}". To see it alone, press Reset all.`);
  return { draft, notes };
}

// The ways into the page: the gallery, files and links.
import galleryPicture from "../../docs/images/gallery.png?file";
import { CharacterMaterialError } from "../../plugins/index.js";
import { afterDrop, afterGallery, afterLink, isWaiting } from "../document/afterDrop.js";
import { readSettings, type Settings } from "../document/settingsFile.js";
import { fromHash } from "../document/setup.js";
import type { Draft, Work } from "../document/work.js";
import { readFiles } from "../files/drop.js";
import { isOfKind, listNames, ofKind, type Dropped } from "../files/dropped.js";
import { checkTextureFile } from "../files/images.js";
import { gallery, isGalleryScene } from "../gallery.js";
import { problemOf } from "../messages.js";
import type { Studio } from "../studio.js";
import { button, byId, element } from "./dom.js";
import { attempt, clearNotices, complain, tell } from "./notices.js";

/** The first JSON file that holds a look or settings. */
async function findSettings(jsons: readonly Dropped[], isAlone: boolean): Promise<Settings | undefined> {
  const read = await Promise.allSettled(jsons.map(readSettings));
  const found = read.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  const fault = read.find((each) => each.status === "rejected");
  // A model's folder may hold any JSON, which must not cost the model.
  if (fault && !found.length && isAlone) throw fault.reason;
  if (fault) tell(problemOf(fault.reason));
  if (found.length > 1)
    tell(`"${found[0].name}" is used, and not ${listNames(found.slice(1).map(({ name }) => name))}.`);
  return found.at(0);
}

async function openFiles(studio: Studio, source: DataTransfer | HTMLInputElement): Promise<void> {
  // A drop can be read only during its event. A failure is reported when its turn comes.
  const reading = readFiles(source);
  reading.catch(() => {});
  let settings: Settings | undefined;
  try {
    await studio.open(async (past) => {
      const dropped = await reading;
      const others = dropped.filter(({ path }) => !isOfKind("json", path));
      settings = await findSettings(ofKind("json", dropped), !others.length);
      const outcome = afterDrop(others, settings, past);
      for (const image of outcome.draft.images) if (others.includes(image)) await checkTextureFile(image.file);
      return outcome;
    });
  } catch (error) {
    if (!settings || !(error instanceof CharacterMaterialError)) throw error;
    throw new Error(`"${settings.name}" cannot be used: ${problemOf(error)}`, { cause: error });
  }
}

const show = (studio: Studio, make: (past: readonly Work[]) => Draft) =>
  studio.open((past) => ({ draft: make(past), notes: [] }));

/** The address is read once and then cleared, so that a reload brings back the work and not the link. */
async function followAddress(studio: Studio): Promise<void> {
  const url = new URL(location.href);
  const [hash, scene] = [url.hash, url.searchParams.get("scene") ?? ""];
  url.hash = "";
  url.searchParams.delete("scene");
  history.replaceState(null, "", url);
  const choices = [
    () => {
      const setup = fromHash(hash);
      return setup && show(studio, (past) => afterLink(setup, past));
    },
    () => isGalleryScene(scene) && show(studio, (past) => afterGallery(scene, past)),
    () => studio.history.peek() && show(studio, ([latest]) => latest),
    () => show(studio, () => afterGallery(gallery[0].name, [])),
  ];
  for (const choice of choices) {
    try {
      await choice();
    } catch (error) {
      complain(error);
    }
    if (studio.exhibit) return;
  }
}

function connectGallery(studio: Studio, open: (action: () => Promise<void>) => void): void {
  const tiles = gallery.map(({ name, title }, index) => {
    const picture = element("span", { className: "picture" });
    picture.style.background = `url(${galleryPicture}) ${(100 * index) / (gallery.length - 1)}% 20% / ${100 * gallery.length}% auto`;
    const tile = button(title, () => open(() => show(studio, (past) => afterGallery(name, past))));
    tile.prepend(picture);
    return tile;
  });
  const yours = button("", () => open(() => show(studio, (past) => past.find(isYours)!)), {
    id: "yours",
    hidden: true,
  });
  const isYours = (work: Work) => work.files.length > 0 || isWaiting(work);
  byId("gallery").append(yours, ...tiles);
  studio.onChanged.add(() => {
    const { work } = studio;
    const scene = isYours(work) ? undefined : gallery.find(({ name }) => name === work.setup.model);
    tiles.forEach((tile, index) => (tile.ariaPressed = String(gallery[index] === scene)));
    byId("model-name").textContent = scene?.title ?? (isWaiting(work) ? "Waiting for " : "") + work.setup.model;
    byId("hint").hidden = work.files.length > 0;
    const model = studio.history.past.find(isYours)?.setup.model;
    Object.assign(yours, { hidden: !model, title: model, ariaPressed: String(!scene) });
    yours.replaceChildren(element("span", { className: "picture" }, /\.(\w+)$/.exec(model ?? "")?.[1]), "Your model");
  });
}

export function connectOpening(studio: Studio): void {
  const open = (action: () => Promise<void>) => {
    clearNotices();
    attempt(action);
  };
  const openFrom = (source: DataTransfer | HTMLInputElement) => open(() => openFiles(studio, source));
  connectGallery(studio, open);

  const picker = byId<HTMLInputElement>("files");
  byId("open").onclick = () => ((picker.value = ""), picker.click());
  picker.onchange = () => openFrom(picker);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    byId("drop-hint").hidden = byId("panel").contains(event.target as Node);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || (byId("drop-hint").hidden = true));
  addEventListener("drop", (event) => {
    byId("drop-hint").hidden = true;
    if (!event.defaultPrevented && event.dataTransfer?.types.includes("Files")) openFrom(event.dataTransfer);
    event.preventDefault();
  });
  addEventListener("hashchange", () => open(() => followAddress(studio)));
  void followAddress(studio);
}

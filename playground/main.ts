import galleryPicture from "../docs/images/gallery.png?file";
import { OnCharacterMaterialErrorObservable } from "../plugins/index.js";
import { readFiles } from "./files/drop.js";
import { openFiles } from "./files/open.js";
import { gallery } from "./gallery.js";
import { fromLink } from "./setup.js";
import { Studio } from "./studio.js";
import { button, byId, element } from "./ui/dom.js";
import { connectExporting } from "./ui/exporting.js";
import { connectGroomTab } from "./ui/groomTab.js";
import { Inspector } from "./ui/inspector.js";
import { attempt, clearNotices, complain } from "./ui/notices.js";
import { connectViewport, host } from "./ui/viewport.js";

const query = new URLSearchParams(location.search);
const studio = new Studio(host, query.get("backend") === "webgpu" && "gpu" in navigator ? "webgpu" : "webgl2");
connectViewport(studio, new Inspector(studio));
connectGroomTab(studio);
connectExporting(studio);
OnCharacterMaterialErrorObservable.add(complain);

function open(action: () => Promise<void>): void {
  clearNotices();
  attempt(action);
}

const tiles = gallery.map((scene, index) => {
  const picture = element("span", { className: "picture" });
  picture.style.background = `url(${galleryPicture}) ${(100 * index) / (gallery.length - 1)}% 20% / ${100 * gallery.length}% auto`;
  const tile = button(scene.title, () => open(() => studio.open(scene)));
  tile.prepend(picture);
  return tile;
});
byId("gallery").append(...tiles);
studio.onChanged.add(() => {
  tiles.forEach((tile, index) => (tile.ariaPressed = String(gallery[index] === studio.model)));
  byId("model-name").textContent = gallery.find((scene) => scene === studio.model)?.title ?? studio.model.name;
});

const picker = byId<HTMLInputElement>("files");
byId("open").onclick = () => ((picker.value = ""), picker.click());
picker.onchange = () => open(async () => openFiles(await readFiles(picker), studio));
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop-hint").hidden = byId("panel").contains(event.target as Node);
});
addEventListener("dragleave", (event) => event.relatedTarget || (byId("drop-hint").hidden = true));
addEventListener("drop", (event) => {
  byId("drop-hint").hidden = true;
  if (!event.defaultPrevented) open(async () => openFiles(await readFiles(event.dataTransfer!), studio));
  event.preventDefault();
});

async function followAddress(): Promise<void> {
  try {
    const setup = fromLink();
    if (setup) await studio.openLink(setup);
  } finally {
    if (!studio.exhibit) await studio.open(gallery.find(({ name }) => name === query.get("scene")) ?? gallery[0]);
  }
}
addEventListener("hashchange", () => open(followAddress));
open(followAddress);

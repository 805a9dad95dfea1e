// Undo, redo, and keeping the work across a reload.
import { History } from "../document/history.js";
import { Storage } from "../document/storage.js";
import type { Studio } from "../studio.js";
import { byId } from "./dom.js";
import { attempt, clearNotices, tell } from "./notices.js";

/** The least time between two saves, in milliseconds. */
const saveInterval = 250;
const notKept = 'This browser does not keep your work across a reload. Save it with "Get code", under Settings.';

export async function restoreHistory(): Promise<{ history: History; storage?: Storage }> {
  const storage = await Storage.open().catch(() => void tell(notKept));
  const history = await storage?.read().catch(() => tell("The work that this browser kept could not be read."));
  return { history: history ?? new History(), storage };
}

function keepSaved(studio: Studio, storage: Storage): void {
  let [isStale, isSaving, hasFailed] = [false, false, false];
  async function save(): Promise<void> {
    isStale = true;
    if (isSaving) return;
    isSaving = true;
    while (isStale) {
      isStale = false;
      studio.keepView();
      await storage.write(studio.history).then(
        () => (hasFailed = false),
        () => (hasFailed ||= (tell(notKept), true)),
      );
      byId("top").dataset.saved = String(!isStale);
      await new Promise((resolve) => setTimeout(resolve, saveInterval));
    }
    isSaving = false;
  }
  const note = () => {
    byId("top").dataset.saved = "false";
    void save();
  };
  studio.onChanged.add(note);
  studio.display.onCameraMoved.add(note);
  // Copying a large model takes a moment, during which the browser asks before it leaves.
  addEventListener("beforeunload", (event) => {
    if (byId("top").dataset.saved === "false" || hasFailed) event.preventDefault();
  });
}

export function connectHistory(studio: Studio, storage?: Storage): void {
  const travel = (offset: number) => {
    clearNotices();
    attempt(() => studio.travel(offset));
  };
  byId("undo").onclick = () => travel(-1);
  byId("redo").onclick = () => travel(1);
  studio.onChanged.add(() => {
    byId<HTMLButtonElement>("undo").disabled = !studio.history.peek(-1);
    byId<HTMLButtonElement>("redo").disabled = !studio.history.peek(1);
  });
  addEventListener("keydown", (event) => {
    const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    // A number that is half typed has the browser's own undo.
    const isTyping = (event.target as HTMLElement).dataset?.typing === "true";
    if ((letter !== "z" && letter !== "y") || isTyping || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    travel(letter === "y" || event.shiftKey ? 1 : -1);
  });
  // A drag ends with its pointer, and a pick or a typed number with "change", after the control has heard of it.
  for (const type of ["pointerup", "keyup", "change"]) addEventListener(type, () => studio.endGesture());
  if (storage) keepSaved(studio, storage);
}

import { byId } from "./dom.js";

export function showTab(name: string): void {
  for (const tab of byId("tabs").children) {
    const panel = byId(tab.getAttribute("aria-controls")!);
    if (panel.hidden && panel.id === name) byId("panel").scrollTop = 0;
    tab.ariaSelected = String(panel.id === name);
    panel.hidden = panel.id !== name;
  }
}

/** Shows or hides the tab of something that only some models have. */
export function offerTab(name: string, isOffered: boolean): void {
  byId(`${name}-tab`).hidden = !isOffered;
  if (!isOffered && !byId(name).hidden) showTab("shading");
}

export function connectTabs(): void {
  for (const tab of byId("tabs").children)
    tab.addEventListener("click", () => showTab(tab.getAttribute("aria-controls")!));
}

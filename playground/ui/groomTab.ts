// The options with which hair is grown. Each change grows it again.
import type { LookOptions } from "../../plugins/looks/look.js";
import { tablesOf } from "../growing.js";
import type { Studio } from "../studio.js";
import { createRows } from "./controls.js";
import { byId } from "./dom.js";
import { attempt } from "./notices.js";

export function connectGroomTab(studio: Studio): void {
  let groom: LookOptions = {};
  let shown: unknown[] = [];

  const change = (changes: LookOptions) => attempt(() => studio.regrow((groom = { ...groom, ...changes })));

  studio.onChanged.add(() => {
    const actual = studio.exhibit?.setup.groom;
    const tab = byId("groom-tab");
    tab.hidden = !actual;
    if (!actual && tab.ariaSelected === "true") byId("shading-tab").click();
    // Rebuilding would end a drag, so it waits for another model, another form or a refused value.
    const state = [studio.model, actual?.form];
    const isCurrent = studio.isLoading || JSON.stringify(actual) === JSON.stringify(groom);
    if (!actual || (isCurrent && state.every((value, index) => value === shown[index]))) return;
    [groom, shown] = [actual, state];
    const tables = Object.entries(tablesOf(actual));
    byId("groom").replaceChildren(...tables.flatMap(([name, table]) => createRows(name, table, actual, 1, change)));
  });
}

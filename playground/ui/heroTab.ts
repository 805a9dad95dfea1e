// What a Dota 2 import made of the files: each material's set, and what was left over.
import type { Dota2ImportReport, Dota2MaterialReport } from "../../plugins/index.js";
import { withOptions } from "../document/edits.js";
import type { Setup } from "../document/setup.js";
import type { Studio } from "../studio.js";
import { byId, element, keepingFocus, toLabel } from "./dom.js";
import { attempt } from "./notices.js";
import { offerTab } from "./tabs.js";

const note = (text: string) => element("p", { className: "note" }, text);
const counted = (count: number) => `${count} ${count === 1 ? "file" : "files"}`;

function setMenu(studio: Studio, name: string, { sets }: Dota2ImportReport, found?: Dota2MaterialReport): HTMLElement {
  const chosen = Object.hasOwn(studio.setup.sets, name) ? studio.setup.sets[name] : undefined;
  const choices = [undefined, null, ...sets];
  const titles = [chosen === undefined ? `Automatic: ${found?.set ?? "none fits"}` : "Automatic", "None", ...sets];
  const menu = element(
    "select",
    { ariaLabel: `Set of ${name}` },
    ...titles.map((title) => element("option", {}, title)),
  );
  menu.selectedIndex = Math.max(choices.indexOf(chosen), 0);
  menu.onchange = () => {
    const changes = { [name]: choices[menu.selectedIndex] };
    attempt(() => studio.change((setup) => ({ sets: withOptions(setup.sets, changes) as Setup["sets"] })));
  };
  return menu;
}

function describeMaterial(studio: Studio, name: string, report: Dota2ImportReport): HTMLElement {
  const found = report.materials.find(({ material }) => material.name === name);
  const used = Object.entries(found?.used ?? {});
  const files = used.flatMap(([slot, file]) => [element("dt", {}, toLabel(slot)), element("dd", {}, file)]);
  return element(
    "section",
    { ariaLabel: name },
    element("h3", {}, name),
    setMenu(studio, name, report, found),
    found &&
      element("details", {}, element("summary", {}, `Uses ${counted(used.length)}`), element("dl", {}, ...files)),
    ...(found?.notes ?? []).map(note),
  );
}

const fileList = (title: string, names: string[]) =>
  names.length > 0 &&
  element(
    "details",
    {},
    element("summary", {}, `${title}: ${counted(names.length)}`),
    element("ul", {}, ...names.map((name) => element("li", {}, name))),
  );

export function connectHeroTab(studio: Studio): void {
  let shown: Dota2ImportReport | undefined;
  const panel = byId("textures");
  // A choice that was refused has to be taken out of its menu.
  panel.addEventListener("change", () => (shown = undefined));
  studio.onChanged.add(() => {
    const { loaded, parts } = studio.exhibit!;
    const report = loaded.heroReport;
    offerTab("textures", !!report);
    if (!report || report === shown) return;
    shown = report;
    const contents = element(
      "div",
      {},
      note("Drop repainted files anywhere to update the hero. Your edits and lighting stay."),
      ...parts.materialNames.map((name) => describeMaterial(studio, name, report)),
      ...report.problems.map(note),
      fileList("Left over", report.unused),
      fileList("No known suffix", report.unrecognized),
    );
    keepingFocus(panel, () => panel.replaceChildren(contents));
  });
}

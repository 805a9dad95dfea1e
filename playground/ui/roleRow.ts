import { roleNames } from "../../plugins/parts/index.js";
import { withOptions } from "../document/edits.js";
import type { Part, Setup } from "../document/setup.js";
import type { Studio } from "../studio.js";
import { byId, element, showChildren } from "./dom.js";
import { attempt } from "./notices.js";

/** Shows what looks take a part for and why, and lets the user say otherwise. */
export function showRole(studio: Studio, part: Part): void {
  const row = byId("role");
  row.hidden = part === null;
  if (part === null) return;
  const { role, reason } = studio.exhibit!.parts.foundFor(part);
  const choices = [undefined, ...roleNames, "none"];
  const titles = [`Automatic: ${role ?? "other"}`, ...roleNames, "other"];
  const chosen = Object.hasOwn(studio.setup.roles, part) ? studio.setup.roles[part] : undefined;
  showChildren(
    row,
    element("span", {}, "Taken for"),
    element("select", { ariaLabel: "Taken for" }, ...titles.map((title) => element("option", {}, title))),
    element("small", {}, chosen ? "Your choice" : reason.replace(/^./, (first) => first.toUpperCase())),
  );
  const menu = row.querySelector("select")!;
  menu.selectedIndex = choices.indexOf(chosen);
  menu.onchange = () => {
    const changes = { [part]: choices[menu.selectedIndex] };
    attempt(() => studio.change(({ roles }) => ({ roles: withOptions(roles, changes) as Setup["roles"] })));
  };
}

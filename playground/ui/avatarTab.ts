import type { VrmAvatar } from "../../plugins/vrm/index.js";
import { avatarParameters, expressionTable } from "../avatar.js";
import type { Studio } from "../studio.js";
import { byId, element, showChildren } from "./dom.js";
import { optionRows } from "./optionTabs.js";
import { Rows } from "./rows.js";
import { offerTab } from "./tabs.js";

/** Who made the avatar and what they allow, in the file's own words. */
function describe({ meta }: VrmAvatar): [term: string, value: string][] {
  const [licence, use] =
    meta.specVersion === "1.0"
      ? [meta.licenseUrl, meta.commercialUsage]
      : [meta.licenseName, meta.commercialUssageName];
  return [
    ["Name", meta.name],
    ["By", meta.authors.join(", ")],
    ["Format", `VRM ${meta.specVersion}`],
    ["Licence", licence],
    ["Commercial use", use],
  ];
}

export function connectAvatarTab(studio: Studio): void {
  const [switches, expressions, about] = [new Rows(), new Rows(), element("dl")];
  const hint = element("p", { className: "note" }, "Drop a .vrma file to play it.");
  const title = element("h2", {}, "Expressions");
  byId("avatar").append(switches.element, hint, title, expressions.element, element("h2", {}, "About"), about);
  studio.onChanged.add(() => {
    const { avatar } = studio.exhibit!.loaded;
    offerTab("avatar", !!avatar);
    if (!avatar) return;
    const table = expressionTable(avatar);
    title.hidden = !Object.keys(table).length;
    switches.show(optionRows(studio, "avatar", ["avatarParameters", avatarParameters]));
    expressions.show(optionRows(studio, "expressions", ["", table]));
    const facts = describe(avatar).filter(([, value]) => value);
    showChildren(
      about,
      ...facts.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, String(value))]),
    );
  });
}

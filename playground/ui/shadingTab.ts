import { Looks } from "../../plugins/index.js";
import type { Feature } from "../../src/features/feature.js";
import type { Card } from "../document/derive.js";
import { addFeature, chooseLook, isCustom, removeFeature, setOptions } from "../document/edits.js";
import { defaultSetup, isSame, type BaseLook, type Part, type Setup } from "../document/setup.js";
import { isGeometry, titleOf } from "../features.js";
import type { Dropped } from "../files/dropped.js";
import {
  changesOf,
  isEdited,
  measuresOf,
  obstacleTo,
  offeredFeatures,
  shownCards,
  starterOf,
  valuesOf,
} from "../panelState.js";
import type { ChangeOptions, Studio } from "../studio.js";
import { fitTable } from "../tables.js";
import { toggle } from "./controls.js";
import { button, byId, chip, element, keepingFocus, showChildren, toLabel } from "./dom.js";
import { attempt } from "./notices.js";
import { showRole } from "./roleRow.js";
import { Rows } from "./rows.js";
import { showTab } from "./tabs.js";

/** All of a setup that "Reset all" resets, in a fixed order. */
const choicesOf = (setup: Setup): Partial<Setup> => {
  const kept = ["model", "view", "animation", "frame"];
  const keys = Object.keys(defaultSetup).filter((key) => !kept.includes(key)) as (keyof Setup)[];
  return Object.fromEntries(keys.map((key) => [key, setup[key]]));
};

/** The tab of looks, parts and plugins. */
export class ShadingTab {
  private part: Part = null;
  private model?: string;
  /** The feature whose controls are shown. */
  private opened?: Feature;
  private isAdding = false;
  private section?: { key: string; rows: Rows; enabled: HTMLInputElement };

  constructor(private readonly studio: Studio) {
    studio.onChanged.add(() => this.show());
    studio.display.onReady.add(() => this.show());
    byId("reset-all").onclick = () => this.change(() => choicesOf(studio.exhibit!.firstSetup));
  }

  select(part: Part): void {
    if (part !== this.part) byId("panel").scrollTop = 0;
    Object.assign(this, { part, isAdding: false });
    showTab("shading");
    this.show();
    byId("parts").querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  }

  private change(make: (setup: Setup) => Partial<Setup>, options?: ChangeOptions): void {
    attempt(() => this.studio.change(make, options));
  }

  private show(): void {
    const { setup } = this.studio;
    const exhibit = this.studio.exhibit!;
    const parts = [null, ...exhibit.parts.names];
    if (setup.model !== this.model || !parts.includes(this.part)) {
      // Start where there is something to edit.
      this.part = parts.find((part) => shownCards(exhibit, setup, part).length) ?? null;
      Object.assign(this, { model: setup.model, isAdding: false });
      byId("panel").scrollTop = 0;
    }
    this.showLooks(setup);
    showChildren(
      byId("parts"),
      ...parts.map((name) =>
        chip(name === null ? "Whole model" : name || "No name", name === this.part, () => this.select(name)),
      ),
    );
    showRole(this.studio, this.part);
    const cards = shownCards(exhibit, setup, this.part);
    const card = cards.find(({ feature }) => feature === this.opened) ?? cards.at(0);
    this.showFeatures(cards, card);
    if (card) return this.showCard(card);
    this.section = undefined;
    byId("card").replaceChildren("No plugins here yet. Pick a look or a part, or add one.");
  }

  private showLooks(setup: Setup): void {
    const lookChip = (title: string, isChosen: boolean, find: (setup: Setup) => BaseLook) =>
      chip(title, isChosen, () => this.change((now) => chooseLook(now, find(now))));
    const builtIn = [null, ...Object.keys(Looks)].map((preset) =>
      lookChip(toLabel(preset ?? "none"), !isCustom(setup) && preset === setup.preset, () => ({ preset, look: {} })),
    );
    const hasCustom = isCustom(setup) || !!setup.customLook;
    const custom = hasCustom && lookChip("Custom", isCustom(setup), (now) => (isCustom(now) ? now : now.customLook!));
    showChildren(byId("looks"), ...builtIn, custom);
    byId<HTMLButtonElement>("reset-all").disabled = isSame(
      choicesOf(setup),
      choicesOf(this.studio.exhibit!.firstSetup),
    );
  }

  private showFeatures(cards: Card[], shown?: Card): void {
    const { studio } = this;
    const open = (feature: Feature | undefined, isAdding = false) => {
      [this.opened, this.isAdding] = [feature, isAdding];
      this.show();
    };
    const add = (feature: Feature) => {
      const { part } = this;
      this.change((setup) => addFeature(setup, studio.exhibit!.parts, part, feature, starterOf(feature, part)));
      byId("add").focus();
      open(feature);
    };
    const offered = offeredFeatures(studio.exhibit!, studio.setup, this.part);
    showChildren(
      byId("plugins"),
      ...cards.map(({ feature }) => chip(titleOf(feature), feature === shown?.feature, () => open(feature))),
      offered.length > 0 &&
        button("+ Add", () => open(this.opened, !this.isAdding), { id: "add", ariaExpanded: String(this.isAdding) }),
    );
    byId("offers").hidden = !this.isAdding;
    showChildren(
      byId("offers"),
      ...offered.map((feature) =>
        button(titleOf(feature), () => add(feature), { ariaLabel: `Add ${titleOf(feature)}` }),
      ),
    );
  }

  private showCard(card: Card): void {
    const { studio, part } = this;
    const { feature } = card;
    const exhibit = studio.exhibit!;
    const { setup, images } = studio.work;
    const change = (name: string, value: unknown, image?: Dropped) => {
      const changes = changesOf(exhibit, part, card, name, value);
      const control = JSON.stringify([part, feature.key, name]);
      this.change((now) => setOptions(now, part, feature, changes), { control, images: image && [image] });
    };
    const key = JSON.stringify([part, feature.key, card.isOwn]);
    const section = this.section?.key === key ? this.section : (this.section = { key, ...this.buildSection(card) });
    const values = valuesOf(exhibit, part, card);
    section.enabled.checked = values.isEnabled !== false;
    section.enabled.onchange = () => change("isEnabled", section.enabled.checked);
    section.rows.show({
      tableName: `${feature.key}Parameters`,
      table: fitTable(feature.key, feature.parameters, values, measuresOf(exhibit, part)),
      values,
      images,
      isEdited: (name) => isEdited(exhibit, setup, part, feature, name),
      change,
      obstacleTo: (name, value) => obstacleTo(exhibit, part, card, name, value),
    });
  }

  private buildSection({ feature, isOwn }: Card): { rows: Rows; enabled: HTMLInputElement } {
    const { part, studio } = this;
    const title = titleOf(feature);
    const [rows, enabled] = [new Rows(), toggle(`Enable ${title}`, true, () => {})];
    const remove = () => {
      byId("plugins").querySelector("button")!.focus();
      this.change((setup) => removeFeature(setup, studio.exhibit!.parts, part, feature));
    };
    const header = element(
      "header",
      {},
      element("h3", {}, title, isOwn && element("small", {}, "came with the model")),
      !isGeometry(feature) && enabled,
      !isOwn && button("Remove", remove, { ariaLabel: `Remove ${title}` }),
    );
    const section = element("section", { ariaLabel: title }, header, rows.element);
    keepingFocus(byId("card"), () => byId("card").replaceChildren(section));
    return { rows, enabled };
  }
}

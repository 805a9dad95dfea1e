import { Looks } from "../../plugins/index.js";
import type { LookOptions } from "../../plugins/looks/look.js";
import type { Exhibit } from "../exhibit.js";
import { features, fitTable, type Feature } from "../features.js";
import { lightingParameters } from "../lightingParameters.js";
import type { Card, Part } from "../shading.js";
import type { Studio } from "../studio.js";
import { createRows, toggle } from "./controls.js";
import { button, byId, chip, element, toLabel } from "./dom.js";
import { attempt } from "./notices.js";

/** The panel of looks, parts, plugins and lighting. */
export class Inspector {
  private part: Part = null;
  private exhibit?: Exhibit;
  private shown: unknown[] = [];
  /** The feature whose controls are shown. */
  private opened?: Feature;

  constructor(private readonly studio: Studio) {
    studio.onChanged.add(() => this.follow());
    for (const tab of byId("tabs").children) tab.addEventListener("click", () => this.showTab(tab.id));
  }

  select(part: Part): void {
    this.part = part;
    this.showTab("shading-tab");
    this.buildShading();
  }

  buildLighting(): void {
    const exhibit = this.exhibit!;
    const change = (options: LookOptions) => this.act(() => exhibit.light(options));
    byId("lighting").replaceChildren(
      ...createRows("lightingParameters", lightingParameters, exhibit.setup.lighting, 1, change),
    );
  }

  private showTab(id: string): void {
    for (const tab of byId("tabs").children) {
      tab.ariaSelected = String(tab.id === id);
      byId(tab.getAttribute("aria-controls")!).hidden = tab.id !== id;
    }
  }

  private act(action: () => void): boolean {
    this.studio.invalidate();
    return attempt(action);
  }

  /** What the panel depends on, besides its own changes. */
  private get state(): unknown[] {
    const { setup, shading } = this.exhibit!;
    const keys = shading!.cardsOf(this.part).map(({ feature }) => feature.key);
    return [this.exhibit, setup.preset, setup.look, keys.join()];
  }

  private follow(): void {
    const { exhibit } = this.studio;
    if (!exhibit) return;
    if (exhibit !== this.exhibit) {
      const shading = exhibit.shading!;
      const isSameModel = exhibit.setup.model === this.exhibit?.setup.model;
      // Start where there is something to edit.
      if (!isSameModel || !shading.cardsOf(this.part).length)
        this.part = [null, ...shading.parts].find((part) => shading.cardsOf(part).length) ?? null;
      this.exhibit = exhibit;
      this.buildLighting();
    }
    if (this.state.some((value, index) => value !== this.shown[index])) this.buildShading();
  }

  private buildShading(): void {
    const { studio, part } = this;
    const { setup, shading } = this.exhibit!;
    const cards = shading!.cardsOf(part);
    const isBare = !setup.preset && !Object.keys(setup.look).length;
    byId("looks").replaceChildren(
      chip("None", isBare, () => attempt(() => studio.wear(null, {}))),
      ...Object.keys(Looks).map((name) =>
        chip(toLabel(name), name === setup.preset, () => attempt(() => studio.wear(name, {}))),
      ),
    );
    byId("parts").replaceChildren(
      ...[null, ...shading!.parts].map((name) => chip(name ?? "Whole model", name === part, () => this.select(name))),
    );
    const card = cards.find(({ feature }) => feature === this.opened) ?? cards.at(0);
    const open = (feature: Feature) => {
      this.opened = feature;
      this.buildShading();
    };
    const absent = features.filter(
      (each) => (each.isInLooks || each.create) && !cards.some(({ feature }) => feature === each),
    );
    const titles = ["+ Add", ...absent.map(({ title }) => title)];
    const adder = element(
      "select",
      { ariaLabel: "Add a plugin" },
      ...titles.map((title) => element("option", {}, title)),
    );
    adder.onchange = () => {
      const feature = absent[adder.selectedIndex - 1];
      this.act(() => shading!.add(part, feature));
      open(feature);
    };
    const chips = cards.map(({ feature }) => chip(feature.title, feature === card?.feature, () => open(feature)));
    byId("plugins").replaceChildren(...chips, adder);
    byId("card").replaceChildren(
      card ? this.buildCard(card) : "No plugins here yet. Pick a look or a part, or add one.",
    );
    this.shown = this.state;
  }

  private buildCard({ feature, options }: Card): HTMLElement {
    const { part } = this;
    const { shading, stage } = this.exhibit!;
    const { key, title, table } = feature;
    const change = (changes: LookOptions) =>
      this.act(() => {
        shading!.change(part, feature, changes);
        this.shown = this.state;
      });
    const remove = () => {
      this.act(() => shading!.remove(part, feature));
      this.buildShading();
    };
    const header = element(
      "header",
      {},
      element("h3", {}, title),
      "isEnabled" in table &&
        toggle(`Enable ${title}`, options.isEnabled !== false, (isEnabled) => change({ isEnabled })),
      !feature.isGeometry && button("Remove", remove, { ariaLabel: `Remove ${title}` }),
    );
    return element(
      "section",
      { ariaLabel: title },
      header,
      ...createRows(`${key}Parameters`, fitTable(feature, stage.size), options, stage.size, change),
    );
  }
}

import { Looks } from "../../plugins/index.js";
import type { LookOptions } from "../../plugins/looks/look.js";
import type { Exhibit } from "../exhibit.js";
import { features } from "../features.js";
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
  /** The feature whose controls are unfolded. */
  private opened?: string;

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
    byId("lighting").replaceChildren(...createRows("lighting", lightingParameters, exhibit.setup.lighting, 1, change));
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
    if (this.opened !== "" && !cards.some(({ feature }) => feature.key === this.opened))
      this.opened = cards[0]?.feature.key;
    byId("cards").replaceChildren(...cards.map((card) => this.buildCard(card)));
    const absent = features.filter(
      (each) => (each.isInLooks || each.create) && !cards.some(({ feature }) => feature === each),
    );
    byId("additions").replaceChildren(
      ...absent.map((feature) => {
        const add = () => {
          this.act(() => shading!.add(part, feature));
          this.opened = feature.key;
          this.buildShading();
        };
        return button(`+ ${feature.title}`, add, { ariaLabel: `Add ${feature.title}` });
      }),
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
    const fold = () => {
      this.opened = isOpen ? "" : key;
      this.buildShading();
    };
    const isOpen = key === this.opened;
    const header = element(
      "header",
      {},
      button(title, fold, { className: "fold", ariaExpanded: String(isOpen) }),
      "isEnabled" in table &&
        toggle(`Enable ${title}`, options.isEnabled !== false, (isEnabled) => change({ isEnabled })),
      button("×", remove, { ariaLabel: `Remove ${title}`, className: "quiet" }),
    );
    const rows = isOpen ? createRows(key, table, options, stage.size, change) : [];
    return element("section", { className: "card", ariaLabel: title }, header, ...rows);
  }
}

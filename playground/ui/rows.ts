// A row for each parameter of a table, kept in line with the work.
import help from "../../plugins/index.ts?help";
import type { Parameter, ParameterTable } from "../../src/parameters/parameter.js";
import { isSame, type Options } from "../document/setup.js";
import { findImage } from "../document/work.js";
import type { Dropped } from "../files/dropped.js";
import { toJson } from "../optionValues.js";
import { makers, toggle } from "./controls.js";
import { button, element, keepingFocus, toLabel } from "./dom.js";

export interface RowsState {
  /** The name of the table's constant, for the tooltips. */
  readonly tableName: string;
  readonly table: ParameterTable;
  /** Where a parameter is not at its default. */
  readonly values: Options;
  /** Whether there is something to reset. */
  readonly isEdited: (name: string) => boolean;
  /** Why a choice or a switch would be refused. */
  readonly obstacleTo?: (name: string, value: unknown) => string | undefined;
  readonly images?: readonly Dropped[];
  /** An undefined value resets the parameter. @param image the file that the value names */
  readonly change: (name: string, value: unknown, image?: Dropped) => void;
}

class Row {
  readonly element = element("div", { className: "row" });
  private state!: RowsState;
  /** What the inputs show. A drag changes it before the work does, so the answer rebuilds nothing. */
  private shown?: { value: unknown; range: unknown; image: unknown };

  constructor(private readonly name: string) {}

  show(state: RowsState): void {
    const { name } = this;
    const parameter = state.table[name];
    const value = Object.hasOwn(state.values, name) ? state.values[name] : toJson(parameter.create());
    const image =
      typeof value === "string" && parameter.texture ? findImage(value, state.images ?? [])?.file : undefined;
    const { shown } = this;
    this.state = state;
    this.element.classList.toggle("changed", state.isEdited(name));
    const isCurrent = shown && isSame([shown.value, shown.range], [value, parameter.range]) && image === shown.image;
    if (!isCurrent) {
      this.shown = { value, range: parameter.range, image };
      keepingFocus(this.element, () => this.build(parameter, value));
    }
    if (parameter.kind === "choice" || parameter.kind === "flag") this.disableRefused(value);
  }

  private disableRefused(present: unknown): void {
    for (const each of this.element.querySelectorAll<HTMLOptionElement | HTMLInputElement>("option, input")) {
      const value = each instanceof HTMLOptionElement ? each.value : !present;
      const obstacle = value === present ? undefined : this.state.obstacleTo?.(this.name, value);
      each.disabled = !!obstacle;
      each.title = obstacle ?? "";
    }
  }

  private build(parameter: Parameter & { suggest?(): unknown }, value: unknown): void {
    const { name } = this;
    const label = toLabel(name);
    const description = help[this.state.tableName]?.[name];
    const replace = (next: unknown, image?: Dropped) => this.state.change(name, next, image);
    const set = (next: unknown) => replace((this.shown!.value = next));
    const reset = () => replace(undefined);
    const isOff = value === null && !parameter.texture;
    const onOff =
      parameter.suggest &&
      toggle(`Use ${label.toLowerCase()}`, !isOff, (isOn) => {
        // The switch has moved, whatever comes of the change.
        this.shown = undefined;
        replace(isOn ? toJson(parameter.suggest!()) : null);
      });
    const inputs = isOff
      ? [element("small", {}, /when null/i.test(description ?? "") ? "automatic" : "off")]
      : makers[parameter.kind]({
          parameter,
          label,
          value: value as never,
          getImages: () => this.state.images ?? [],
          set,
          replace,
        });
    this.element.title = description ? `${name}: ${description}` : name;
    this.element.replaceChildren(
      element(
        "div",
        { className: "name", ondblclick: reset },
        element("span", {}, label),
        button("↺", reset, { className: "quiet reset", ariaLabel: `Reset ${label.toLowerCase()}`, title: "Reset" }),
      ),
      element("div", { className: "inputs" }, onOff, ...inputs),
    );
  }
}

export class Rows {
  readonly element = element("div");
  private rows = new Map<string, Row>();

  /** Rebuilds only the rows whose values differ from what they show, since that would end a drag. */
  show(state: RowsState): void {
    const names = Object.keys(state.table).filter((name) => name !== "isEnabled");
    if (!isSame(names, [...this.rows.keys()])) {
      this.rows = new Map(names.map((name) => [name, this.rows.get(name) ?? new Row(name)]));
      this.element.replaceChildren(...[...this.rows.values()].map((row) => row.element));
    }
    for (const row of this.rows.values()) row.show(state);
  }
}

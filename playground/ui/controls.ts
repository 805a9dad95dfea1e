// A control for each kind of parameter, made from its declaration alone.
import help from "../../plugins/index.ts?help";
import type { LookOptions } from "../../plugins/looks/look.js";
import type { Parameter, ParameterTable } from "../../src/parameters/parameter.js";
import { round, toJson } from "../optionValues.js";
import { colorInput } from "./colors.js";
import { element, toLabel } from "./dom.js";
import { textureSlot } from "./textureSlot.js";

export interface Control<Value> {
  readonly parameter: Parameter;
  readonly label: string;
  readonly value: Value;
  /** For a drag, which rebuilding the control would end. */
  readonly set: (value: unknown) => void;
  /** Also rebuilds the control. */
  readonly replace: (value: unknown) => void;
}

function numberInput(label: string, value: number, onChange: (value: number) => void): HTMLInputElement {
  const input = element("input", {
    type: "number",
    step: "any",
    ariaLabel: label,
    value: String(+value.toPrecision(4)),
  });
  input.onchange = () => onChange(input.valueAsNumber);
  return input;
}

function slider({ parameter, label, value, set }: Control<number>): HTMLElement[] {
  // A line's width in viewports is a thousandth of one in pixels, so a range far too wide for its value is narrowed.
  const [min, wide] = parameter.range!;
  const max = Math.max(min >= 0 && value > 0 && value < wide / 100 ? 4 * value : wide, value);
  const step = parameter.kind === "integer" ? "1" : "any";
  const range = element("input", {
    type: "range",
    ariaLabel: `${label} slider`,
    min: String(Math.min(min, value)),
    max: String(max),
    step,
  });
  const fill = () =>
    range.style.setProperty("--fill", `${(100 * (range.valueAsNumber - +range.min)) / (max - +range.min)}%`);
  const number = numberInput(label, value, (typed) => {
    range.valueAsNumber = typed || 0;
    fill();
    set(typed);
  });
  range.valueAsNumber = value;
  fill();
  range.oninput = () => {
    const rounded = +range.valueAsNumber.toPrecision(3);
    number.valueAsNumber = Math.min(Math.max(rounded, +range.min), max);
    fill();
    set(number.valueAsNumber);
  };
  return [range, number];
}

/** A picker stops at white, so brighter colours have a factor beside it. */
function colorPicker({ label, value, set }: Control<number[]>): HTMLElement[] {
  let factor = Math.max(1, ...value);
  let rgb = value.map((channel) => channel / factor);
  const send = () => set(rgb.map((channel) => round(channel * factor)));
  return [
    colorInput(label, rgb, (picked) => ((rgb = picked), send())),
    numberInput(`${label} factor`, factor, (typed) => ((factor = typed), send())),
  ];
}

function vectorInputs({ label, value, set }: Control<number[]>): HTMLElement[] {
  const numbers = [...value];
  return numbers.map((number, axis) =>
    numberInput(`${label} ${"xyzw"[axis] ?? axis}`, number, (typed) => ((numbers[axis] = typed), set([...numbers]))),
  );
}

export function toggle(label: string, checked: boolean, onChange: (isOn: boolean) => void): HTMLInputElement {
  const input = element("input", { type: "checkbox", role: "switch", ariaLabel: label, checked });
  input.onchange = () => onChange(input.checked);
  return input;
}

function menu({ parameter, label, value, set }: Control<string>): HTMLElement[] {
  const options = parameter.choices!.map((word) => element("option", { value: word, selected: word === value }, word));
  const select = element("select", { ariaLabel: label }, ...options);
  select.onchange = () => set(select.value);
  return [select];
}

const makers: Record<Parameter["kind"], (control: Control<never>) => HTMLElement[]> = {
  float: slider,
  integer: slider,
  flag: ({ label, value, set }) => [toggle(label, value, set)],
  choice: menu,
  color: colorPicker,
  vector: vectorInputs,
  matrix: vectorInputs,
  texture: textureSlot,
};

/**
 * A row for each parameter of a table.
 * @param tableName the name of the table's constant, for the tooltips
 * @param size the model's, for lengths that a look gives as multiples of it
 * @param change says whether the value was accepted
 */
export function createRows(
  tableName: string,
  table: ParameterTable,
  options: LookOptions,
  size: number,
  change: (options: LookOptions) => boolean,
): HTMLElement[] {
  const names = Object.keys(table).filter((name) => name !== "isEnabled");
  return names.map((name) => {
    const parameter = table[name] as Parameter & { suggest?(): unknown };
    const label = toLabel(name);
    const initial = toJson(parameter.create());
    const given = options[name] as { timesModelSize?: number } | null | undefined;
    let value: unknown = given === undefined ? initial : given?.timesModelSize ? given.timesModelSize * size : given;

    const description = help[tableName]?.[name] ?? "";
    const row = element("div", {
      className: "row",
      title: `${name}: ${description}\nDouble-click the name to reset it.`,
    });
    const mark = () => row.classList.toggle("changed", JSON.stringify(value) !== JSON.stringify(initial));
    const set = (next: unknown) => {
      if (change({ [name]: next })) value = next;
      else build();
      mark();
    };
    const replace = (next: unknown) => (set(next), build());
    const build = () => {
      const isOff = value === null && !parameter.texture;
      const onOff =
        parameter.suggest &&
        toggle(`Use ${label.toLowerCase()}`, !isOff, (isOn) => replace(isOn ? toJson(parameter.suggest!()) : null));
      const unset = element("small", {}, /when null/i.test(description) ? "automatic" : "off");
      const inputs = isOff
        ? [unset]
        : makers[parameter.kind]({ parameter, label, value: value as never, set, replace });
      const title = element("span", { className: "name", ondblclick: () => replace(initial) }, label);
      row.replaceChildren(title, element("div", { className: "inputs" }, onOff, ...inputs));
    };
    build();
    mark();
    return row;
  });
}

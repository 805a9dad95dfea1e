// A control for each kind of parameter, made from its declaration alone.
import { float, type Parameter } from "../../src/parameters/parameter.js";
import type { Dropped } from "../files/dropped.js";
import { round } from "../optionValues.js";
import { colorInput } from "./colors.js";
import { element } from "./dom.js";
import { attempt } from "./notices.js";
import { textureSlot } from "./textureSlot.js";

export interface Control<Value> {
  readonly parameter: Parameter;
  readonly label: string;
  readonly value: Value;
  readonly getImages: () => readonly Dropped[];
  /** For a value that the control already shows, as in a drag. */
  readonly set: (value: unknown) => void;
  /** Has the control rebuilt. @param image the file that the value names */
  readonly replace: (value: unknown, image?: Dropped) => void;
}

const brightness = float(1, [0, 1e4]);
const anyNumber = { accepts: Number.isFinite, expects: "a number" };

/** The box grows with its text. Whole numbers keep every digit. */
function showNumber(input: HTMLInputElement, value: number): void {
  input.value = input.defaultValue = String(Number.isInteger(value) ? value : +value.toPrecision(4));
  input.style.setProperty("--digits", String(input.value.length));
}

function numberInput(
  label: string,
  value: number,
  { accepts, expects }: Pick<Parameter, "accepts" | "expects">,
  onChange: (value: number) => void,
): HTMLInputElement {
  const input = element("input", { type: "number", step: "any", ariaLabel: label });
  showNumber(input, value);
  input.oninput = () => {
    input.dataset.typing = "true";
    input.style.setProperty("--digits", String(input.value.length));
  };
  input.onchange = () => {
    const typed = input.valueAsNumber;
    input.dataset.typing = "false";
    showNumber(input, accepts(typed) ? typed : +input.defaultValue);
    if (accepts(typed)) return onChange(typed);
    attempt(() => Promise.reject(new Error(`${label} must be ${expects.replace(", or null", "")}.`)));
  };
  return input;
}

/** Maps a range to a slider's travel from 0 to 1. One that spans over three powers of ten is logarithmic. */
function scaleOf([min, max]: readonly [number, number]) {
  const isLog = min > 0 && max / min > 1000;
  return {
    toValue: (place: number) => (isLog ? min * (max / min) ** place : min + place * (max - min)),
    toPlace: (value: number) => (isLog ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min)),
  };
}

function slider({ parameter, label, value, set }: Control<number>): HTMLElement[] {
  const [min, max] = parameter.range!;
  const { toValue, toPlace } = scaleOf([min, max]);
  const isWhole = parameter.kind === "integer";
  const step = isWhole && max - min <= 1000 ? String(1 / (max - min)) : "any";
  const range = element("input", { type: "range", ariaLabel: `${label} slider`, min: "0", max: "1", step });
  const place = (number: number) => {
    // A typed number may lie beyond the slider, which then rests at its end.
    range.valueAsNumber = Number.isFinite(toPlace(number)) ? toPlace(number) : 0;
    range.ariaValueText = String(number);
    range.style.setProperty("--fill", `${100 * range.valueAsNumber}%`);
  };
  const number = numberInput(label, value, parameter, (typed) => (place(typed), set(typed)));
  place(value);
  range.oninput = () => {
    const near = +toValue(range.valueAsNumber).toPrecision(3);
    const chosen = Math.min(Math.max(isWhole ? Math.round(near) : near, min), max);
    showNumber(number, chosen);
    range.ariaValueText = String(chosen);
    range.style.setProperty("--fill", `${100 * range.valueAsNumber}%`);
    set(chosen);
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
    numberInput(`${label} factor`, factor, brightness, (typed) => ((factor = typed), send())),
  ];
}

function vectorInputs({ label, value, set }: Control<number[]>): HTMLElement[] {
  const numbers = [...value];
  return numbers.map((number, axis) =>
    numberInput(
      `${label} ${"xyzw"[axis] ?? axis}`,
      number,
      anyNumber,
      (typed) => ((numbers[axis] = typed), set([...numbers])),
    ),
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

export const makers: Record<Parameter["kind"], (control: Control<never>) => HTMLElement[]> = {
  float: slider,
  integer: slider,
  flag: ({ label, value, set }) => [toggle(label, value, set)],
  choice: menu,
  color: colorPicker,
  vector: vectorInputs,
  matrix: vectorInputs,
  texture: textureSlot,
};

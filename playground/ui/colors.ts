import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { element } from "./dom.js";

/** Parameters are linear, and CSS is sRGB. */
export const toHex = (rgb: number[]): string =>
  Color3.FromArray(rgb).clampToRef(0, 1, new Color3()).toGammaSpace().toHexString();

export function colorInput(label: string, rgb: number[], onChange: (rgb: number[]) => void): HTMLInputElement {
  const input = element("input", { type: "color", ariaLabel: label, value: toHex(rgb) });
  input.oninput = () =>
    onChange(
      Color3.FromHexString(input.value)
        .toLinearSpace()
        .asArray()
        .map((value) => +value.toFixed(4)),
    );
  return input;
}

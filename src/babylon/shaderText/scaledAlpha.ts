// The text behind src/shading/scaledAlpha.ts.
import { defined, inFragment, when, type InputText } from "./insertion.js";

export const scaledAlpha =
  (factor: string): InputText =>
  (condition) => {
    const plain = `finalColor=vec4(finalColor.rgb,finalColor.a*${factor});`;
    return [
      inFragment("BEFORE_FRAGCOLOR", when(condition, defined("PREMULTIPLYALPHA", `finalColor*=${factor};`, plain))),
    ];
  };

import { previousShift as text } from "../babylon/shaderText/previousShift.js";
import type { ShaderInput } from "./inputs.js";

export { writesMotionVectors } from "../babylon/shaderText/previousShift.js";

/** `cmPreviousShift`, which gives motion vectors to what a `deform` hook moves. */
export const previousShift: ShaderInput = { name: "previousShift", text };

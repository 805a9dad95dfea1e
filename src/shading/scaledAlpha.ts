import { scaledAlpha as text } from "../babylon/shaderText/scaledAlpha.js";
import type { ShaderInput } from "./inputs.js";

/**
 * Multiplies the alpha that is written, with all that reflections have added to it.
 * @param factor the name of a `float` that the feature's fragment code declares and sets
 */
export const scaledAlpha = (factor: string): ShaderInput => ({ name: `scaledAlpha ${factor}`, text: text(factor) });

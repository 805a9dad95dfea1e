// Inputs by which a plugin steers PBR's own specular and shadows. Each calls functions that the plugin must define, so
// only one plugin of a material, its lighting model, can ask for them.
import * as text from "../babylon/shaderText/skinInputs.js";
import type { ShaderInput } from "./inputs.js";

/**
 * Gives PBR's highlights two GGX lobes. After `surface`, `float cmLobeRoughness(float own)` replaces the material's
 * roughness, and `vec3 cmLobeSlopes()` gives each lobe's factor on the square of that, and the second lobe's share.
 */
export const specularLobes: ShaderInput = { name: "specularLobes", text: text.specularLobes };

/** Looks each light's shadow up `vec3 cmShadowLead(vec3 toLight)` away from the pixel, in world space. */
export const shadowLead: ShaderInput = { name: "shadowLead", text: text.shadowLead };

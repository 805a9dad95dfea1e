import { ToonOutlineRenderer } from "./outline/index.js";
import { RimPlugin } from "./rim/index.js";
import { ToonPlugin } from "./toon/index.js";

/**
 * Call this before loading a saved scene. Each feature registers itself with Babylon's parser when its module runs,
 * and naming them all here keeps a bundler from dropping those modules.
 * @returns the registered classes
 */
export function RegisterCharacterMaterials(): object[] {
  return [RimPlugin, ToonOutlineRenderer, ToonPlugin];
}

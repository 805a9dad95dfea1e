import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import { HairCardsPlugin, HairStrandsPlugin } from "./groom/index.js";
import { HairMotion } from "./hairMotion/index.js";
import { lookFeatures } from "./looks/index.js";
import { SpringBones } from "./motion/index.js";

/**
 * Call this before loading a saved scene. Each feature registers itself with Babylon's parser when its module runs,
 * and naming them all here keeps a bundler from dropping those modules.
 */
export function RegisterCharacterMaterials(): void {
  // A minifier would remove a call that has no effect, and the features with it.
  RegisterClass("CharacterMaterials", [lookFeatures, HairCardsPlugin, HairStrandsPlugin, HairMotion, SpringBones]);
}

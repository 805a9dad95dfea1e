import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import { Dota2Plugin } from "./dota2/index.js";
import { EyePlugin } from "./eye/index.js";
import { FacePlugin } from "./face/index.js";
import { Fur } from "./fur/index.js";
import { HairCardsPlugin, HairStrandsPlugin } from "./groom/index.js";
import { HairPlugin } from "./hair/index.js";
import { StrokesPlugin } from "./looks/index.js";
import { MatcapPlugin } from "./matcap/index.js";
import { MToonPlugin } from "./mtoon/index.js";
import { ToonOutlineRenderer } from "./outline/index.js";
import { RimPlugin } from "./rim/index.js";
import { ToonPlugin } from "./toon/index.js";

const features = [
  Dota2Plugin,
  EyePlugin,
  FacePlugin,
  Fur,
  HairCardsPlugin,
  HairPlugin,
  HairStrandsPlugin,
  MatcapPlugin,
  MToonPlugin,
  RimPlugin,
  StrokesPlugin,
  ToonOutlineRenderer,
  ToonPlugin,
];

/**
 * Call this before loading a saved scene. Each feature registers itself with Babylon's parser when its module runs,
 * and naming them all here keeps a bundler from dropping those modules.
 */
export function RegisterCharacterMaterials(): void {
  // A minifier would remove a call that has no effect, and the features with it.
  RegisterClass("CharacterMaterials", features);
}

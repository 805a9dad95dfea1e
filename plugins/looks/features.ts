// The features that a look can hold.
import { isLightingModel, type Feature } from "../../src/features/feature.js";
import { listFeatures } from "../../src/features/registry.js";
import { Dota2Plugin } from "../dota2/index.js";
import { EyePlugin } from "../eye/index.js";
import { FacePlugin } from "../face/index.js";
import { furFeature } from "../fur/index.js";
import { HairPlugin } from "../hair/index.js";
import { MatcapPlugin } from "../matcap/index.js";
import { MToonPlugin } from "../mtoon/index.js";
import { outlineFeature } from "../outline/index.js";
import { RimPlugin } from "../rim/index.js";
import { SkinPlugin } from "../skin/index.js";
import { ToonPlugin } from "../toon/index.js";
import { StrokesPlugin } from "./strokes/strokesPlugin.js";

/** A look is data, so a bundler cannot tell which features it needs. Naming them here keeps them, and types their options. */
export const lookFeatures = {
  toon: ToonPlugin,
  mtoon: MToonPlugin,
  dota2: Dota2Plugin,
  hair: HairPlugin,
  skin: SkinPlugin,
  rim: RimPlugin,
  matcap: MatcapPlugin,
  face: FacePlugin,
  eye: EyePlugin,
  strokes: StrokesPlugin,
  fur: furFeature,
  outline: outlineFeature,
};

/** The others, such as strands, work only on geometry that their own builder has made. */
export const isInLooks = ({ key, type }: Feature): boolean => Object.hasOwn(lookFeatures, key) || !!type?.isUserDefined;

/** Lighting models first, then the other plugins, then what is drawn for meshes. */
export function listLookFeatures(): Feature[] {
  const rank = (feature: Feature) => (isLightingModel(feature) ? 0 : feature.type ? 1 : 2);
  return listFeatures()
    .filter(isInLooks)
    .sort((a, b) => rank(a) - rank(b));
}

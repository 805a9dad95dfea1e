// The features of the running program. Each enters itself when its module runs, so a bundle holds only those it uses.
import type { Feature } from "./feature.js";
import { reportMissingFeatures } from "./missingFeatures.js";

const features = /* @__PURE__ */ new Map<string, Feature>();

/** A later feature takes the place of one with its key or its name, as when a user's script is run again. */
export function registerFeature<Kind extends Feature>(feature: Kind): Kind {
  for (const { key, name } of features.values()) if (name === feature.name) features.delete(key);
  features.set(feature.key, feature);
  reportMissingFeatures();
  return feature;
}

export const findFeature = (key: string): Feature | undefined => features.get(key);

export const listFeatures = (): Feature[] => [...features.values()];

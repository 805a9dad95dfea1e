// The features of the running program. Each enters itself when its module runs, so a bundle holds only those it uses.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { skipMissingPlugins } from "../babylon/savedPlugins.js";
import { reportError } from "../errors.js";
import type { Feature } from "./feature.js";

const features = /* @__PURE__ */ new Map<string, Feature>();

function reportMissing(name: string, material: Material): void {
  const remedy = "Call RegisterCharacterMaterials(), or DefinePlugin for a plugin of your own, before loading it.";
  reportError(material.getScene(), name, `a saved scene uses this plugin, and is loaded without it. ${remedy}`);
}

/** A later feature takes the place of one with its key or its name, as when a user's script is run again. */
export function registerFeature<Kind extends Feature>(feature: Kind): Kind {
  for (const { key, name } of features.values()) if (name === feature.name) features.delete(key);
  features.set(feature.key, feature);
  skipMissingPlugins(reportMissing);
  return feature;
}

export const findFeature = (key: string): Feature | undefined => features.get(key);

export const listFeatures = (): Feature[] => [...features.values()];

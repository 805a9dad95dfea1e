import { Material } from "@babylonjs/core/Materials/material.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";

type SavedPlugins = Record<string, { format?: unknown; parameters?: unknown } | undefined>;

let isWatching = false;

/**
 * Has a saved material load without those of this package's plugins whose class is absent. Babylon would look for the
 * class in a global that a bundle lacks, and drop the whole scene.
 */
export function skipMissingPlugins(onMissing: (name: string, material: Material) => void): void {
  if (isWatching) return;
  isWatching = true;
  const parse = Material["_ParsePlugins"].bind(Material);
  Material["_ParsePlugins"] = (saved: { plugins?: SavedPlugins }, material, scene, rootUrl) => {
    const present = Object.entries(saved.plugins ?? {}).filter(([name, record]) => {
      const isMissing = record?.format !== undefined && !!record.parameters && !GetClass(`BABYLON.${name}`);
      if (isMissing) onMissing(name, material);
      return !isMissing;
    });
    parse({ plugins: Object.fromEntries(present) }, material, scene, rootUrl);
  };
}

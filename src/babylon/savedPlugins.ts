import { Material } from "@babylonjs/core/Materials/material.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";

/**
 * Has saved materials load without those plugins whose class is absent. Babylon would look for the class in a global
 * that a bundle lacks, and drop the whole scene.
 * @param isOurs whether to do so for a plugin's saved record
 */
export function skipMissingPlugins(
  isOurs: (record: unknown) => boolean,
  onMissing: (name: string, scene: Scene) => void,
): void {
  const parse = Material["_ParsePlugins"].bind(Material);
  Material["_ParsePlugins"] = (saved: { plugins?: object }, material, scene, rootUrl) => {
    const present = Object.entries(saved.plugins ?? {}).filter(([name, record]) => {
      const isMissing = isOurs(record) && !GetClass(`BABYLON.${name}`);
      if (isMissing) onMissing(name, scene);
      return !isMissing;
    });
    parse({ plugins: Object.fromEntries(present) }, material, scene, rootUrl);
  };
}

// A bundle holds only the features that its program names, and a saved scene may use others.
import { AddParser, GetParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { skipMissingPlugins } from "../babylon/savedPlugins.js";
import { reportError } from "../errors.js";

const parserName = "MissingCharacterFeatures";

/** Whether this package wrote a record of a saved scene. */
function isOurs(record: unknown): boolean {
  const { format, parameters } = (record ?? {}) as { format?: unknown; parameters?: unknown };
  return format !== undefined && !!parameters;
}

function report(name: string, scene: Scene): void {
  const remedy = "Call RegisterCharacterMaterials(), or DefinePlugin for a plugin of your own, before loading it.";
  reportError(scene, name, `a saved scene uses this, and is loaded without it. ${remedy}`);
}

/** Has a saved scene load without the features that are absent, and name each. Calling it again does nothing. */
export function reportMissingFeatures(): void {
  if (GetParser(parserName)) return;
  skipMissingPlugins(isOurs, report);
  AddParser(parserName, (saved: object, scene) => {
    for (const [key, records] of Object.entries(saved)) {
      if (!Array.isArray(records) || !isOurs(records[0])) continue;
      // A parser has the name of its list, or of the class that the list holds.
      const className = key[0].toUpperCase() + key.slice(1);
      if (![key, className, className.slice(0, -1)].some((name) => GetParser(name))) report(key, scene);
    }
  });
}

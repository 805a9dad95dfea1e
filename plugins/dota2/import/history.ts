// What an import leaves behind for the next one on the same model.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Dota2Options, Dota2Plugin } from "../dota2Plugin.js";

export interface History {
  /** What the colour map that the material came with was known by. */
  colorNames: string[];
  set: string;
  /** The parameters as the import gave them, before any edit. */
  options: Dota2Options;
}

export const histories = /* @__PURE__ */ new WeakMap<Material, History>();

/** Textures made by imports, which a later one may replace and dispose. */
export const imported = /* @__PURE__ */ new WeakSet<BaseTexture>();

/** The parameters that were changed since the last import. */
export function editsOf(plugin: Dota2Plugin): Dota2Options {
  const given: Record<string, unknown> | undefined = histories.get(plugin.material)?.options;
  const edits = Object.entries(plugin.parameters.values).filter(([name, value]) => {
    const before = given ? given[name] : plugin.parameters.table[name as keyof typeof plugin.parameters.table].create();
    const tuple = value as { equals?(other: unknown): boolean } | null;
    return value !== before && !tuple?.equals?.(before);
  });
  return Object.fromEntries(edits);
}

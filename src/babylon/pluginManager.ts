// Babylon expects a material's plugins to be there from the start. A later one makes it drop the material's shaders,
// and the mesh then vanishes for as long as the new ones compile. These functions change plugins without that.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";

/** Lists a plugin only so that it is found, cloned, saved and disposed with its material. */
export function listPlugin(material: Material, plugin: MaterialPluginBase): void {
  material.pluginManager!._plugins.push(plugin);
}

export function unlistPlugin({ pluginManager }: Material, plugin: MaterialPluginBase): void {
  if (pluginManager) pluginManager._plugins = pluginManager._plugins.filter((other) => other !== plugin);
}

/** Whether Babylon has begun to choose a shader for the material. */
export const hasChosenShaders = (material: Material): boolean => material["_uniformBufferLayoutBuilt"];

/**
 * Has Babylon ask a plugin for the places of its code again. The plugin must keep its uniforms out of the material's
 * buffer, and its defines out of the manager's: see `declareUniforms` and `declareDefines`.
 */
export function renewPluginCode(material: Material, plugin: MaterialPluginBase): void {
  const manager = material.pluginManager!;
  const hadLayout = hasChosenShaders(material);
  const defines = manager["_defineNamesFromPlugins"];
  unlistPlugin(material, plugin);
  material["_uniformBufferLayoutBuilt"] = false;
  manager._addPlugin(plugin);
  material["_uniformBufferLayoutBuilt"] = hadLayout;
  // Without a define for the plugin itself, a shader that none of its code is part of stays the one that PBR has.
  manager["_defineNamesFromPlugins"] = defines;
}

/** Adds uniforms and samplers to the shader being made. Call it from a plugin's `getAttributes`. */
export function declareUniforms(material: Material, uniforms: readonly string[], samplers: readonly string[]): void {
  const request = material["_eventInfo"];
  request.uniforms.push(...uniforms);
  request.samplers.push(...samplers);
}

/** Has these defines, in this order, close the text by which Babylon tells shaders apart. */
export function declareDefines(defines: MaterialDefines, names: readonly string[]): void {
  const own = new Set(names);
  defines["_keys"] = [...defines["_keys"].filter((name) => !own.has(name)), ...names];
}

// Changes the model, once everything has been read.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { swapMaterial } from "../../../src/materials/convertMaterials.js";
import { lostInConversion, toPbr } from "../../../src/materials/toPbr.js";
import { disposeUnused } from "../../../src/textures/disposeUnused.js";
import { colorTextureOf } from "../../../src/textures/orientation.js";
import { Dota2Plugin } from "../dota2Plugin.js";
import { applyRecipe, createTextures, placementOf, type Textures } from "./apply.js";
import { editsOf, histories, imported } from "./history.js";
import type { Prepared } from "./images.js";
import type { Dota2ImportOptions } from "./importTextures.js";
import type { Pair } from "./pair.js";
import type { Dota2MaterialReport } from "./recipe.js";
import { fail, owner } from "./source.js";
import { uvOriginOf, type Target } from "./targets.js";

/** The one step of changing the scene that can fail, for instance on a toon material, so it is undone if it does. */
function attachPlugins(targets: Target[]): Dota2Plugin[] {
  const created: { dispose(): void }[] = [];
  try {
    return targets.map(({ material }) => {
      const pbr = toPbr(owner, material);
      if (pbr !== material) created.push(pbr);
      const present = pbr.pluginManager?.getPlugin<Dota2Plugin>("Dota2Plugin");
      const plugin = present ?? new Dota2Plugin(pbr);
      if (!present) created.push(plugin);
      return plugin;
    });
  } catch (error) {
    for (const each of created.reverse()) each.dispose();
    throw error;
  }
}

/** Takes off the maps of another set, which the new one may have nothing in place of. */
function removeOldMaps(material: PBRMaterial): void {
  for (const slot of ["bumpTexture", "opacityTexture"] as const) {
    if (imported.has(material[slot]!)) material[slot] = null;
  }
}

/** @returns a function that puts back the parameters and the tint that were edited since the last import */
function saveEdits(plugin: Dota2Plugin): () => void {
  const material = plugin.material as PBRMaterial;
  const edits = Object.entries(editsOf(plugin));
  const tint = imported.has(material.albedoTexture!) ? material.albedoColor : null;
  return () => {
    // A texture that was set by hand yields to one that the files supply.
    const given: Record<string, unknown> = plugin.parameters.values;
    plugin.parameters.assign(Object.fromEntries(edits.filter(([name]) => !(name.endsWith("Texture") && given[name]))));
    if (tint) material.albedoColor = tint;
  };
}

export function applyAll(
  pairs: readonly Pair[],
  all: readonly Prepared[],
  options: Dota2ImportOptions,
): Dota2MaterialReport[] {
  const targets = pairs.map(({ target }) => target);
  const scene = targets[0].material.getScene();
  if (scene.isDisposed || targets.some(({ meshes }) => meshes.every((mesh) => mesh.isDisposed()))) {
    fail("the model was disposed while its textures were being read.");
  }
  const plugins = attachPlugins(targets);
  const previous = new Set(targets.flatMap(({ material }) => material.getActiveTextures()));
  const shared = new Map<string, Textures>();
  const reports = pairs.map(({ target, recipe, notes }, index) => {
    const plugin = plugins[index];
    const material = plugin.material as PBRMaterial;
    const at = all.findIndex((each) => each.recipe === recipe);
    const { set } = all[at].report;
    const origin = options.uvOrigin ?? uvOriginOf(target);
    const placement = placementOf(colorTextureOf(target.material));
    const key = JSON.stringify([at, origin, placement]);
    const textures = shared.get(key) ?? createTextures(all[at], origin, placement, scene);
    shared.set(key, textures);
    for (const texture of Object.values(textures)) imported.add(texture);

    const restoreEdits = options.keepEdits ? saveEdits(plugin) : null;
    if (histories.get(material)?.set !== set) removeOldMaps(material);
    const report = applyRecipe(plugin, all[at], textures, origin);
    histories.set(material, { colorNames: [...new Set(target.colorNames)], set, options: plugin.parameters.copy() });
    restoreEdits?.();
    if (material !== target.material) swapMaterial(target.meshes, target.material, material);
    const lost = lostInConversion(target.material).map((name) => `The material's ${name} is ignored.`);
    return { ...report, notes: [...notes, ...report.notes, ...lost] };
  });
  disposeUnused([...previous].filter((texture) => imported.has(texture)));
  return reports;
}

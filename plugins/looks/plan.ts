// Sorts a model's surfaces into those that a look treats alike.
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { findFeature } from "../../src/features/registry.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { entriesOf } from "./look.js";
import type { LookReader } from "./lookReader.js";
import type { PluginRequests } from "./materialPlugins.js";
import type { Variant } from "./materialVariants.js";
import type { MeshGroup } from "./meshGroups.js";
import type { LookSurface } from "./surfaces.js";
import type { AnyLayer } from "./types.js";

export type Layers = ReadonlyMap<LookSurface, AnyLayer>;

export const pluginsIn = (layer: AnyLayer) =>
  entriesOf(layer).filter(([key, options]) => options && findFeature(key)!.type);

/** @param isBorrowed whether a surface's material also belongs to a model that must keep its own look */
export function planMaterials(
  layers: Layers,
  reader: LookReader,
  isBorrowed: (surface: LookSurface) => boolean,
): (Variant & { requests: PluginRequests })[] {
  const byMaterial = new Map<PBRBaseMaterial, Map<string, LookSurface[]>>();
  for (const [surface, layer] of layers) {
    const { material } = surface;
    if (!isPBRMaterial(material)) continue;
    const groups = byMaterial.get(material) ?? new Map<string, LookSurface[]>();
    const key = JSON.stringify(pluginsIn(layer));
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(surface);
    byMaterial.set(material, groups);
  }
  // An instance has its source's material, and the parts of a MultiMaterial are shared as a whole.
  const canSwap = ({ mesh }: LookSurface) => !mesh.isAnInstance && !("subMaterials" in mesh.material!);
  const weightOf = (group: LookSurface[]) =>
    group.filter(({ role }) => !role).length + (group.some(canSwap) ? 0 : Infinity);
  return [...byMaterial].flatMap(([material, groups]) => {
    // The plainest meshes keep the material itself.
    const sorted = [...groups.values()].sort((a, b) => weightOf(b) - weightOf(a) || 0);
    return sorted.flatMap((group, index) => {
      const meshes = group.filter(canSwap).map(({ mesh }) => mesh);
      if (index && !meshes.length) return [];
      const needsCopy = meshes.length > 0 && (index > 0 || group.some(isBorrowed));
      return { material, meshes, needsCopy, requests: reader.readPlugins(layers.get(group[0])!, group[0]) };
    });
  });
}

/** A mesh has one line or fur: that of the first of its materials that wants one. */
export function planMeshes(key: string, layers: Layers, reader: LookReader): MeshGroup[] {
  const deciders = new Map<AbstractMesh, LookSurface>();
  for (const [surface, layer] of layers) {
    const earlier = deciders.get(surface.mesh);
    if (!earlier || (layer[key] && !layers.get(earlier)![key])) deciders.set(surface.mesh, surface);
  }
  const groups = new Map<string, MeshGroup>();
  for (const [mesh, surface] of deciders) {
    const options = layers.get(surface)![key];
    if (options === undefined) continue;
    const text = JSON.stringify(options);
    if (!groups.has(text)) groups.set(text, { meshes: [], request: options && reader.read(key, options, surface) });
    groups.get(text)!.meshes.push(mesh);
  }
  return [...groups.values()];
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { PluginType } from "../../src/features/feature.js";
import type { CharacterPlugin } from "../../src/plugin/characterPlugin.js";
import type { PluginDefinition } from "../../src/plugin/definition.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { assignChanges, copyValues, type Added, type FeatureValues, type Request } from "./assignChanges.js";

/** The plugins that a look wants on a material. */
export type PluginRequests = ReadonlyMap<PluginType, Request>;

const known = /* @__PURE__ */ new WeakMap<PBRBaseMaterial, MaterialPlugins>();

/** The materials that have inherited plugins. They stay clones while they have none. */
const clones = /* @__PURE__ */ new WeakSet<PBRBaseMaterial>();

function overOwn(request: Request, own?: FeatureValues): Request {
  if (!own || !request.overrides) return request;
  const overrides = request.overrides.map((name) => [name, request.values[name]] as const);
  return { ...request, values: { ...own, ...Object.fromEntries(overrides) } };
}

/** What looks have done to one material. Characters may share it: the latest look that is still applied shows. */
export class MaterialPlugins {
  private readonly requests = new Map<object, PluginRequests>();
  readonly added = new Map<PluginType, Added<CharacterPlugin>>();
  /** The values of the material's own plugins that had to make room. */
  private readonly displaced = new Map<PluginType, FeatureValues>();
  private wasUnlit: boolean;

  static of(material: PBRBaseMaterial): MaterialPlugins {
    if (!known.has(material)) known.set(material, new MaterialPlugins(material));
    return known.get(material)!;
  }

  /** Whether a material had a plugin before any look. */
  static hasOwn(material: Material | null, type: PluginType): boolean {
    const plugins = known.get(material as PBRBaseMaterial);
    if (plugins?.displaced.has(type)) return true;
    return !plugins?.added.has(type) && !!material?.pluginManager?.getPlugin(type.definition.name);
  }

  /**
   * Takes over the plugins that a clone has inherited from a look on its original.
   * @returns false if it has none of them, and so is no clone
   */
  static adopt(clone: PBRBaseMaterial, original: PBRBaseMaterial): boolean {
    const source = known.get(original);
    if (known.has(clone) || !source?.added.size) return true;
    const inherited = [...source.added].flatMap(([type, { request }]) => {
      const live = clone.pluginManager?.getPlugin<CharacterPlugin>(type.definition.name);
      return live ? [[type, { live, request: { ...request, values: { ...request.values } } }] as const] : [];
    });
    if (!inherited.length) return clones.has(clone);
    clones.add(clone);
    const plugins = MaterialPlugins.of(clone);
    for (const [type, added] of inherited) plugins.added.set(type, added);
    for (const [type, values] of source.displaced) plugins.displaced.set(type, copyValues(values));
    plugins.wasUnlit = source.wasUnlit;
    return true;
  }

  private constructor(readonly material: PBRBaseMaterial) {
    this.wasUnlit = (material as PBRMaterial).unlit;
  }

  get isShared(): boolean {
    return this.requests.size > 1;
  }

  /** Adds, changes or, without requests, withdraws what a look wants. */
  set(look: object, requests?: PluginRequests, isNew = false): void {
    if (isNew || !requests) this.requests.delete(look);
    if (requests) this.requests.set(look, requests);
    if (!this.requests.size) known.delete(this.material);
    if (!ShaderHost.find(this.material)?.isDisposed) this.show([...this.requests.values()].at(-1) ?? new Map());
  }

  private show(requests: PluginRequests): void {
    const { material, added, displaced } = this;
    const isInTheWay = ({ name, isLightingModel }: PluginDefinition) =>
      [...requests.keys()].some(
        ({ definition }) => definition.name === name || (isLightingModel && definition.isLightingModel),
      );

    for (const [type, { live }] of added) if (!requests.has(type) && added.delete(type)) live.dispose();
    for (const { definition, owner } of ShaderHost.find(material)?.features ?? []) {
      const plugin = owner as CharacterPlugin;
      const type = plugin.constructor as PluginType;
      if (added.get(type)?.live === plugin || !isInTheWay(definition)) continue;
      displaced.set(type, plugin.parameters.copy());
      plugin.dispose();
    }
    for (const [type, values] of displaced)
      if (!isInTheWay(type.definition) && displaced.delete(type)) new type(material, values);
    for (const [type, wanted] of requests) {
      const request = overOwn(wanted, displaced.get(type));
      const before = added.get(type);
      if (before) assignChanges(before, request);
      added.set(type, { live: before?.live ?? new type(material, copyValues(request.values)), request });
    }
    if (this.wasUnlit) (material as PBRMaterial).unlit = !requests.size;
  }
}

import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { PluginType } from "../../src/features/feature.js";
import type { CharacterPlugin } from "../../src/plugin/characterPlugin.js";
import type { PluginDefinition } from "../../src/plugin/definition.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { assignChanges, copyValues, type FeatureValues, type Request } from "./assignChanges.js";

/** The plugins that a look wants on a material. */
export type PluginRequests = ReadonlyMap<PluginType, Request>;

const known = /* @__PURE__ */ new WeakMap<PBRBaseMaterial, MaterialPlugins>();

/** What looks have done to one material. Characters may share it: the latest look that is still applied shows. */
export class MaterialPlugins {
  private readonly requests = new Map<object, PluginRequests>();
  private readonly added = new Map<PluginType, { plugin: CharacterPlugin; values: FeatureValues }>();
  /** The values of the material's own plugins that had to make room. */
  private readonly displaced = new Map<PluginType, FeatureValues>();
  private wasUnlit: boolean;

  static of(material: PBRBaseMaterial): MaterialPlugins {
    if (!known.has(material)) known.set(material, new MaterialPlugins(material));
    return known.get(material)!;
  }

  private constructor(readonly material: PBRBaseMaterial) {
    this.wasUnlit = (material as PBRMaterial).unlit;
  }

  get isShared(): boolean {
    return this.requests.size > 1;
  }

  /** Adds, changes or, without requests, withdraws what a look wants. */
  set(look: object, requests?: PluginRequests): void {
    if (requests) this.requests.set(look, requests);
    else this.requests.delete(look);
    if (!this.requests.size) known.delete(this.material);
    if (!ShaderHost.find(this.material)?.isDisposed) this.show([...this.requests.values()].at(-1) ?? new Map());
  }

  private show(requests: PluginRequests): void {
    const { material, added, displaced } = this;
    const isInTheWay = ({ name, isLightingModel }: PluginDefinition) =>
      [...requests.keys()].some(
        ({ definition }) => definition.name === name || (isLightingModel && definition.isLightingModel),
      );

    for (const [type, { plugin }] of added) if (!requests.has(type) && added.delete(type)) plugin.dispose();
    for (const { definition, owner } of ShaderHost.find(material)?.features ?? []) {
      const plugin = owner as CharacterPlugin;
      const type = plugin.constructor as PluginType;
      if (added.get(type)?.plugin === plugin || !isInTheWay(definition)) continue;
      displaced.set(type, plugin.parameters.copy());
      plugin.dispose();
    }
    for (const [type, values] of displaced)
      if (!isInTheWay(type.definition) && displaced.delete(type)) new type(material, values);
    for (const [type, request] of requests) {
      const before = added.get(type);
      if (before) assignChanges(before.plugin.parameters, before.values, request);
      const { values } = request;
      added.set(type, { plugin: before?.plugin ?? new type(material, copyValues(values)), values });
    }
    if (this.wasUnlit) (material as PBRMaterial).unlit = !requests.size;
  }
}

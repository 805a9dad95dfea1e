import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { CharacterPlugin } from "../../src/plugin/characterPlugin.js";
import type { PluginDefinition } from "../../src/plugin/definition.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";

export interface PluginType {
  new (material: Material, options?: object): CharacterPlugin;
  readonly definition: PluginDefinition;
}

/** Plugins, each with a value for every parameter. */
export type Outfit = ReadonlyMap<PluginType, Record<string, unknown>>;

const dressings = /* @__PURE__ */ new WeakMap<PBRBaseMaterial, Dressing>();

/** What looks have done to one material. Characters may share it: it wears the latest outfit that is still wanted. */
export class Dressing {
  private readonly outfits = new Map<object, Outfit>();
  private readonly worn = new Map<PluginType, CharacterPlugin>();
  /** The material's own plugins that had to make room. */
  private readonly displaced = new Map<PluginType, object>();
  private readonly wasUnlit: boolean;

  static of(material: PBRBaseMaterial): Dressing {
    if (!dressings.has(material)) dressings.set(material, new Dressing(material));
    return dressings.get(material)!;
  }

  private constructor(readonly material: PBRBaseMaterial) {
    this.wasUnlit = (material as PBRMaterial).unlit;
  }

  get isShared(): boolean {
    return this.outfits.size > 1;
  }

  /** Adds, changes or, without an outfit, withdraws what `wearer` wants. */
  set(wearer: object, outfit?: Outfit): void {
    if (outfit) this.outfits.set(wearer, outfit);
    else this.outfits.delete(wearer);
    if (!this.outfits.size) dressings.delete(this.material);
    if (!ShaderHost.find(this.material)?.isDisposed) this.wear([...this.outfits.values()].at(-1) ?? new Map());
  }

  private wear(outfit: Outfit): void {
    const { material, worn, displaced } = this;
    const isInTheWay = ({ name, isLightingModel }: PluginDefinition) =>
      [...outfit.keys()].some(
        ({ definition }) => definition.name === name || (isLightingModel && definition.isLightingModel),
      );

    for (const [type, plugin] of worn) if (!outfit.has(type) && worn.delete(type)) plugin.dispose();
    for (const { definition, owner } of ShaderHost.find(material)?.features ?? []) {
      const plugin = owner as CharacterPlugin;
      const type = plugin.constructor as PluginType;
      if (worn.get(type) === plugin || !isInTheWay(definition)) continue;
      displaced.set(type, plugin.parameters.copy());
      plugin.dispose();
    }
    for (const [type, values] of displaced)
      if (!isInTheWay(type.definition) && displaced.delete(type)) new type(material, values);
    for (const [type, values] of outfit) {
      if (worn.has(type)) worn.get(type)!.parameters.assign(values);
      else worn.set(type, new type(material, values));
    }
    if (this.wasUnlit) (material as PBRMaterial).unlit = !outfit.size;
  }
}

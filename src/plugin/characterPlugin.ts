import type { Material } from "@babylonjs/core/Materials/material.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { listPlugin, unlistPlugin } from "../babylon/pluginManager.js";
import { CharacterMaterialError, describeValue } from "../errors.js";
import type { PluginType } from "../features/feature.js";
import { registerFeature } from "../features/registry.js";
import { flag, type Options, type ParameterTable } from "../parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../parameters/parameterSet.js";
import { formatVersion, readSaved } from "../formatVersion.js";
import { disposeUnused } from "../textures/disposeUnused.js";
import type { PluginDefinition } from "./definition.js";
import type { FeatureOwner } from "./shaderFeature.js";
import { hostPriority, ShaderHost } from "./shaderHost.js";
import { describeUnsupported } from "./support.js";

/** The options of a plugin's constructor: any of its properties. */
export type PluginOptions<Table extends ParameterTable> = Options<Table> & { isEnabled?: boolean };

interface SerializedPlugin {
  name: string;
  format: number;
  parameters: Record<string, unknown>;
}

const commonParameters = { isEnabled: /* @__PURE__ */ flag(true) };

/** Whether character plugins can be added to a material. */
export const isPBRMaterial = (material: unknown): material is PBRBaseMaterial => material instanceof PBRBaseMaterial;

function findObstacle(material: Material, wanted: PluginDefinition): string | undefined {
  const { name, isLightingModel } = wanted;
  if (!isPBRMaterial(material)) {
    return `needs a PBRMaterial, not ${describeValue(material)}. For a MultiMaterial, pass each of its subMaterials.`;
  }
  const rival = ShaderHost.find(material)?.features.find(
    ({ definition }) => definition.name === name || (isLightingModel && definition.isLightingModel),
  )?.definition.name;
  if (!rival) return describeUnsupported([wanted], material.getScene(), material, material.getScene().meshes[0]);
  return (
    `material "${material.name}" already has ${rival === name ? "this plugin" : `the lighting model ${rival}`}. ` +
    `Edit material.pluginManager.getPlugin("${rival}"), or dispose it first.`
  );
}

/** The base of every plugin: validated properties, shader plumbing, cloning, saving and removal. A subclass may implement the optional members of `FeatureOwner`. */
export abstract class CharacterPlugin<
  Table extends ParameterTable = ParameterTable,
  Internals extends ParameterTable = ParameterTable,
>
  extends MaterialPluginBase
  implements FeatureOwner
{
  /** @internal */
  declare static readonly definition: PluginDefinition;
  /** When false, the material renders as if the plugin were not there. */
  declare isEnabled: boolean;
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<Table>;
  /** Shader inputs that the plugin computes, for subclasses. */
  readonly internals: ParameterSet<Internals>;
  /** The material that the plugin was added to. */
  readonly material: PBRBaseMaterial;
  private readonly host: ShaderHost;

  protected constructor(
    material: Material,
    definition: PluginDefinition<Table, Internals>,
    options?: PluginOptions<Table>,
  ) {
    // Everything that can fail comes before the material is touched.
    const { name } = definition;
    const obstacle = findObstacle(material, definition);
    if (obstacle) throw new CharacterMaterialError(name, obstacle);
    const parameters = new ParameterSet<Table>(name, { ...commonParameters, ...definition.parameters }, options);

    super(material, name, hostPriority + 1, undefined, false);
    this.material = material as PBRBaseMaterial;
    this.parameters = parameters;
    this.internals = new ParameterSet(name, definition.internals ?? ({} as Internals));
    parameters.onVariantChanged = this.internals.onVariantChanged = () => this.markVariantChanged();
    listPlugin(material, this);
    this.host = ShaderHost.of(this.material);
    this.host.add(definition, this);
  }

  override getClassName(): string {
    return this.name;
  }

  override isCompatible(): boolean {
    return true;
  }

  override copyTo(plugin: MaterialPluginBase): void {
    (plugin as CharacterPlugin<Table>).parameters.assign(this.parameters.copy());
  }

  override serialize(): SerializedPlugin {
    const serialized = { name: this.name, format: formatVersion, parameters: this.parameters.serialize() };
    origins.set(serialized, this);
    return serialized;
  }

  override parse(source: SerializedPlugin, scene: Scene, rootUrl: string): void {
    const origin = origins.get(source);
    if (origin?.material.getScene() === scene) origin.copyTo(this);
    else readSaved(this.name, source.format, () => this.parameters.parse(source.parameters, scene, rootUrl));
  }

  /**
   * Removes the plugin from its material.
   * @param forceDisposeTextures also dispose its textures, except those that another material uses
   */
  override dispose(forceDisposeTextures?: boolean): void {
    if (forceDisposeTextures) disposeUnused(this.parameters.textures, this.material);
    if (this.host.isDisposed) return;
    unlistPlugin(this.material, this);
    this.host.remove(this);
  }

  /** For subclasses: has the material choose its shader again, even when frozen. */
  protected markVariantChanged(): void {
    this.host.markVariantChanged();
  }
}

/** Babylon clones a material by saving and parsing its plugins. Knowing the origin lets a clone share its textures. */
const origins = /* @__PURE__ */ new WeakMap<object, Pick<CharacterPlugin, "material" | "copyTo">>();

/** Gives a plugin class its properties, and enters it in the registry of features. Call it once, below the class. */
export function RegisterPlugin(type: new (material: Material) => object, definition: PluginDefinition): void {
  const { name, prefix } = definition;
  const parameters = { ...commonParameters, ...definition.parameters };
  exposeParameters(type.prototype as object, parameters);
  RegisterClass(`BABYLON.${name}`, type);
  registerFeature({
    key: prefix,
    name,
    parameters,
    type: Object.assign(type, { definition }) as PluginType,
    find: (mesh) => mesh.material?.pluginManager?.getPlugin<CharacterPlugin>(name) ?? null,
  });
}

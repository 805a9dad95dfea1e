import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { requestUvs } from "../babylon/stockDefines.js";
import { reportError } from "../errors.js";
import { defineName } from "../parameters/names.js";
import type { ParameterSet } from "../parameters/parameterSet.js";
import { SentValues, type Defines, type ShaderBinding } from "../parameters/shaderBinding.js";
import { bindingsOfPlugin, type PluginDefinition } from "./definition.js";

/** The shader that Babylon is about to choose for a mesh. */
export interface ShaderRequest {
  readonly mesh: AbstractMesh;
  readonly defines: Defines;
  /** Add each vertex attribute that the plugin's code declares. */
  readonly attributes: Set<string>;
}

/** What the host asks of a plugin. */
export interface FeatureOwner {
  readonly isEnabled: boolean;
  readonly parameters: ParameterSet;
  readonly internals: ParameterSet;
  /** This lighting model needs PBR's own specular and reflections computed. */
  readonly keepsStockSpecular?: boolean;
  /** The draw needs only the material's shape, albedo and alpha, so only plugins that shape the surface run. */
  readonly dropsLighting?: boolean;
  /** The draw supplies vertices that are morphed already. */
  readonly dropsMorphs?: boolean;
  /** Replaces `isEnabled` in choosing a shader, for a plugin that is on for only some meshes of its material. */
  isEnabledOn?(mesh: AbstractMesh): boolean;
  /** Called before a shader is chosen. Internals written here decide their defines. */
  prepare?(request: ShaderRequest): void;
  /** Called before uniforms are sent. Update `internals.values` here, without allocating. */
  beforeBind?(subMesh: SubMesh): void;
}

/** Carries one plugin's values to the shader: defines, uniforms and textures. */
export class ShaderFeature {
  readonly bindings: readonly ShaderBinding[];
  readonly define: string;
  /** All defines that the plugin may set. */
  readonly defineNames: readonly string[];
  private readonly sentParameters: SentValues;
  private readonly sentInternals: SentValues;
  private lastEffect: Effect | null = null;

  constructor(
    readonly definition: PluginDefinition,
    readonly owner: FeatureOwner,
  ) {
    const { prefix, parameters } = definition;
    const bindings = (this.bindings = bindingsOfPlugin(definition));
    this.define = defineName(prefix);
    this.defineNames = [this.define, ...bindings.flatMap((binding) => binding.defineNames)];
    const sender = (isParameter: boolean) =>
      new SentValues(
        bindings.filter(({ key }) => key in parameters === isParameter),
        !!definition.bindsPerMesh,
      );
    this.sentParameters = sender(true);
    this.sentInternals = sender(false);
  }

  get isEnabled(): boolean {
    return this.owner.isEnabled;
  }

  get parameters(): ParameterSet {
    return this.owner.parameters;
  }

  /** Writes every define of the plugin for drawing `mesh`. */
  writeDefines(defines: Defines, mesh: AbstractMesh): void {
    defines[this.define] = true;
    for (const binding of this.bindings) {
      const value = this.valueOf(binding);
      const isUnreadable =
        value && binding.parameter.texture?.lookup === "map" && !this.findUvs(defines, binding, mesh);
      binding.writeDefines(defines, isUnreadable ? null : value);
    }
  }

  countSamplers(defines: Defines): number {
    return this.bindings.filter(
      ({ parameter, define }) => parameter.texture && !parameter.texture.isUvOnly && defines[define],
    ).length;
  }

  /**
   * @param defines those that the effect was compiled with
   * @param repeatsDraw the scene's last draw had the same material and shader
   */
  send(effect: Effect, defines: ReadonlySet<string>, repeatsDraw: boolean): void {
    const isRepeat = repeatsDraw && this.lastEffect === effect;
    this.lastEffect = effect;
    this.sentParameters.send(effect, defines, this.owner.parameters.values, isRepeat);
    this.sentInternals.send(effect, defines, this.owner.internals.values, isRepeat);
  }

  private valueOf({ key }: ShaderBinding): unknown {
    const value = this.owner.parameters.values[key];
    return value === undefined ? this.owner.internals.values[key] : value;
  }

  private findUvs(defines: Defines, binding: ShaderBinding, mesh: AbstractMesh): boolean {
    const set = (this.valueOf(binding) as BaseTexture).coordinatesIndex + 1;
    if (!mesh.isVerticesDataPresent(set > 1 ? `uv${set}` : "uv")) {
      const problem = `mesh "${mesh.name}" lacks UV set ${set}, so ${binding.key} is ignored. Add UVs or remove the texture.`;
      reportError(this, this.definition.name, problem);
      return false;
    }
    requestUvs(defines, set);
    return true;
  }
}

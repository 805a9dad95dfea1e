import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { reportError } from "../errors.js";
import { defineName } from "../parameters/names.js";
import type { ParameterSet } from "../parameters/parameterSet.js";
import { bindingsOf, SentValues, type Defines, type ShaderBinding } from "../parameters/shaderBinding.js";
import type { PluginDefinition } from "./definition.js";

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
  /** Replaces `isEnabled` in choosing a shader, for a plugin that is on for only some meshes of its material. */
  isEnabledOn?(mesh: AbstractMesh): boolean;
  /** Called before a shader is chosen. Internals written here decide their defines. */
  prepare?(request: ShaderRequest): void;
  /** Called before uniforms are sent. Update `internals.values` here, without allocating. */
  beforeBind?(subMesh: SubMesh): void;
}

const bindingCache = /* @__PURE__ */ new WeakMap<PluginDefinition, ShaderBinding[]>();

/** Whether the scene's last draw had this material and shader. Babylon then skips the material's own uniforms too. */
function repeatsLastDraw(buffer: UniformBuffer, subMesh: SubMesh): boolean {
  const scene = subMesh.getMesh().getScene();
  const wrapper = subMesh._drawWrapper;
  return (
    scene.getCachedEffect() === wrapper.effect &&
    scene.getCachedMaterial()?._uniformBuffer === buffer &&
    !wrapper._forceRebindOnNextCall
  );
}

/** Carries one plugin's values to the shader: defines, uniforms and textures. */
export class ShaderFeature {
  readonly bindings: readonly ShaderBinding[];
  private readonly define: string;
  private readonly sentParameters: SentValues;
  private readonly sentInternals: SentValues;
  private lastBuffer: UniformBuffer | null = null;

  constructor(
    readonly definition: PluginDefinition,
    readonly owner: FeatureOwner,
  ) {
    const { prefix, parameters, internals } = definition;
    const bindings = bindingCache.get(definition) ?? bindingsOf(prefix, { ...parameters, ...internals });
    bindingCache.set(definition, bindings);
    this.bindings = bindings;
    this.define = defineName(prefix);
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

  /** Writes every define of the plugin for drawing `mesh`. Without a mesh all are off. */
  writeDefines(defines: Defines, mesh?: AbstractMesh): void {
    // Babylon caches shaders by their defines alone, and even a disabled plugin changes the uniform layout.
    defines[`${this.define}_ATTACHED`] = true;
    defines[this.define] = !!mesh;
    for (const binding of this.bindings) {
      const value = mesh ? this.valueOf(binding) : null;
      const isUnreadable =
        mesh && value && binding.parameter.texture?.lookup === "map" && !this.requestUvs(defines, binding, mesh);
      binding.writeDefines(defines, isUnreadable ? null : value);
    }
  }

  countSamplers(defines: Defines): number {
    return this.bindings.filter(
      ({ parameter, define }) => parameter.texture && !parameter.texture.isUvOnly && defines[define],
    ).length;
  }

  bind(buffer: UniformBuffer, subMesh: SubMesh): void {
    const { lastBuffer, owner } = this;
    this.lastBuffer = subMesh.materialDefines?.[this.define] ? buffer : null;
    if (!this.lastBuffer) return;
    owner.beforeBind?.(subMesh);
    const isRepeat = !!this.definition.bindsPerMesh && lastBuffer === buffer && repeatsLastDraw(buffer, subMesh);
    this.sentParameters.send(buffer, owner.parameters.values, isRepeat);
    this.sentInternals.send(buffer, owner.internals.values, isRepeat);
  }

  private valueOf({ key }: ShaderBinding): unknown {
    const value = this.owner.parameters.values[key];
    return value === undefined ? this.owner.internals.values[key] : value;
  }

  private requestUvs(defines: Defines, binding: ShaderBinding, mesh: AbstractMesh): boolean {
    const set = (this.valueOf(binding) as BaseTexture).coordinatesIndex + 1;
    if (!mesh.isVerticesDataPresent(set > 1 ? `uv${set}` : "uv")) {
      const problem = `mesh "${mesh.name}" lacks UV set ${set}, so ${binding.key} is ignored. Add UVs or remove the texture.`;
      reportError(this, this.definition.name, problem);
      return false;
    }
    return (defines._needUVs = defines[`MAINUV${set}`] = true);
  }
}

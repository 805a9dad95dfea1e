import type { ParameterTable } from "../parameters/parameter.js";
import { bindingsOf, type ShaderBinding } from "../parameters/shaderBinding.js";
import type { ShaderChunk } from "../shading/chunk.js";
import type { ShaderInput } from "../shading/inputs.js";

/** All that the machinery needs to know about a kind of plugin. */
export interface PluginDefinition<
  Table extends ParameterTable = ParameterTable,
  Internals extends ParameterTable = ParameterTable,
> {
  /** The class name, used in errors and in saved scenes. */
  readonly name: string;
  /** Starts every shader name: hooks `toon_light`, uniforms `toonBands`, defines `TOON` and `TOON_RAMP_TEXTURE`. */
  readonly prefix: string;
  readonly parameters: Table;
  /** Shader inputs that the plugin computes. They are neither properties nor saved. */
  readonly internals?: Internals;
  readonly vertex?: ShaderChunk;
  readonly fragment?: ShaderChunk;
  /** What the shaders need beyond the hooks' structs. */
  readonly inputs?: readonly ShaderInput[];
  /** Replaces PBR's lighting. A material has at most one such plugin. */
  readonly isLightingModel?: boolean;
  /** Hooks of plugins with a lower order run first. Lighting models use 0. */
  readonly order: number;
  /** Changes positions, UVs or alpha, so that passes which drop the lighting, such as outlines, still need it. */
  readonly shapesSurface?: boolean;
  /** Shapes the surface without changing its alpha or discarding, so a pass of one colour needs none of its fragment code. */
  readonly keepsAlpha?: boolean;
  /** The internals differ between meshes that share the material, so they are bound for every draw. */
  readonly bindsPerMesh?: boolean;
}

const bindings = /* @__PURE__ */ new WeakMap<PluginDefinition, ShaderBinding[]>();

/** The parameters and internals of a kind of plugin, as its shaders see them. */
export function bindingsOfPlugin(definition: PluginDefinition): readonly ShaderBinding[] {
  const { prefix, parameters, internals } = definition;
  if (!bindings.has(definition)) bindings.set(definition, bindingsOf(prefix, { ...parameters, ...internals }));
  return bindings.get(definition)!;
}

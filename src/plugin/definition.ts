import type { ParameterTable } from "../parameters/parameter.js";
import type { Insertion } from "../shading/anchors.js";
import type { ShaderChunk } from "../shading/chunk.js";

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
  /** Code for places that the hooks do not reach. Its anchors belong in a file of src/shading. */
  insertions?(wgsl: boolean): Insertion[];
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

/** Shader code in both languages. The shader build makes one from each .glsl file. */
export interface ShaderChunk {
  readonly glsl: string;
  readonly wgsl: string;
  readonly includes: readonly ShaderChunk[];
}

/** What a .glsl file and its includes declare, as nested pieces of GLSL. Only DefinePlugin imports these. */
export type Declarations = string | readonly Declarations[];

/** Everything that `chunks` include, directly or not, each once and after its own includes. */
export function includesOf(chunks: readonly ShaderChunk[], found = new Set<ShaderChunk>()): Set<ShaderChunk> {
  for (const chunk of chunks) {
    includesOf(chunk.includes, found);
    for (const include of chunk.includes) found.add(include);
  }
  return found;
}

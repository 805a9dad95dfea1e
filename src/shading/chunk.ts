/** Shader code in both languages. The shader build makes one from each .glsl file. */
export interface ShaderChunk {
  readonly glsl: string;
  readonly wgsl: string;
  readonly includes: readonly ShaderChunk[];
}

/** Everything that `chunks` include, directly or not, each once and after its own includes. */
export function includesOf(chunks: readonly ShaderChunk[], found = new Set<ShaderChunk>()): Set<ShaderChunk> {
  for (const chunk of chunks) {
    includesOf(chunk.includes, found);
    for (const include of chunk.includes) found.add(include);
  }
  return found;
}

/** Shader code in both languages. The shader build makes one from each .glsl file. */
export interface ShaderChunk {
  readonly glsl: string;
  readonly wgsl: string;
  readonly includes: readonly ShaderChunk[];
}

// The two languages are shipped as one text: GLSL in which `@` marks a uniform and `$glsl'wgsl$` any other difference,
// apart from the spelling of types, declarations and numbers.

/** The GLSL of a shared text. */
export const glslOf = (text: string): string => text.replace(/\$([^']*)'[^$]*\$|@/g, "$1");

const tokens =
  /#.*|\$[^']*'([^$]*)\$|(void|bool|int|float|vec\d|mat\d|[A-Z]\w*) (\w+)(=|\(.*?\))?|(\d*\.?\d+e[-+]?\d+|\d*\.\d+|\d+\.)|\w+|@/g;

/** The WGSL of a shared text. */
export const wgslOf = (text: string): string =>
  text.replace(tokens, (token, given?: string, type?: string, name?: string, rest?: string, float?: string) => {
    if (type) {
      if (!rest) return `${name}:${wgslOf(type)}`;
      if (rest === "=") return `var ${name}:${wgslOf(type)}=`;
      return `fn ${name}${wgslOf(rest)}${type === "void" ? "" : `->${wgslOf(type)}`}`;
    }
    if (float || /^vec\d$/.test(token)) return `${token}f`;
    if (/^mat\d$/.test(token)) return `${token}x${token[3]}f`;
    if (token === "float" || token === "int") return `${token[0]}32`;
    return given ?? (token === "@" ? "uniforms." : token);
  });

/** A chunk that spells out each language when it is first asked for. */
export function createChunk(includes: readonly ShaderChunk[], text: string): ShaderChunk {
  let glsl: string | undefined;
  let wgsl: string | undefined;
  return {
    includes,
    get glsl() {
      return (glsl ??= glslOf(text));
    },
    get wgsl() {
      return (wgsl ??= wgslOf(text));
    },
  };
}

/** Everything that `chunks` include, directly or not, each once and after its own includes. */
export function includesOf(chunks: readonly ShaderChunk[], found = new Set<ShaderChunk>()): Set<ShaderChunk> {
  for (const chunk of chunks) {
    includesOf(chunk.includes, found);
    for (const include of chunk.includes) found.add(include);
  }
  return found;
}

import { shaderName } from "./names.js";
import type { ParameterTable } from "./parameter.js";
import { textureReaders } from "./textureReaders.js";

/** What a table offers to shaders, as `extern` lines. Only the shader build calls this. */
export function externDeclarations(prefix: string, table: ParameterTable): string[] {
  return Object.entries(table).flatMap(([key, { uniform, texture }]) => {
    const name = shaderName(prefix, key);
    if (uniform) return `extern ${uniform} ${name} = uniforms.${name};`;
    if (!texture) return [];
    const readers = textureReaders(texture).map(
      ({ suffix, inputs }) => `extern vec4 ${name}${suffix}(${inputs.map((input) => input.join(" ")).join()});`,
    );
    return texture.lookup === "map" ? [...readers, `extern vec2 ${name}Uv();`] : readers;
  });
}

import { shaderName } from "./names.js";
import type { Parameter, ParameterTable } from "./parameter.js";
import { textureReaders } from "./textureReaders.js";

/** What a parameter offers to shaders under `name`, as `extern` lines for the translator. */
export function declareParameter(name: string, { uniform, texture }: Parameter): string[] {
  if (uniform) return [`extern ${uniform} ${name} = uniforms.${name};`];
  if (!texture) return [];
  const readers = textureReaders(texture).map(
    ({ suffix, inputs }) => `extern vec4 ${name}${suffix}(${inputs.map((input) => input.join(" ")).join()});`,
  );
  return texture.lookup === "map" ? [...readers, `extern vec2 ${name}Uv();`] : readers;
}

/** The same for a whole table. */
export const externDeclarations = (prefix: string, table: ParameterTable): string[] =>
  Object.entries(table).flatMap(([key, parameter]) => declareParameter(shaderName(prefix, key), parameter));

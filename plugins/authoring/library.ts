import ambient, { declarations as ambientNames } from "../../src/shading/ambient.glsl.js";
import type { Stage } from "../../src/babylon/shaderText/insertion.js";
import type { Declarations, ShaderChunk } from "../../src/shading/chunk.js";
import fragment, { declarations as fragmentNames } from "../../src/shading/fragment.glsl.js";
import keyLight, { declarations as keyLightNames } from "../../src/shading/keyLight.glsl.js";
import vertex, { declarations as vertexNames } from "../../src/shading/vertex.glsl.js";

/** The shared shader code that a user's plugin sees, each file after those that it includes. */
const files: Record<Stage, [ShaderChunk, Declarations][]> = {
  vertex: [[vertex, vertexNames]],
  fragment: [
    [fragment, fragmentNames],
    [ambient, ambientNames],
    [keyLight, keyLightNames],
  ],
};

const flatten = (declarations: Declarations): string[] =>
  typeof declarations === "string" ? [declarations] : declarations.flatMap(flatten);

export const libraryDeclarations = (stage: Stage): string =>
  [...new Set(files[stage].flatMap(([, declarations]) => flatten(declarations)))].join("\n");

/** The files that a text needs, given the declared names that it uses. */
export function libraryFor(stage: Stage, used: Iterable<string>): ShaderChunk[] {
  const words = files[stage].map(([, declarations]) => new Set(flatten(declarations).join(" ").split(/\W+/)));
  const needed = new Set([...used].map((name) => words.findIndex((set) => set.has(name))));
  return files[stage].flatMap(([chunk], index) => (needed.has(index) ? chunk : []));
}

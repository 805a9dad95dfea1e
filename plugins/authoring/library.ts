import ambient, { declarations as ambientNames } from "../../src/shading/ambient.glsl.js";
import type { Stage } from "../../src/babylon/shaderText/insertion.js";
import type { Declarations, ShaderChunk } from "../../src/shading/chunk.js";
import fragment, { declarations as fragmentNames } from "../../src/shading/fragment.glsl.js";
import fragmentInputs, { declarations as fragmentInputNames } from "../../src/shading/inputs.glsl.js";
import vertexInputs, { declarations as vertexInputNames } from "../../src/shading/inputs.vertex.glsl.js";
import keyLight, { declarations as keyLightNames } from "../../src/shading/keyLight.glsl.js";
import radiance, { declarations as radianceNames } from "../../src/shading/radiance.glsl.js";
import vertex, { declarations as vertexNames } from "../../src/shading/vertex.glsl.js";
import { inputNames, offeredInputs, type InputName } from "./inputs.js";

type File = readonly [ShaderChunk, Declarations];

/** The shared shader code that a user's plugin sees, each file after those that it includes. */
const files: Record<Stage, File[]> = {
  vertex: [[vertex, vertexNames]],
  fragment: [
    [fragment, fragmentNames],
    [ambient, ambientNames],
    [keyLight, keyLightNames],
  ],
};

/** Of these files it sees only the names of the inputs that it asks for, since the others hold nothing. */
const inputFiles: Record<Stage, File[]> = {
  vertex: [[vertexInputs, vertexInputNames]],
  fragment: [
    [fragmentInputs, fragmentInputNames],
    [radiance, radianceNames],
  ],
};

/** One line for each declaration. */
const linesOf = (declarations: Declarations): string[] =>
  typeof declarations === "string" ? declarations.split("\n") : declarations.flatMap(linesOf);

const wordsOf = (text: string) => text.split(/\W+/);

export function libraryDeclarations(stage: Stage, inputs: readonly InputName[] = inputNames): string {
  const linesIn = (some: File[]) => some.flatMap(([, declarations]) => linesOf(declarations));
  const given = inputs.flatMap((input) => offeredInputs[input].names);
  const asked = linesIn(inputFiles[stage]).filter((line) => wordsOf(line).some((word) => given.includes(word)));
  return [...new Set([...linesIn(files[stage]), ...asked])].join("\n");
}

/** The files that a plugin's stage needs. */
export function libraryFor(stage: Stage, used: Iterable<string>, inputs: readonly InputName[] = []): ShaderChunk[] {
  const all = [...files[stage], ...inputFiles[stage]];
  const words = all.map(([, declarations]) => new Set(linesOf(declarations).flatMap(wordsOf)));
  // An input writes to its variable whether or not the text reads it.
  const names = [...used, ...inputs.flatMap((input) => offeredInputs[input].names)];
  const needed = new Set(names.map((name) => words.findIndex((set) => set.has(name))));
  return all.flatMap(([chunk], index) => (needed.has(index) ? chunk : []));
}

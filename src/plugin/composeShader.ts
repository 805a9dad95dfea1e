import { defineName } from "../parameters/names.js";
import { bindingsOf } from "../parameters/shaderBinding.js";
import { textureCode } from "../parameters/textureReaders.js";
import { insertionsFor, type Hook, type Insertion, type Stage } from "../shading/anchors.js";
import { includesOf } from "../shading/chunk.js";
import fragmentInterface from "../shading/fragment.glsl.js";
import vertexInterface from "../shading/vertex.glsl.js";
import type { PluginDefinition } from "./definition.js";

/** The code of some plugins for one stage, ready to insert. It depends on their values only through defines. */
export function composeShader(definitions: readonly PluginDefinition[], stage: Stage, wgsl: boolean): Insertion[] {
  const language = wgsl ? "wgsl" : "glsl";
  const base = stage === "vertex" ? vertexInterface : fragmentInterface;
  const shared = includesOf([base]).add(base);
  const libraries = [...includesOf(definitions.flatMap((definition) => definition[stage] ?? []))].filter(
    (chunk) => !shared.has(chunk),
  );
  const own = (definition: PluginDefinition) => definition[stage]?.[language] ?? "";
  const guard = ({ prefix }: PluginDefinition, code: string) => `\n#ifdef ${defineName(prefix)}\n${code}\n#endif\n`;

  const libraryCode = libraries.map((chunk) => chunk[language]).join("\n");
  const readers = definitions.flatMap((definition) =>
    bindingsOf(definition.prefix, { ...definition.parameters, ...definition.internals }).map(
      ({ name, parameter: { texture } }) =>
        texture ? textureCode(name, texture, libraryCode + own(definition), stage === "vertex", wgsl) : "",
    ),
  );
  const code = [
    ...[...shared].map((chunk) => chunk[language]),
    ...readers,
    libraryCode,
    ...definitions.map((definition) => guard(definition, own(definition))),
  ].join("\n");

  const call = (hook: Hook) =>
    definitions
      .filter((definition) => own(definition).includes(`${definition.prefix}_${hook}(`))
      .map((definition) => guard(definition, `${definition.prefix}_${hook}();`))
      .join("");
  return insertionsFor(stage, wgsl, code, call);
}

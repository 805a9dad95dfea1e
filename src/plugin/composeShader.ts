import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { defineName } from "../parameters/names.js";
import { bindingsOf } from "../parameters/shaderBinding.js";
import { textureCode } from "../parameters/textureReaders.js";
import {
  findMissingAnchor,
  injectionKey,
  insertionsFor,
  type Hook,
  type Insertion,
  type Stage,
} from "../shading/anchors.js";
import { cascadeInsertions } from "../shading/cascades.js";
import { includesOf } from "../shading/chunk.js";
import fragmentInterface from "../shading/fragment.glsl.js";
import vertexInterface from "../shading/vertex.glsl.js";
import type { PluginDefinition } from "./definition.js";

/** The code of some plugins for one stage, ready to insert. It depends on their values only through defines. */
function composeStage(definitions: readonly PluginDefinition[], stage: Stage, wgsl: boolean): Insertion[] {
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

interface Composed {
  readonly insertions: Insertion[];
  readonly code: Record<Stage, Record<string, string>>;
}

const composed = /* @__PURE__ */ new Map<string, Composed>();

/** The code of some plugins, made once for each combination. */
export function composeShader(definitions: readonly PluginDefinition[], wgsl: boolean): Composed {
  const key = wgsl + definitions.map(({ prefix }) => prefix).join();
  let result = composed.get(key);
  if (!result) {
    const insertions = [
      ...composeStage(definitions, "vertex", wgsl),
      ...composeStage(definitions, "fragment", wgsl),
      ...definitions.flatMap((definition) => definition.insertions?.(wgsl) ?? []),
      ...(wgsl ? cascadeInsertions() : []),
    ];
    result = { insertions, code: { vertex: {}, fragment: {} } };
    for (const insertion of insertions) {
      const code = result.code[/vertex|Vx/i.test(insertion.file) ? "vertex" : "fragment"];
      const key = injectionKey(insertion);
      code[key] = `${code[key] ?? insertion.lead ?? ""}\n${insertion.code}`;
    }
    composed.set(key, result);
  }
  return result;
}

/** Says why an engine cannot run these plugins. */
export function describeUnfitEngine(
  engine: AbstractEngine,
  definitions: readonly PluginDefinition[],
  wgsl = engine.isWebGPU,
): string | undefined {
  return engine.getRenderingCanvas() && !engine.supportsUniformBuffers
    ? "needs WebGL2 with uniform buffers, or WebGPU."
    : describeMissingAnchor(definitions, wgsl);
}

/** Says what is wrong if the loaded Babylon shaders lack a place where this package inserts code. */
export function describeMissingAnchor(definitions: readonly PluginDefinition[], wgsl: boolean): string | undefined {
  const missing = findMissingAnchor(composeShader(definitions, wgsl).insertions, wgsl);
  return (
    missing &&
    `the shader "${missing.file}" of Babylon.js ${AbstractEngine.Version} lacks the anchor "${missing.anchor}". ` +
      "Use an unmodified Babylon.js 9, or update this package."
  );
}

import { hookInsertions, type Hook } from "../babylon/shaderText/hooks.js";
import { customCodeOf, when, type Dialect, type Insertion, type Stage } from "../babylon/shaderText/insertion.js";
import { plainUniformInsertions } from "../babylon/shaderText/plainUniforms.js";
import { shadowVaryingInsertions } from "../babylon/shaderText/shadowVaryings.js";
import { defineName } from "../parameters/names.js";
import type { UniformType } from "../parameters/parameter.js";
import { textureCode } from "../parameters/textureReaders.js";
import { includesOf, type ShaderChunk } from "../shading/chunk.js";
import fragmentInterface from "../shading/fragment.glsl.js";
import type { ShaderInput } from "../shading/inputs.js";
import vertexInterface from "../shading/vertex.glsl.js";
import { bindingsOfPlugin, type PluginDefinition } from "./definition.js";

const wgslTypes: Record<UniformType, string> = {
  float: "f32",
  vec2: "vec2f",
  vec3: "vec3f",
  vec4: "vec4f",
  mat4: "mat4x4f",
};

const anyOf = (defines: readonly string[]) => defines.map((define) => `defined(${define})`).join(" || ");

/** Code that is part of a shader only while one of these plugins is on. */
const guard = (definitions: readonly PluginDefinition[], code: string) =>
  code && when(anyOf(definitions.map(({ prefix }) => defineName(prefix))), code);

/** The code of some plugins for one stage, ready to insert. It depends on their values only through defines. */
function composeStage(definitions: readonly PluginDefinition[], stage: Stage, dialect: Dialect): Insertion[] {
  const { wgsl } = dialect;
  const textOf = (chunk?: ShaderChunk) => chunk?.[wgsl ? "wgsl" : "glsl"] ?? "";
  const base = stage === "vertex" ? vertexInterface : fragmentInterface;
  const shared = includesOf([base]).add(base);
  const librariesOf = (some: readonly PluginDefinition[]) =>
    [...includesOf(some.flatMap((definition) => definition[stage] ?? []))].filter((chunk) => !shared.has(chunk));
  const usersOf = (chunk: ShaderChunk) => definitions.filter((definition) => librariesOf([definition]).includes(chunk));

  const declare = (definition: PluginDefinition) => {
    const source = [...librariesOf([definition]), definition[stage]].map(textOf).join("\n");
    const bindings = bindingsOfPlugin(definition);
    const readers = bindings
      .map(
        ({ name, parameter: { texture } }) => texture && textureCode(name, texture, source, stage === "vertex", wgsl),
      )
      .join("\n");
    const words = new Set(`${source} ${readers}`.match(/\w+/g));
    const uniforms = bindings
      .flatMap((binding) => binding.uniforms.filter(({ name }) => words.has(name)))
      .map(({ name, type }) => (wgsl ? `uniform ${name}: ${wgslTypes[type]};\n` : `uniform ${type} ${name};\n`));
    return guard([definition], uniforms.join("") + readers);
  };
  const code = [
    ...[...shared].map(textOf),
    ...definitions.map(declare),
    ...librariesOf(definitions).map((chunk) => guard(usersOf(chunk), textOf(chunk))),
    ...definitions.map((definition) => guard([definition], textOf(definition[stage]))),
  ].join("\n");

  const call = (hook: Hook) =>
    definitions
      .filter((definition) => textOf(definition[stage]).includes(`${definition.prefix}_${hook}(`))
      .map((definition) => guard([definition], `${definition.prefix}_${hook}();`))
      .join("");
  return hookInsertions(stage, dialect, code, call);
}

/** Each input once, under the defines of all plugins that ask for it. */
function composeInputs(definitions: readonly PluginDefinition[], wgsl: boolean): Insertion[] {
  const wanted = new Map<string, { input: ShaderInput; defines: string[] }>();
  for (const { prefix, inputs = [] } of definitions) {
    for (const input of inputs) {
      const defines = [...(wanted.get(input.name)?.defines ?? []), input.define ?? defineName(prefix)];
      wanted.set(input.name, { input, defines });
    }
  }
  return [...wanted.values()].flatMap(({ input, defines }) => input.text(anyOf(defines), wgsl));
}

interface Composed {
  readonly insertions: Insertion[];
  readonly code: Record<Stage, Record<string, string>>;
}

const composed = /* @__PURE__ */ new Map<string, Composed>();
const numbers = /* @__PURE__ */ new Map<PluginDefinition, number>();
const numberOf = (definition: PluginDefinition) =>
  numbers.get(definition) ?? numbers.set(definition, numbers.size).size - 1;

/** The code of some plugins, made once for each combination. */
export function composeShader(definitions: readonly PluginDefinition[], dialect: Dialect): Composed {
  const { wgsl, hasUniformBuffers } = dialect;
  const key = [wgsl, hasUniformBuffers, ...definitions.map(numberOf)].join();
  let result = composed.get(key);
  if (!result) {
    const insertions = [
      ...(hasUniformBuffers ? [] : plainUniformInsertions()),
      ...composeStage(definitions, "vertex", dialect),
      ...composeStage(definitions, "fragment", dialect),
      ...(wgsl ? shadowVaryingInsertions() : []),
      ...composeInputs(definitions, wgsl),
    ];
    composed.set(key, (result = { insertions, code: customCodeOf(insertions) }));
  }
  return result;
}

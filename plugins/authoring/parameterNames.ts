import { describeValue } from "../../src/errors.js";
import { legalName } from "../../src/glsl/names.js";
import { defineName, shaderName } from "../../src/parameters/names.js";
import type { Parameter } from "../../src/parameters/parameter.js";
import { ShaderBinding, type Defines } from "../../src/parameters/shaderBinding.js";
import { declareParameter } from "../../src/parameters/shaderInterface.js";
import { CharacterPlugin } from "../../src/plugin/characterPlugin.js";
import { refuse, type PluginSource } from "./source.js";

/** What a plugin's parameters are called in its GLSL. */
export interface ParameterNames {
  /** Their `extern` lines. */
  readonly declarations: string;
  /** The parameter behind each uniform, function and define. */
  readonly owners: ReadonlyMap<string, string>;
  /** Advice for those whose plain name, such as `snowSparkles`, is not a variable. */
  readonly advice: ReadonlyMap<string, string>;
}

/** Members of a plugin that are not on its prototype, and those that the host asks it for. */
const members = `name priority resolveIncludes registerForExtraEvents doNotSerialize markAllDefinesAsDirty isEnabled
  material parameters internals host prepare beforeBind isEnabledOn keepsStockSpecular dropsLighting`;

function checkParameter(source: PluginSource, key: string, parameter: Parameter): void {
  const fail = (problem: string) => refuse(source, `the parameter "${key}" ${problem}`);
  if (!/^[a-z][A-Za-z\d]*$/.test(key)) fail("needs a name of letters and digits that starts in lower case.");
  const name = shaderName("x", key);
  if (key in CharacterPlugin.prototype || members.split(/\s+/).includes(key) || legalName(name) !== name) {
    fail("has a name that plugins or shaders already use. Rename it.");
  }
  if (typeof parameter?.create !== "function" || typeof parameter.accepts !== "function") {
    fail(`must come from float(), color(), texture() or their kin, not ${describeValue(parameter)}.`);
  }
  if (parameter.uniform === "float" && !parameter.range) fail("needs a range, as in float(0.3, [0, 1]).");
  const use = parameter.texture;
  if (
    use &&
    !(/^(map 2d|(table|free) (2d|3d)|free cube)$/.test(`${use.lookup} ${use.shape}`) && Number.isFinite(use.fallback))
  ) {
    fail(
      'needs a number as its fallback, and a lookup that suits its shape: "map" is 2d, "table" 2d or 3d, "free" any.',
    );
  }
  const initial = parameter.create();
  if (!parameter.accepts(initial)) fail(`must start as ${parameter.expects}, not ${describeValue(initial)}.`);
  const word = parameter.choices?.find((word) => typeof word !== "string" || !/^[A-Za-z\d]+$/.test(word));
  if (word !== undefined) fail(`has the choice ${describeValue(word)}. Use only letters and digits.`);
}

/** Checks the parameters, and lists their names. */
export function nameParameters(source: PluginSource): ParameterNames {
  const { prefix, parameters = {} } = source;
  const declarations: string[] = [];
  const owners = new Map([[defineName(prefix), "isEnabled"]]);
  const advice = new Map<string, string>();
  for (const [key, parameter] of Object.entries(parameters)) {
    checkParameter(source, key, parameter);
    const binding = new ShaderBinding(prefix, key, parameter);
    const defines: Defines = {};
    binding.writeDefines(defines, null);
    const lines = declareParameter(binding.name, parameter);
    declarations.push(...lines);
    const names = [...lines.map((line) => line.split(/\W/)[2]), ...binding.uniforms.map(({ name }) => name)];
    if (parameter.texture) names.push(binding.sampler, `${binding.sampler}Sampler`);
    for (const name of new Set([...names, ...Object.keys(defines)])) {
      const owner = owners.get(name);
      if (owner) refuse(source, `"${owner}" and "${key}" both need the name ${name} in the shader. Rename "${key}".`);
      owners.set(name, key);
    }
    if (!lines.length)
      advice.set(binding.name, `Test a ${parameter.kind} with #ifdef ${Object.keys(defines).join(" or ")}.`);
    else if (parameter.texture) advice.set(binding.name, `Read the texture with ${binding.name}At(…).`);
  }
  return { declarations: declarations.join("\n"), owners, advice };
}

import { nearestName } from "../../src/glsl/names.js";
import type { InterfaceVariable } from "../../src/glsl/stageInterface.js";
import { GlslError } from "../../src/glsl/tokens.js";
import { translate, type Translation } from "../../src/glsl/translate.js";
import { defineName, shaderName } from "../../src/parameters/names.js";
import type { Stage } from "../../src/babylon/shaderText/insertion.js";
import type { ShaderChunk } from "../../src/shading/chunk.js";
import { checkHooks, hooksOf } from "./hooks.js";
import { inputNames, offeredInputs } from "./inputs.js";
import { libraryDeclarations, libraryFor } from "./library.js";
import type { ParameterNames } from "./parameterNames.js";
import { refuse, type PluginSource } from "./source.js";

export interface TranslatedStage extends Translation {
  readonly chunk: ShaderChunk;
}

/** What one plugin's stages share. */
export interface Naming extends ParameterNames {
  /** Stands for the user's prefix in the finished shader. */
  readonly shaderPrefix: string;
}

/** The attributes that Babylon's shader declares, when it needs them. */
const stockAttributes = /^(position|normal|tangent|uv\d?|color|matrices\w+|world\d|instanceColor)$/;

function checkInterface(source: PluginSource, variable: InterfaceVariable, vertex?: Translation | null): void {
  const { kind, name, type, isFlat, line } = variable;
  const fail = (problem: string) => {
    throw new GlslError(line, problem);
  };
  if (kind === "uniform") {
    fail(`remove this uniform. Each entry of parameters declares one: "size" is ${shaderName(source.prefix, "size")}.`);
  }
  if (kind === "attribute" && stockAttributes.test(name)) fail(`the attribute "${name}" is Babylon's. Read cmVertex.`);
  if (vertex === undefined) return;
  const sent = vertex?.interface.find((other) => other.name === name && other.kind === kind);
  if (!sent) fail(`the varying "${name}" is not in the vertex text. Declare it there, and set it in a hook.`);
  else if (sent.type !== type || sent.isFlat !== isFlat) {
    fail(`the varying "${name}" is ${sent.isFlat ? "flat " : ""}${sent.type} in the vertex text. Make the two agree.`);
  }
}

/** Several plugins on a material may read one attribute, which the shader must declare once. */
function declareAttributesOnce({ interface: variables, ...texts }: Translation, language: "glsl" | "wgsl"): string {
  let text = texts[language];
  for (const { kind, name, [language]: line } of variables) {
    const guard = `CM_ATTRIBUTE_${name}`;
    if (kind === "attribute") text = text.replaceAll(line, `#ifndef ${guard}\n#define ${guard}\n${line}\n#endif`);
  }
  return text;
}

function translateText(source: PluginSource, stage: Stage, text: string, naming: Naming): Translation {
  const { prefix } = source;
  const { shaderPrefix, owners, advice } = naming;
  const hooks = hooksOf(prefix);
  const other = stage === "vertex" ? "fragment" : "vertex";
  const rename = (name: string) => shaderPrefix + name.slice(prefix.length);
  return translate(text, {
    stage,
    declarations: `${libraryDeclarations(stage, source.inputs ?? [])}\n${naming.declarations}`,
    // The final underscore keeps a helper called `light` apart from the hook.
    nameGlobal: (name) => (hooks.has(name) ? rename(name) : `${shaderPrefix}_${name}_`),
    nameDeclared: (name) => (owners.has(name) ? rename(name) : name),
    nameDefine: (name, line) => {
      const own = defineName(prefix);
      if (owners.has(name)) return defineName(shaderPrefix) + name.slice(own.length);
      const defines = [...owners.keys()].filter((known) => known.startsWith(`${own}_`));
      const meant = nearestName(name, defines);
      if (meant) throw new GlslError(line, `no parameter defines "${name}". Did you mean "${meant}"?`);
      return name;
    },
    explainUnknown: (name) => {
      if (Object.hasOwn(source.parameters ?? {}, name)) return `Did you mean "${shaderName(prefix, name)}"?`;
      if (owners.has(name) && name === name.toUpperCase()) return "Test it with #ifdef.";
      if (/^(gl_FragColor|gl_Position)$/.test(name)) return "Write cmShading.color or cmVertex.worldPosition.";
      const isOfOtherStage = /^cm[A-Z]/.test(name) && libraryDeclarations(other).includes(` ${name} `);
      if (isOfOtherStage) return `It belongs to the ${other} stage.`;
      const input = inputNames.find((input) => offeredInputs[input].names.includes(name));
      return input ? `Add "${input}" to inputs.` : advice.get(name);
    },
  });
}

/**
 * Checks and translates one text of a plugin, or gives null if there is none.
 * @param vertex for the fragment stage, what the vertex stage gave
 */
export function translateStage(
  source: PluginSource,
  stage: Stage,
  naming: Naming,
  vertex?: Translation | null,
): TranslatedStage | null {
  const text = source[stage];
  if (!text?.trim()) return null;
  try {
    const translation = translateText(source, stage, text, naming);
    for (const variable of translation.interface) checkInterface(source, variable, vertex);
    for (const [name, { line }] of translation.names) {
      const owner = naming.owners.get(name);
      if (owner) throw new GlslError(line, `"${name}" is already declared by the parameter "${owner}". Rename one.`);
    }
    checkHooks(translation, source.prefix, stage);
    const [glsl, wgsl] = [declareAttributesOnce(translation, "glsl"), declareAttributesOnce(translation, "wgsl")];
    return { ...translation, chunk: { glsl, wgsl, includes: libraryFor(stage, translation.used, source.inputs) } };
  } catch (error) {
    if (!(error instanceof GlslError)) throw error;
    const quoted = text.split(/\r\n?|\n/)[error.line - 1].trim();
    const shown = quoted.length > 200 ? `${quoted.slice(0, 200)}…` : quoted;
    return refuse(source, `${stage} line ${error.line}: ${error.message}\n    ${shown}`);
  }
}

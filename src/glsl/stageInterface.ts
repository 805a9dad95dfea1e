// What passes into and out of a stage: varyings, attributes, uniforms, and what Babylon provides.
import { readType } from "./expressions.js";
import { declareFunction, readParameters } from "./functions.js";
import type { Reader } from "./reader.js";
import { isInteger, isMatrix, isNumeric, scalarOf, wgslType, type Type } from "./types.js";
import { declareVariable } from "./variables.js";

export interface InterfaceVariable {
  readonly kind: "varying" | "attribute" | "uniform";
  readonly name: string;
  readonly type: Type;
  readonly isFlat: boolean;
  readonly line: number;
  readonly glsl: string;
  readonly wgsl: string;
}

/** The built-in variables of GLSL that a hook may read. */
export const builtInVariables = {
  vertex: `extern int gl_VertexID = i32(vertexInputs.vertexIndex);
    extern int gl_InstanceID = i32(vertexInputs.instanceIndex);`,
  fragment: `extern vec4 gl_FragCoord = fragmentInputs.position;
    extern bool gl_FrontFacing = fragmentInputs.frontFacing;`,
};

export const startsInterface = (word: string): boolean => /^(varying|attribute|uniform|in|out|flat|smooth)$/.test(word);

export function readInterface(reader: Reader): InterfaceVariable[] {
  const isVertex = reader.options.stage === "vertex";
  const isFlat = reader.accept("flat", "smooth")?.text === "flat";
  const word = reader.take().text;
  const kind = word === (isVertex ? "out" : "in") ? "varying" : word === "in" ? "attribute" : word;
  if (kind !== "varying" && kind !== "uniform" && !(kind === "attribute" && isVertex)) {
    reader.fail(`the ${reader.options.stage} stage cannot declare "${word}".`);
  }
  const type = readType(reader);
  if (kind !== "uniform" && (!isNumeric(type) || isMatrix(type) || (kind === "attribute" && isInteger(type)))) {
    reader.fail(`this ${kind} cannot be ${type}. Use float, vec2, vec3 or vec4.`);
  }
  if (kind === "varying" && scalarOf(type) !== "float" && !isFlat) reader.fail(`a varying ${type} must be "flat".`);
  const varyings = isVertex ? "vertexOutputs" : "fragmentInputs";
  const struct = { varying: varyings, attribute: "vertexInputs", uniform: "uniforms" }[kind];
  const readOnlyAs = kind === "varying" && isVertex ? undefined : `an input of the ${reader.options.stage} stage`;
  return reader.list(";", () => {
    const token = reader.takeName();
    if (reader.peek() === "[") reader.fail(`this ${kind} cannot be an array.`);
    // An attribute keeps its name, by which the mesh's data are found.
    const named = (output: string) => (kind === "attribute" ? token.text : output);
    const describe = (name: string) => ({ output: named(name), wgsl: `${struct}.${named(name)}`, readOnlyAs });
    const { output } = declareVariable(reader, token, type, describe);
    const keywords = isFlat ? `flat ${kind}` : kind;
    const [glsl, wgsl] = [`${keywords} ${type} ${output};`, `${keywords} ${output}: ${wgslType(type)};`];
    return { kind, name: token.text, type, isFlat, line: token.line, glsl, wgsl };
  });
}

/** Reads what follows `extern`: a variable or a function that exists already, and after "=" how WGSL spells it. */
export function readExtern(reader: Reader): void {
  const isConst = !!reader.accept("const");
  const type = readType(reader);
  const token = reader.takeName();
  const parameters = reader.peek() === "(" ? readParameters(reader) : undefined;
  let wgsl: string | undefined;
  if (reader.accept("=")) for (wgsl = ""; reader.peek() !== ";";) wgsl += reader.take().text;
  reader.expect(";");
  if (parameters) return void declareFunction(reader, token, type, parameters, wgsl).bodies.push("");
  // Babylon writes its constants, such as PI, in capitals.
  const isConstant = isConst || /^[A-Z_]+$/.test(token.text);
  const readOnlyAs = isConstant ? "a constant" : wgsl && "an input of the shader";
  declareVariable(reader, token, type, (name) => ({
    output: token.text.startsWith("gl_") ? token.text : name,
    wgsl: wgsl === `uniforms.${token.text}` ? `uniforms.${name}` : (wgsl ?? name),
    isConstant,
    readOnlyAs,
  }));
}

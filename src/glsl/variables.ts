import { isTypeName, readArraySuffix, readAssignment, readType } from "./expressions.js";
import { legalName, localName } from "./names.js";
import { macroConstant } from "./macros.js";
import type { Reader } from "./reader.js";
import type { Variable } from "./symbols.js";
import { isName, type Token } from "./tokens.js";
import { wgslType, type Type } from "./types.js";
import { enclosed, requireType } from "./values.js";

/** Firefox's WGSL compiler, naga 30, runs these only inside functions. A constant that needs one becomes a function. */
const unfoldedCall =
  /\b(mix|smoothstep|reflect|refract|faceForward|transpose|determinant|bitcast|(un)?pack2x16\w+)[(<]/;

/** Refuses a type that nothing can be stored as. */
export function requireStorable(reader: Reader, type: Type): Type {
  if (type.startsWith("void")) reader.fail("a variable cannot be void.");
  if (type.endsWith("[]")) reader.fail("this array needs a size.");
  return type;
}

export function declareVariable(
  reader: Reader,
  token: Token,
  type: Type,
  describe: (output: string) => Partial<Variable> = () => ({}),
): Variable {
  requireStorable(reader, type);
  const output = reader.claim(token);
  const { branch } = reader;
  const earlier = reader.scope.names.get(token.text);
  const variable: Variable = {
    kind: "variable",
    type,
    output,
    wgsl: output,
    line: token.line,
    branch,
    branches: [...(earlier?.kind === "variable" ? earlier.branches : []), branch],
    ...describe(output),
  };
  reader.scope.names.set(token.text, variable);
  return variable;
}

function readStruct(reader: Reader): Type {
  const token = reader.takeName();
  const fields = new Map<string, { type: Type; output: string }>();
  reader.expect("{");
  do {
    const base = readType(reader);
    reader.list(";", () => {
      const field = reader.takeName();
      if (fields.has(field.text)) reader.fail(`the field "${field.text}" is already declared.`);
      let output = /^[A-Z]/.test(field.text) ? localName(field.text) : legalName(field.text);
      while ([...fields.values()].some((other) => other.output === output)) output += "2";
      fields.set(field.text, { type: requireStorable(reader, readArraySuffix(reader, base)), output });
      field.output = output;
    });
  } while (!reader.accept("}"));
  let output = reader.claim(token);
  // WGSL has structs only at the top level, where that of a function needs a name of its own.
  if (reader.caller) output = token.output = legalName(`${reader.caller.output}_${output}_${reader.structs.size}`);
  const struct = { kind: "struct", output, fields, line: token.line, branch: reader.branch } as const;
  reader.scope.names.set(token.text, struct);
  reader.structs.set(output, struct);
  const members = [...fields.values()].map(({ type, output }) => `${output}: ${wgslType(type)},`);
  reader.topLevel.push(`struct ${output} {`, ...members, "}");
  return output;
}

/** A type, or the definition of a struct. */
export const readTypeOrStruct = (reader: Reader): Type =>
  reader.accept("struct") ? readStruct(reader) : (reader.accept(macroConstant)?.text ?? readType(reader));

/** Whether a declaration comes next, and not an expression that starts with a constructor. */
export function startsDeclaration(reader: Reader): boolean {
  const first = reader.peek();
  if (/^(const|struct|highp|mediump|lowp)$/.test(first)) return true;
  if (!isTypeName(reader, first)) return isName(first) && !reader.find(first) && isName(reader.peek(1));
  let ahead = 1;
  if (reader.peek(1) === "[") while (!/^]?$/.test(reader.peek(ahead++)));
  return reader.peek(ahead) !== "(";
}

/** Reads the names and initial values that follow a type, and the semicolon. */
export function readDeclarators(reader: Reader, base: Type, isConstant: boolean): void {
  const isGlobal = !reader.caller;
  const typeToken = reader.last;
  reader.list(";", () => {
    const token = reader.takeName();
    const subject = `the value of "${token.text}"`;
    let type = readArraySuffix(reader, base);
    const [statements, value] = reader.capture(() => reader.accept("=") && readAssignment(reader));
    if (value?.type.startsWith(type.slice(0, -1)) && type.endsWith("[]")) type = value.type;
    if (value && type === macroConstant) type = typeToken.output = value.type;
    if (value) requireType(reader, value, type, subject);
    else if (isConstant) reader.fail(`the constant "${token.text}" needs a value.`);
    if (value && (isConstant || isGlobal) && (!value.isConstant || statements.length)) {
      reader.fail(`${subject} must be constant. ${isGlobal ? "Assign it in a function." : 'Remove "const".'}`);
    }
    const traits = isConstant ? { isConstant, number: value?.number, readOnlyAs: "a constant" } : {};
    if (value && isConstant && isGlobal && unfoldedCall.test(value.wgsl)) {
      const describe = (name: string) => ({ ...traits, wgsl: `${name}()`, atTopLevel: enclosed(value) });
      const { wgsl } = declareVariable(reader, token, type, describe);
      return reader.emit(`fn ${wgsl} -> ${wgslType(type)} {`, `return ${value.wgsl};`, "}");
    }
    const { output } = declareVariable(reader, token, type, () => traits);
    const keyword = isGlobal ? (isConstant ? "const" : "var<private>") : isConstant ? "let" : "var";
    reader.emit(statements, `${keyword} ${output}: ${wgslType(type)}${value ? ` = ${value.wgsl}` : ""};`);
  });
}

import { parseInteger, precedenceOf } from "./arithmetic.js";
import { callFunction, redirectTextureCall, refuseUnknown } from "./calls.js";
import { construct } from "./constructors.js";
import { isKeyword, suggestName } from "./names.js";
import { assign, binary, choose, unary } from "./operators.js";
import type { Reader } from "./reader.js";
import { isName } from "./tokens.js";
import { elementsOf, isArray, isBasic, isNumeric, isVector, rowsOf, scalarOf, type Type } from "./types.js";
import { derive, dropValue, enclosed, hold, literal, Operands, requireType, swizzle, type Value } from "./values.js";

const maxFloat = 3.4028234663852886e38;
/** WGSL promises arrays of 2,047 elements in an initialiser, and drivers give up long before this. */
const maxArraySize = 65_536;

export const isTypeName = (reader: Reader, name: string): boolean =>
  name === "void" || isBasic(name) || reader.find(name)?.kind === "struct";

/** Reads an int or uint that is known without a material. */
export function readWholeNumber(reader: Reader, subject: string): Value & { number: number } {
  const { type, number } = readConditional(reader);
  if (number === undefined || !type.endsWith("int")) reader.fail(`${subject} must be a constant whole number.`);
  return { ...literal(type, number), number };
}

/** Reads `[4]` or `[]` after a type or a name, if that comes next. */
export function readArraySuffix(reader: Reader, type: Type): Type {
  if (!reader.accept("[")) return type;
  const size = reader.peek() === "]" ? undefined : readWholeNumber(reader, "the size of an array").number;
  if (size! < 1 || size! > maxArraySize) reader.fail(`the size of an array must be from 1 to ${maxArraySize}.`);
  reader.expect("]");
  if (isArray(type) || reader.peek() === "[") reader.fail("GLSL ES 3.00 has no arrays of arrays.");
  return `${type}[${size ?? ""}]`;
}

export function readType(reader: Reader): Type {
  reader.accept("highp", "mediump", "lowp");
  const token = reader.take();
  const { text } = token;
  if (/^[iu]?sampler/.test(text)) reader.fail(`${text} is not supported. Declare a texture parameter, and read that.`);
  if (!isTypeName(reader, text)) reader.fail(`"${text}" is not a type.`);
  token.output = reader.find(text)?.output;
  return readArraySuffix(reader, token.output ?? text.replace(/^mat(\d)x\1$/, "mat$1"));
}

function readNumber(reader: Reader, text: string): Value {
  const integer = parseInteger(text);
  if (integer !== undefined && integer < 2 ** 32) return literal(/u$/i.test(text) ? "uint" : "int", integer);
  const isFloat = /^((\d+\.\d*|\.\d+)(e[-+]?\d+)?|\d+e[-+]?\d+)f?$/i.test(text);
  if (!isFloat || Math.fround(parseFloat(text)) === Infinity)
    reader.fail(`"${text}" is not a number that GLSL can hold.`);
  return literal("float", Math.min(parseFloat(text), maxFloat));
}

function readArguments(reader: Reader): Value[] {
  const operands = new Operands(reader);
  reader.expect("(");
  if (reader.peek(1) === ")") reader.accept("void");
  reader.list(")", () => operands.add(readAssignment(reader)));
  return operands.finish();
}

function readPrimary(reader: Reader): Value {
  if (isTypeName(reader, reader.peek())) return construct(reader, readType(reader), readArguments(reader));
  const token = reader.take();
  const { text } = token;
  if (text === "(") {
    const value = readExpression(reader);
    reader.expect(")");
    return value;
  }
  if (/^\.?\d/.test(text)) return readNumber(reader, text);
  if (text === "true" || text === "false") return literal("bool", +(text === "true"));
  if (!isName(text) || isKeyword(text)) reader.fail(`expected a value, not "${text}".`);
  if (reader.peek() === "(") return callFunction(reader, redirectTextureCall(reader, token), readArguments(reader));

  const variable = reader.find(text) ?? refuseUnknown(reader, token);
  if (variable.kind !== "variable") reader.fail(`"${text}" is a function. Call it: ${text}(…).`);
  token.output = variable.output;
  reader.requireDeclared(token, variable.branches);
  const { type, isConstant, branch } = variable;
  const wgsl = (!reader.caller && variable.atTopLevel) || variable.wgsl;
  // Another branch may give a constant another value.
  const number = reader.branch.startsWith(branch) ? variable.number : undefined;
  return { type, wgsl, isConstant, number, place: { variable, name: text, base: wgsl } };
}

function readMember(reader: Reader, value: Value): Value {
  const token = reader.take();
  const { text } = token;
  const { type, place } = value;
  const elements = elementsOf(type);
  if (text === "length" && elements && isArray(type) && reader.accept("(")) {
    reader.expect(")");
    return literal("int", elements.count);
  }
  const fields = reader.structs.get(type)?.fields;
  if (fields) {
    const field = fields.get(text) ?? reader.fail(`${type} has no field "${text}".${suggestName(text, fields.keys())}`);
    token.output = field.output;
    const wgsl = `${enclosed(value)}.${field.output}`;
    return { ...derive(field.type, wgsl, [value]), place: place && { ...place, base: wgsl } };
  }
  const sets = isVector(type) && text.length <= 4 ? ["xyzw", "rgba", "stpq"] : [];
  const set = sets.find((set) => [...text].every((letter) => set.slice(0, rowsOf(type)).includes(letter)));
  if (!set) reader.fail(`${type} has no component "${text}".`);
  const pick = (from: string) => [...text].map((letter) => from[set.indexOf(letter)]).join("");
  const result = swizzle(value, set === "rgba" ? text : pick("xyzw"));
  if (!place || new Set(text).size < text.length) return result;
  const letters = pick(place.swizzle ?? "xyzw");
  const part = letters.length > 1 ? { swizzle: letters } : { base: `${place.base}.${letters}`, swizzle: undefined };
  return { ...result, place: { ...place, ...part } };
}

function readIndex(reader: Reader, indexed: Value): Value {
  const { place } = indexed;
  const elements = elementsOf(indexed.type) ?? reader.fail(`${indexed.type} cannot be indexed.`);
  const operands = new Operands(reader).add(indexed);
  let index = readExpression(reader);
  reader.expect("]");
  if (index.type !== "uint") requireType(reader, index, "int", "an index");
  if (index.number! < 0 || index.number! >= elements.count) {
    reader.fail(`index ${index.number} is outside ${indexed.type}.`);
  }
  // An assignment may mention its target several times.
  if (index.hasCalls) index = hold(reader, index);
  const [value] = place ? [indexed] : operands.finish();
  const wgsl = `${enclosed(value)}[${index.number ?? index.wgsl}]`;
  const result = derive(elements.type, wgsl, [value, index]);
  return place && !place.swizzle ? { ...result, place: { ...place, base: wgsl } } : result;
}

function increment(reader: Reader, target: Value, operator: string): Value {
  if (!isNumeric(target.type)) reader.fail(`"${operator}" does not apply to ${target.type}.`);
  return assign(reader, target, `${operator[0]}=`, literal(scalarOf(target.type), 1));
}

function readUnary(reader: Reader): Value {
  const prefix = reader.accept("-", "+", "!", "~", "++", "--")?.text;
  if (prefix) {
    const operand = reader.nested(() => readUnary(reader));
    return prefix.length > 1 ? increment(reader, operand, prefix) : unary(reader, prefix, operand);
  }
  let value = readPrimary(reader);
  for (let token; (token = reader.accept(".", "[", "++", "--"));) {
    if (token.text === ".") value = readMember(reader, value);
    else if (token.text === "[") value = readIndex(reader, value);
    else {
      const { type, wgsl } = hold(reader, value);
      const setUp = reader.statements.at(-1);
      increment(reader, value, token.text);
      value = { type, wgsl, setUp };
    }
  }
  return value;
}

function readBinary(reader: Reader, level: number): Value {
  let left = readUnary(reader);
  while (precedenceOf(reader.peek()) >= level) {
    const operator = reader.take().text;
    const [statements, right] = reader.capture(() => readBinary(reader, precedenceOf(operator) + 1));
    if (statements.length && (operator === "&&" || operator === "||") && left.type === "bool") {
      // The right side runs only if the left does not decide.
      const undecided = operator === "&&" ? left : unary(reader, "!", left);
      requireType(reader, right, "bool", `the value after "${operator}"`);
      left = choose(reader, undecided, [statements, right], [[], literal("bool", +(operator === "||"))]);
      continue;
    }
    if (statements.length && !left.isConstant) left = hold(reader, left);
    reader.emit(statements);
    left = binary(reader, left, operator, right);
  }
  return left;
}

/** WebGL 2.0 allows these operators less than GLSL does, so code that breaks its rule would run only on WebGPU. */
function requireBasic(reader: Reader, { type }: Value, operator: string): void {
  if (!isBasic(type)) reader.fail(`WebGL does not allow "${operator}" on ${type}. Use separate statements.`);
}

function readConditional(reader: Reader): Value {
  const condition = readBinary(reader, 1);
  if (!reader.accept("?")) return condition;
  requireType(reader, condition, "bool", "a condition");
  const yes = reader.capture(() => readExpression(reader));
  reader.expect(":");
  const no = reader.capture(() => readAssignment(reader));
  requireBasic(reader, yes[1], "?:");
  return choose(reader, condition, yes, no);
}

/** An expression without a comma at its top. */
export function readAssignment(reader: Reader): Value {
  return reader.nested(() => {
    const left = readConditional(reader);
    if (!/^([-+*/%&|^]|<<|>>)?=$/.test(reader.peek())) return left;
    return assign(reader, left, reader.take().text, readAssignment(reader));
  });
}

export function readExpression(reader: Reader): Value {
  let value = readAssignment(reader);
  while (reader.accept(",")) {
    requireBasic(reader, value, ",");
    dropValue(reader, value);
    value = { ...readAssignment(reader), isConstant: false, number: undefined, place: undefined };
    requireBasic(reader, value, ",");
  }
  return value;
}

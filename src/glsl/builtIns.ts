// The built-in functions of GLSL ES 3.00, chapter 8, apart from those that read textures.
import { callMatrixFunction, matrixFunctions } from "./matrixFunctions.js";
import { infix } from "./operators.js";
import type { Reader } from "./reader.js";
import { describeCall } from "./symbols.js";
import { isScalar, rowsOf, scalarOf, vectorOf, wgslType, type Type } from "./types.js";
import { build, call, derive, enclosed, hold, literal, reusable, store, swizzle, widen, type Value } from "./values.js";

/**
 * Each signature is a result and then the parameters. F, I, U and B are float, int, uint and bool, or vectors of them,
 * all of one size. Lower-case letters are scalars, and a digit is a float vector of that size.
 */
const signatures: Record<string, string> = {
  "radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt inversesqrt": "FF",
  "floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth": "FF",
  atan: "FF FFF",
  "pow reflect modf": "FFF",
  "abs sign": "FF II",
  mod: "FFF FFf",
  "min max": "FFF FFf III IIi UUU UUu",
  clamp: "FFFF FFff IIII IIii UUUU UUuu",
  mix: "FFFF FFFf FFFB",
  step: "FFF FfF",
  smoothstep: "FFFF FffF",
  "isnan isinf": "BF",
  floatBitsToInt: "IF",
  floatBitsToUint: "UF",
  intBitsToFloat: "FI",
  uintBitsToFloat: "FU",
  "packSnorm2x16 packUnorm2x16 packHalf2x16": "u2",
  "unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16": "2u",
  length: "fF",
  "distance dot": "fFF",
  cross: "333",
  faceforward: "FFFF",
  refract: "FFFf",
  "lessThan lessThanEqual greaterThan greaterThanEqual": "BFF BII BUU",
  "equal notEqual": "BFF BII BUU BBB",
  "any all": "bB",
  not: "BB",
};

const scalars: Record<string, Type> = { f: "float", i: "int", u: "uint", b: "bool" };
const comparisons: Record<string, string> = {
  lessThan: "<",
  lessThanEqual: "<=",
  greaterThan: ">",
  greaterThanEqual: ">=",
  equal: "==",
  notEqual: "!=",
};
const renamed: Record<string, string> = {
  inversesqrt: "inverseSqrt",
  roundEven: "round",
  faceforward: "faceForward",
  dFdx: "dpdx",
  dFdy: "dpdy",
};

export const builtInNames = (): string[] => [...Object.keys(signatures).join(" ").split(" "), ...matrixFunctions];

function resultType(name: string, patterns: string, values: Value[]): Type | undefined {
  const needsVectors = name in comparisons || /^(any|all|not)$/.test(name);
  for (const pattern of patterns.split(" ")) {
    for (let size = needsVectors ? 2 : 1; size <= 4; size++) {
      const [result, ...parameters] = [...pattern].map(
        (letter) => scalars[letter] ?? (+letter ? `vec${letter}` : vectorOf(scalars[letter.toLowerCase()], size)),
      );
      if (parameters.join() === values.map(({ type }) => type).join()) return result;
    }
  }
  return undefined;
}

function translateCall(reader: Reader, name: string, type: Type, values: Value[]): Value {
  const [x, y, z] = values;
  const widened = (all: Value[]) => all.map((value) => widen(value, type));
  if (name in comparisons) return infix(type, x, comparisons[name], y);
  if (name.includes("Bits")) return call(type, `bitcast<${wgslType(type)}>`, values);
  const [, verb, format] = /^(\w*pack)(\w+)2x16$/.exec(name) ?? [];
  if (verb) return call(type, `${verb}2x16${format === "Half" ? "float" : format.toLowerCase()}`, values);

  switch (name) {
    case "not":
      return derive(type, `!${enclosed(x)}`, values, "sign");
    case "atan":
      return call(type, y ? "atan2" : name, values);
    case "mod": {
      // WGSL's % rounds toward zero, and mod rounds down.
      const [a, b] = values.map((value) => reusable(reader, value));
      return infix(type, a, "-", infix(type, b, "*", call(type, "floor", [infix(type, a, "/", b)])));
    }
    case "modf": {
      const whole = hold(reader, x);
      store(reader, y, call(type, "trunc", [whole]));
      return infix(type, whole, "-", call(type, "trunc", [whole]));
    }
    case "isnan":
    case "isinf": {
      // IEEE 754: without the sign, infinity is 0x7f800000 and every NaN is above it.
      const bitsType = vectorOf("uint", rowsOf(type));
      const bits = call(bitsType, `bitcast<${wgslType(bitsType)}>`, values);
      const magnitude = infix(bitsType, bits, "&", widen(literal("uint", 0x7fffffff), type));
      return infix(type, magnitude, name === "isnan" ? ">" : "==", widen(literal("uint", 0x7f800000), type));
    }
    case "mix":
      return call(type, scalarOf(z.type) === "bool" ? "select" : name, values);
    case "smoothstep":
      if (x.number !== undefined && x.number === y.number) reader.fail("smoothstep needs different edges. Use step().");
      // Falling edges are common in GLSL, and some WGSL compilers refuse them as constants.
      if (x.number! > y.number!) return infix(type, literal("float", 1), "-", call(type, name, widened([y, x, z])));
      return call(type, name, widened(values));
    case "min":
    case "max":
    case "clamp":
    case "step":
      return call(type, name, widened(values));
    case "dFdx":
    case "dFdy":
    case "fwidth":
      if (reader.options.stage === "vertex") reader.fail(`${name} works only in the fragment stage.`);
      // Babylon puts a factor before each dpdy, so it needs parentheses after a "/".
      return { ...call(type, renamed[name] ?? name, values), isConstant: false, operator: name === "dFdy" ? name : "" };
  }
  if (isScalar(x.type) && /^(dot|normalize|reflect|refract|faceforward)$/.test(name)) {
    // WGSL has these only for vectors.
    const lift = (value: Value, at: number) =>
      name === "refract" && at === 2 ? value : build("vec2", [value, literal("float", 0)]);
    const result = call(name === "dot" ? type : "vec2", renamed[name] ?? name, values.map(lift));
    return name === "dot" ? result : swizzle(result, "x");
  }
  return call(type, renamed[name] ?? name, values);
}

/** @returns undefined if GLSL has no function of this name */
export function callBuiltIn(reader: Reader, name: string, values: Value[]): Value | undefined {
  const refuse = () =>
    reader.fail(
      `there is no ${describeCall(name, values)}.` +
        (values.some(({ type }) => type === "int") ? " GLSL converts nothing by itself: write 1.0 for 1." : ""),
    );
  if (matrixFunctions.includes(name)) return callMatrixFunction(reader, name, values) ?? refuse();
  const patterns = Object.entries(signatures).find(([names]) => ` ${names} `.includes(` ${name} `))?.[1];
  return patterns ? translateCall(reader, name, resultType(name, patterns, values) ?? refuse(), values) : undefined;
}

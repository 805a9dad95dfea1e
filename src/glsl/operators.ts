import { calculate, precedenceOf } from "./arithmetic.js";
import type { Reader } from "./reader.js";
import {
  columnsOf,
  isInteger,
  isMatrix,
  isNumeric,
  isScalar,
  isVector,
  matrixOf,
  rowsOf,
  scalarOf,
  vectorOf,
  wgslType,
  type Type,
} from "./types.js";
import {
  build,
  call,
  convert,
  derive,
  enclosed,
  literal,
  partsOf,
  requireType,
  reusable,
  store,
  widen,
  type Value,
} from "./values.js";

const isArithmetic = (operator = "") => /^[-+*/%]$/.test(operator);

/** Two operands and an operator, unchecked. */
export function infix(type: Type, left: Value, operator: string, right: Value): Value {
  const level = precedenceOf(operator);
  // WGSL gives bit operators no precedence, and none to && over ||.
  const operand = (value: Value, least: number) => {
    const isBare = value.operator === "sign" || (isArithmetic(value.operator) && !/^([&|^]|<<|>>)$/.test(operator));
    const isChain = value === left && value.operator === operator && /^(&&|\|\|)$/.test(operator);
    return isChain || (isBare && (precedenceOf(value.operator!) || Infinity) >= least) ? value.wgsl : enclosed(value);
  };
  const wgsl = `${operand(left, level)} ${operator} ${operand(right, level + 1)}`;
  // In a list, WGSL would read `a < b, c > d` as a template.
  return /^[<>]/.test(operator)
    ? derive(type, `(${wgsl})`, [left, right])
    : derive(type, wgsl, [left, right], operator);
}

function areEqual(reader: Reader, left: Value, right: Value): Value {
  if (isScalar(left.type)) return infix("bool", left, "==", right);
  if (isVector(left.type)) return call("bool", "all", [infix("", left, "==", right)]);
  const [lefts, rights] = [partsOf(reader, left), partsOf(reader, right)];
  return lefts.map((part, at) => areEqual(reader, part, rights[at])).reduce((a, b) => infix("bool", a, "&&", b));
}

/** The type of a product in the sense of linear algebra, if the sizes fit. */
function productType(left: Type, right: Type): Type | undefined {
  if (isVector(left)) return rowsOf(left) === rowsOf(right) ? vectorOf("float", columnsOf(right)) : undefined;
  if (columnsOf(left) !== rowsOf(right)) return undefined;
  return isVector(right) ? vectorOf("float", rowsOf(left)) : matrixOf(columnsOf(right), rowsOf(left));
}

/** An operator on each pair of columns, where either side may be a scalar. */
export function byColumn(reader: Reader, type: Type, left: Value, operator: string, right: Value): Value {
  const [lefts, rights] = [left, right].map((side) =>
    isScalar(side.type) ? Array<Value>(columnsOf(type)).fill(reusable(reader, side)) : partsOf(reader, side),
  );
  const columns = lefts.map((column, at) => infix("", column, operator, rights[at]));
  return build(type, columns);
}

/** GLSL ES 3.00, section 5.9. Undefined if the operator does not apply to these types. */
function apply(reader: Reader, left: Value, operator: string, right: Value): Value | undefined {
  const [a, b] = [left.type, right.type];
  if (/^(&&|\|\||\^\^)$/.test(operator)) {
    return a === "bool" && b === "bool" ? infix(a, left, operator === "^^" ? "!=" : operator, right) : undefined;
  }
  if (operator === "==" || operator === "!=") {
    if (a !== b || a === "void") return undefined;
    if (isScalar(a)) return infix("bool", left, operator, right);
    const equal = areEqual(reader, left, right);
    return operator === "==" ? equal : unary(reader, "!", equal);
  }
  if (!isNumeric(a) || !isNumeric(b)) return undefined;
  if (/^[<>]=?$/.test(operator)) return a === b && isScalar(a) ? infix("bool", left, operator, right) : undefined;
  if (operator === "<<" || operator === ">>") {
    if (!isInteger(a) || !isInteger(b) || !(isScalar(b) || rowsOf(a) === rowsOf(b))) return undefined;
    if ((right.number ?? 0) >>> 0 > 31) reader.fail(`a shift must be by 0 to 31 bits, not ${right.number}.`);
    return infix(a, left, operator, widen(convert(right, "uint"), a));
  }
  if (scalarOf(a) !== scalarOf(b)) return undefined;
  const hasScalar = isScalar(a) || isScalar(b);
  const hasMatrix = isMatrix(a) || isMatrix(b);
  if (operator === "*" && hasMatrix && !hasScalar) {
    const type = productType(a, b);
    return type ? infix(type, left, operator, right) : undefined;
  }
  const type = isScalar(a) ? b : a;
  if ((a !== b && !hasScalar) || (/[%&|^]/.test(operator) && !isInteger(type))) return undefined;
  if (/[/%]/.test(operator) && right.number === 0 && (isInteger(type) || left.isConstant)) {
    reader.fail("this divides by zero, which WGSL refuses.");
  }
  if (/[&|^]/.test(operator)) return infix(type, widen(left, type), operator, widen(right, type));
  const isNative = !hasMatrix || operator === "*" || (operator !== "/" && !hasScalar);
  return isNative ? infix(type, left, operator, right) : byColumn(reader, type, left, operator, right);
}

export function binary(reader: Reader, left: Value, operator: string, right: Value): Value {
  const result = apply(reader, left, operator, right);
  if (!result) {
    const scalars = [scalarOf(left.type), scalarOf(right.type)];
    const isMixed = scalars[0] !== scalars[1] && isNumeric(left.type) && isNumeric(right.type);
    const remedy = isMixed
      ? " GLSL converts nothing by itself: write 2.0 for 2, or use float(…)."
      : operator === "%" && scalars[0] === "float" && " Use mod().";
    reader.fail(`"${operator}" does not apply to ${left.type} and ${right.type}.${remedy || ""}`);
  }
  if (left.number === undefined || right.number === undefined) return result;
  const number = calculate(operator, left.number, right.number, left.type);
  // Whole numbers wrap in GLSL, where WGSL refuses a constant that overflows.
  return isInteger(result.type) ? literal(result.type, number) : { ...result, number };
}

export function unary(reader: Reader, operator: string, value: Value): Value {
  const { type, number } = value;
  const applies = operator === "!" ? type === "bool" : operator === "~" ? isInteger(type) : isNumeric(type);
  if (!applies) reader.fail(`"${operator}" does not apply to ${type}.`);
  if (operator === "+") return { ...value, place: undefined };
  if (number !== undefined) return literal(type, operator === "-" ? -number : operator === "~" ? ~number : +!number);
  if (operator === "-" && isMatrix(type)) return infix(type, value, "*", literal("float", -1));
  if (operator === "-" && scalarOf(type) === "uint") return infix(type, literal("uint", 0), "-", value);
  return derive(type, operator + enclosed(value), [value], "sign");
}

/** @param operator `=`, `+=` and so on */
export function assign(reader: Reader, target: Value, operator: string, value: Value): Value {
  const { type, place } = target;
  const subject = `the value for "${place?.name ?? "this"}"`;
  if (operator === "=") store(reader, target, requireType(reader, value, type, subject));
  else {
    const result = requireType(reader, binary(reader, target, operator.slice(0, -1), value), type, subject);
    if (isArithmetic(operator[0]) && !isMatrix(type) && !place?.swizzle) store(reader, target, value, operator);
    else store(reader, target, result);
  }
  return { type, wgsl: target.wgsl };
}

/** An operand that is evaluated only under a condition, with the statements that it needs. */
export type Branch = [statements: string[], value: Value];

/** `condition ? yes : no`. */
export function choose(reader: Reader, condition: Value, yes: Branch, no: Branch): Value {
  const { type } = yes[1];
  requireType(reader, no[1], type, 'the value after ":"');
  // `select` evaluates both sides.
  if ([yes, no].every(([statements, value]) => !statements.length && !value.hasCalls)) {
    const all = [no[1], yes[1], condition];
    if (condition.number !== undefined) {
      const { wgsl, operator, number } = all[condition.number];
      const chosen = derive(type, wgsl, all, operator);
      return { ...chosen, number: chosen.isConstant ? number : undefined };
    }
    if (isScalar(type) || isVector(type)) return call(type, "select", all);
  }
  const name = reader.temporary();
  const run = ([statements, value]: Branch) => [...statements, `${name} = ${value.wgsl};`];
  reader.emit(`var ${name}: ${wgslType(type)};`, `if ${condition.wgsl} {`, run(yes), "} else {", run(no), "}");
  return { type, wgsl: name };
}

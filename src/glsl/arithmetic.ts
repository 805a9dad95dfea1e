// Arithmetic on numbers that are known while translating: in #if lines, array sizes and case labels.

const levels = ["||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];

/** How tightly a binary operator binds, from 1 up, or 0 for any other token (GLSL ES 3.00, section 5.1). */
export const precedenceOf = (text: string): number => levels.findIndex((level) => level.split(" ").includes(text)) + 1;

/** The result of a binary operator on two scalars of one type, with 1 and 0 for true and false. */
export function calculate(operator: string, a: number, b: number, type: string): number {
  const isFloat = type === "float";
  const results: Record<string, number | boolean> = {
    "||": !!(a || b),
    "^^": a !== b,
    "&&": !!(a && b),
    "|": a | b,
    "^": a ^ b,
    "&": a & b,
    "==": a === b,
    "!=": a !== b,
    "<": a < b,
    ">": a > b,
    "<=": a <= b,
    ">=": a >= b,
    "<<": a << b,
    ">>": type === "uint" ? a >>> b : a >> b,
    "+": a + b,
    "-": a - b,
    "*": isFloat ? a * b : Math.imul(a, b),
    "/": a / b,
    "%": a % b,
  };
  return wrap(Number(results[operator]), type);
}

/** A number as a scalar of `type` holds it. */
export const wrap = (number: number, type: string): number =>
  type === "float" ? number : type === "uint" ? number >>> 0 : type === "int" ? number | 0 : Number(number !== 0);

/** The value of a decimal, octal or hexadecimal literal, or undefined for any other text. */
export function parseInteger(text: string): number | undefined {
  const digits = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)u?$/i.exec(text)?.[1];
  return digits === undefined ? undefined : /^0\d/.test(digits) ? parseInt(digits, 8) : Number(digits);
}

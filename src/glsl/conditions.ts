import { calculate, parseInteger, precedenceOf } from "./arithmetic.js";
import { GlslError, isName } from "./tokens.js";

/** A test of the material's defines, and its opposite. Babylon's preprocessor cannot negate a parenthesis. */
export interface Test {
  readonly holds: string;
  readonly fails: string;
  /** The define, where the test is nothing but its name. */
  readonly define?: string;
}

const opposites: Record<string, string> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };
const mirrored: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=" };

function combine(operator: string, a: Test | number, b: Test | number): Test | number | undefined {
  if (typeof a === "number") {
    return typeof b === "number" ? calculate(operator, a, b, "int") : combine(mirrored[operator] ?? operator, b, a);
  }
  const opposite = opposites[operator];
  if (opposite) {
    const other = typeof b === "number" ? b : b.define;
    if (!a.define || other === undefined) return undefined;
    return { holds: `${a.define} ${operator} ${other}`, fails: `${a.define} ${opposite} ${other}` };
  }
  if (operator !== "&&" && operator !== "||") return undefined;
  if (typeof b === "number") return !!b === (operator === "&&") ? a : Number(!!b);
  const both = (key: "holds" | "fails") =>
    [a[key], b[key]].map((text) => (text.includes("||") ? `(${text})` : text)).join(" && ");
  const either = (key: "holds" | "fails") => `${a[key]} || ${b[key]}`;
  return operator === "&&"
    ? { holds: both("holds"), fails: either("fails") }
    : { holds: either("holds"), fails: both("fails") };
}

/**
 * Evaluates the expression of an #if as far as it can be without a material.
 * @param words its tokens, with the text's own macros already replaced
 * @param nameDefine gives a define's name in the finished shader
 */
export function readCondition(words: string[], line: number, nameDefine: (name: string) => string): Test | number {
  let at = 0;
  const fail = (): never => {
    throw new GlslError(line, "this condition cannot be read. Use defined(), comparisons, !, && and ||.");
  };
  const operand = (): Test | number => {
    const word = words[at++] ?? fail();
    if (word === "(") {
      const inner = expression(1);
      return words[at++] === ")" ? inner : fail();
    }
    if (word === "!" || word === "-" || word === "defined") {
      const inner = operand();
      if (typeof inner === "number") return word === "!" ? Number(!inner) : word === "-" ? -inner : inner;
      if (word === "-") fail();
      return word === "!" ? { holds: inner.fails, fails: inner.holds } : { holds: inner.holds, fails: inner.fails };
    }
    if (!isName(word)) return parseInteger(word) ?? fail();
    const define = nameDefine(word);
    return { define, holds: `defined(${define})`, fails: `!defined(${define})` };
  };
  const expression = (level: number): Test | number => {
    let left = operand();
    while (precedenceOf(words[at]) >= level) {
      const operator = words[at++];
      left = combine(operator, left, expression(precedenceOf(operator) + 1)) ?? fail();
    }
    return left;
  };
  const result = expression(1);
  return at === words.length ? result : fail();
}

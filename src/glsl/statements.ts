import { readExpression, readWholeNumber } from "./expressions.js";
import type { Reader } from "./reader.js";
import { dropValue, enclosed, requireType } from "./values.js";
import { readDeclarators, readTypeOrStruct, startsDeclaration } from "./variables.js";

/** What `break` and `continue` may leave. */
interface Enclosing {
  readonly inLoop?: boolean;
  readonly inSwitch?: boolean;
}

/**
 * Reads statements up to one of `ends`, which is not taken.
 * @returns whether the last of them jumps, so that the end is never reached
 */
export function readStatements(reader: Reader, within: Enclosing, ends = ["}"]): boolean {
  const { branch } = reader;
  let jumps = false;
  while (!ends.includes(reader.peek())) {
    const directive = reader.acceptDirective();
    if (directive) reader.emit(directive);
    jumps = !directive && readStatement(reader, within);
    if (!reader.branch.startsWith(branch)) break;
  }
  if (reader.branch !== branch) reader.fail("an #if must end in the block or case in which it starts.");
  return jumps;
}

/** The WGSL of a statement that is the body of another, without braces. */
function readBody(reader: Reader, within: Enclosing): [statements: string[], jumps: boolean] {
  const read = () => {
    if (!reader.accept("{")) return readStatement(reader, within);
    const jumps = readStatements(reader, within);
    reader.expect("}");
    return jumps;
  };
  return reader.capture(() => reader.scoped(read));
}

const readTest = (reader: Reader) => requireType(reader, readExpression(reader), "bool", "a condition");

function parenthesized<T>(reader: Reader, read: (reader: Reader) => T): T {
  reader.expect("(");
  const result = read(reader);
  reader.expect(")");
  return result;
}

function readIf(reader: Reader, within: Enclosing): boolean {
  const { wgsl } = parenthesized(reader, readTest);
  const [yes, yesJumps] = readBody(reader, within);
  reader.emit(`if ${wgsl} {`, yes);
  if (!reader.accept("else")) return (reader.emit("}"), false);
  const isChain = reader.peek() === "if";
  const [no, noJumps] = readBody(reader, within);
  if (isChain && no[0].startsWith("if ")) reader.emit(`} else ${no[0]}`, no.slice(1));
  else reader.emit("} else {", no, "}");
  return yesJumps && noJumps;
}

/** A declaration or an expression, with its semicolon. */
function readSimpleStatement(reader: Reader): void {
  if (startsDeclaration(reader)) {
    const isConstant = !!reader.accept("const");
    return readDeclarators(reader, readTypeOrStruct(reader), isConstant);
  }
  dropValue(reader, readExpression(reader));
  reader.expect(";");
}

function readLoop(reader: Reader, isFor: boolean): void {
  reader.expect("(");
  const [start] = reader.capture(() => isFor && !reader.accept(";") && readSimpleStatement(reader));
  const isEndless = isFor && reader.peek() === ";";
  const [beforeTest, test] = reader.capture(() => (isEndless ? { type: "bool", wgsl: "true" } : readTest(reader)));
  // Early versions of Babylon lose one semicolon of ";;".
  if (isFor) reader.expect(";").output = isEndless ? " true;" : ";";
  const [step] = reader.capture(() => isFor && reader.peek() !== ")" && dropValue(reader, readExpression(reader)));
  reader.expect(")");
  const [body] = readBody(reader, { inLoop: true });
  if (beforeTest.length || start.length > 1 || step.length > 1) {
    const exit = [`if !${enclosed(test)} {`, "break;", "}"];
    reader.emit("{", start, "loop {", beforeTest, exit, "{", body, "}", "continuing {", step, "}", "}", "}");
  } else {
    const header = `for (${start[0] ?? ";"} ${test.wgsl}; ${step[0]?.slice(0, -1) ?? ""})`;
    reader.emit(`${isFor ? header : `while ${test.wgsl}`} {`, body, "}");
  }
}

function readDo(reader: Reader): void {
  const [body] = readBody(reader, { inLoop: true });
  reader.expect("while");
  const [beforeTest, test] = reader.capture(() => parenthesized(reader, readTest));
  reader.expect(";");
  reader.emit("loop {", "{", body, "}", "continuing {", beforeTest, `break if !${enclosed(test)};`, "}", "}");
}

/** WGSL's cases do not fall through, so each holds the code of those that it would fall into. */
function readSwitch(reader: Reader, within: Enclosing): void {
  const selector = parenthesized(reader, readExpression);
  if (selector.type !== "uint") requireType(reader, selector, "int", "the value of a switch");
  const cases: { labels: string[]; body: string[]; jumps: boolean }[] = [];
  const seen = new Set<string>();
  reader.expect("{");
  while (!reader.accept("}")) {
    const labels: string[] = [];
    do {
      const value = reader.accept("default") ? undefined : reader.expect("case") && readWholeNumber(reader, "a case");
      const label = value ? requireType(reader, value, selector.type, "a case").wgsl : "default";
      if (seen.has(label)) reader.fail("the switch already has this case.");
      seen.add(label);
      labels.push(label);
      reader.expect(":");
    } while (reader.peek() === "case" || reader.peek() === "default");
    if (reader.peek() === "}") reader.fail('the last case needs a statement. Add "break;".');
    const read = () => readStatements(reader, { ...within, inSwitch: true }, ["case", "default", "}"]);
    const [body, jumps] = reader.capture(() => reader.scoped(read));
    cases.push({ labels, body, jumps });
  }
  reader.emit(`switch ${selector.wgsl} {`);
  cases.forEach(({ labels }, first) => {
    reader.emit(`case ${labels.join(", ")}: {`);
    let at = first;
    for (; !cases[at].jumps && cases[at + 1]; at++) reader.emit("{", cases[at].body, "}");
    reader.emit(cases[at].body, "}");
  });
  reader.emit(seen.has("default") ? [] : "default: {}", "}");
}

function readJump(reader: Reader, word: string, { inLoop, inSwitch }: Enclosing): void {
  let wgsl = word;
  if (word === "return") {
    const { name, result } = reader.caller!;
    const value = reader.peek() === ";" ? { type: "void", wgsl: "" } : readExpression(reader);
    requireType(reader, value, result, `the result of "${name}"`);
    if (result === "void") dropValue(reader, value);
    else wgsl += ` ${value.wgsl}`;
  } else if (word === "discard") {
    if (reader.options.stage === "vertex") reader.fail("discard works only in the fragment stage.");
    reader.written.add(word);
  } else if (!inLoop && !(inSwitch && word === "break")) reader.fail(`"${word}" is outside a loop.`);
  reader.expect(";");
  reader.emit(`${wgsl};`);
}

/** @returns whether it always jumps. A discarded fragment runs on in WGSL, so `discard` does not count. */
function readStatement(reader: Reader, within: Enclosing): boolean {
  if (reader.peek() === "{") {
    const [body, jumps] = readBody(reader, within);
    reader.emit("{", body, "}");
    return jumps;
  }
  const token = reader.accept("if", "for", "while", "do", "switch", "return", "break", "continue", "discard", ";");
  const word = token?.text;
  if (word === "if") return readIf(reader, within);
  if (!token) readSimpleStatement(reader);
  else if (word === "for" || word === "while") reader.scoped(() => readLoop(reader, word === "for"));
  else if (word === "do") readDo(reader);
  else if (word === "switch") readSwitch(reader, within);
  // Babylon drops empty statements.
  else if (word === ";") token.output = " {}";
  else {
    readJump(reader, token.text, within);
    return word !== "discard";
  }
  return false;
}

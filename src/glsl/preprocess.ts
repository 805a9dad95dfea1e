import { readCondition, type Test } from "./conditions.js";
import { Macros } from "./macros.js";
import { GlslError, tokenize, type Token } from "./tokens.js";

/** An #if that is open. */
interface Conditional {
  readonly line: number;
  readonly outerBranch: string;
  /** The present branch is read. */
  isLive: boolean;
  /** No later branch can be taken. */
  isSettled: boolean;
  /** It depends on the material, so it stays in the code for Babylon to evaluate. */
  isKept: boolean;
  hasElse?: boolean;
}

/** The name of a branch of the #if on `line`. A branch's name starts with those of the branches around it. */
const branchName = (outer: string, line: number) => `${outer}${line}/`;

export interface Preprocessed {
  /** The code with its macros expanded. Each #if line that depends on the material is one token. */
  readonly tokens: Token[];
  /** The branch that starts after each of those lines. */
  readonly branches: Map<Token, string>;
}

/**
 * @param nameDefine gives the name in the finished shader of a define that the text tests and does not make
 * @param nameMacro the same for one that it makes for some materials only
 */
export function preprocess(
  source: string,
  nameDefine: (name: string, line: number) => string,
  nameMacro: (name: string) => string,
): Preprocessed {
  const macros = new Macros();
  const open: Conditional[] = [];
  const parts: Token[][] = [];
  const branches = new Map<Token, string>();
  let code: Token[] = [];

  const flush = () => {
    parts.push(macros.expand(code));
    code = [];
  };
  const keep = (text: string, line: number, branch: string) => {
    const token = { text, line, followsSpace: true };
    parts.push([token]);
    branches.set(token, (macros.branch = branch));
  };
  /** What stands for a name after `defined`. A macro of some branches only is left for Babylon to test. */
  const testedAs = (name: string) => {
    const definitions = macros.inOtherBranches(name);
    const define = `${nameMacro(name)}DEFINED`;
    for (const { place, branch, name } of definitions) {
      const token = { ...name, text: `#define ${define}` };
      if (place[0]?.text !== token.text) place.unshift(token);
      branches.set(token, branch);
    }
    return macros.has(name) ? "1" : definitions.length ? define : name;
  };
  const evaluate = (command: string, rest: Token[], line: number): Test | number => {
    if (command === "else") return 1;
    const isOperand = (index: number) =>
      command.endsWith("def") || rest[index - (rest[index - 1]?.text === "(" ? 2 : 1)]?.text === "defined";
    const marked = rest.map((token, at) => (isOperand(at) ? { ...token, text: testedAs(token.text) } : token));
    const words = macros.expand(marked).map(({ text }) => text);
    const unsure = words.find((word) => macros.inOtherBranches(word).length);
    if (unsure)
      throw new GlslError(line, `the value of "${unsure}" depends on the material. Test it with if, not #if.`);
    return readCondition(command === "ifndef" ? ["!", ...words] : words, line, (name) => nameDefine(name, line));
  };
  const enter = (conditional: Conditional, command: string, test: Test | number, line: number) => {
    conditional.isLive = !!test;
    if (!test) return;
    const branch = branchName(conditional.outerBranch, line);
    if (typeof test === "number") {
      conditional.isSettled = true;
      if (conditional.isKept) keep("#else", line, branch);
      return;
    }
    const opening = command.endsWith("def") ? test.holds.replace(/^!?defined\((\w+)\)$/, `#${command} $1`) : "";
    keep(opening.startsWith("#") ? opening : `#${conditional.isKept ? "elif" : "if"} ${test.holds}`, line, branch);
    conditional.isKept = true;
  };

  const lines = tokenize(source);
  lines.forEach((all, index) => {
    const isLive = open.at(-1)?.isLive ?? true;
    const [{ text: first, line }, name, ...rest] = all;
    if (first !== "#") {
      if (isLive) for (const token of all) code.push(token);
      return;
    }
    flush();
    const command = name?.text ?? "pragma";
    if (/^if(n?def)?$/.test(command)) {
      const conditional = { line, outerBranch: macros.branch, isLive: false, isSettled: !isLive, isKept: false };
      open.push(conditional);
      // `#ifndef X` before `#define X` gives the text a default of its own, whatever the material defines.
      const [, next, defined] = lines[index + 1] ?? [];
      const isDefault =
        command === "ifndef" &&
        next?.text === "define" &&
        defined &&
        defined.text === rest[0]?.text &&
        !macros.inOtherBranches(defined.text).length;
      if (isLive)
        enter(conditional, command, isDefault ? +!macros.has(defined.text) : evaluate(command, rest, line), line);
    } else if (/^(elif|else|endif)$/.test(command)) {
      const conditional = open.at(-1);
      if (!conditional || (conditional.hasElse && command !== "endif")) {
        throw new GlslError(line, `this #${command} has no #if.`);
      }
      macros.branch = conditional.outerBranch;
      conditional.hasElse = command === "else";
      if (command !== "endif") {
        enter(conditional, command, conditional.isSettled ? 0 : evaluate(command, rest, line), line);
      } else if (open.pop()!.isKept) keep("#endif", line, conditional.outerBranch);
    } else if (isLive) {
      if (command === "define") macros.define(rest, line, parts[parts.push([]) - 1]);
      else if (command === "undef" && rest.length) macros.remove(rest[0]);
      else if (command === "error") throw new GlslError(line, `#error ${rest.map(({ text }) => text).join(" ")}`);
      else if (!/^(version|pragma|line)$/.test(command)) throw new GlslError(line, `#${command} is not supported.`);
    }
  });
  if (open.length) throw new GlslError(open[open.length - 1].line, "this #if lacks its #endif.");
  flush();
  return { tokens: parts.flat(), branches };
}

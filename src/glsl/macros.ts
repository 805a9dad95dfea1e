import { areCompiledTogether } from "./symbols.js";
import { GlslError, isName, type Token } from "./tokens.js";

interface Macro {
  readonly name: Token;
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
  /** The branch of an #if on the material's defines in which it was defined. */
  readonly branch: string;
  /** The code at its #define, which is empty unless the macro is needed outside that branch. */
  readonly place: Token[];
  /** Its definition in an earlier branch. */
  readonly other?: Macro;
}

/** Stands for the type of a constant that a macro became, which is that of its value. No text can spell it. */
export const macroConstant = "<type>";

/** Whether tokens mean the same with parentheses around them: a number, a name, a call, or something enclosed. */
function isOneOperand(tokens: readonly Token[]): boolean {
  let depth = 0;
  const outside = tokens.filter(({ text }) => (text === "(" ? depth++ : text === ")" ? --depth : depth) === 0);
  return /^(- )?([\w.][\w.+-]* )?(\( \) )?$/.test(outside.map(({ text }) => `${text} `).join("")) && !!tokens.length;
}

/** Macros that use each other can double at every step. No shader that a driver would take comes near this. */
const maxExpandedTokens = 500_000;

/** The #defines of one text. They are expanded here, since WGSL has none and they must not reach other plugins. */
export class Macros {
  /** The branch being read: "" outside any, and longer for each #if around it. */
  branch = "";
  private readonly macros = new Map<string, Macro>();
  private expandedTokens = 0;

  /**
   * @param tokens what follows `#define`
   * @param place where it stands in the code
   */
  define([name, ...rest]: Token[], line: number, place: Token[]): void {
    if (!name || !isName(name.text)) throw new GlslError(line, "#define needs a name.");
    const hasParameters = rest[0]?.text === "(" && !rest[0].followsSpace;
    const end = hasParameters ? rest.findIndex(({ text }) => text === ")") : -1;
    if (hasParameters && end < 0) throw new GlslError(line, `the parameters of "${name.text}" lack their ")".`);
    const parameters = hasParameters ? rest.slice(1, end).flatMap(({ text }) => (text === "," ? [] : text)) : undefined;
    const earlier = this.macros.get(name.text);
    if (earlier && earlier.branch !== this.branch && areCompiledTogether(earlier.branch, this.branch)) {
      throw new GlslError(line, `"${name.text}" is already defined. Define it once in each branch of the #if.`);
    }
    const other = earlier?.branch === this.branch ? earlier.other : earlier;
    this.macros.set(name.text, { name, parameters, body: rest.slice(end + 1), branch: this.branch, place, other });
  }

  remove({ text, line }: Token): void {
    const macro = this.macros.get(text);
    if (macro && macro.branch !== this.branch)
      throw new GlslError(line, `#undef "${text}" in the branch that defines it.`);
    if (macro?.other) this.macros.set(text, macro.other);
    else this.macros.delete(text);
  }

  /** Whether a macro is certain to be defined here. */
  has(name: string): boolean {
    const macro = this.macros.get(name);
    return !!macro && this.branch.startsWith(macro.branch);
  }

  /** The definitions of a macro that hold for some materials only. */
  inOtherBranches(name: string): Macro[] {
    const found: Macro[] = [];
    for (let macro = this.macros.get(name); macro && !this.has(name); macro = macro.other) found.push(macro);
    return found;
  }

  /** A macro whose value depends on the material becomes a constant in each branch, which both languages can have. */
  private declareConstants({ text, line }: Token): void {
    for (const { name, parameters, body, place } of this.inOtherBranches(text)) {
      if (place.some((token) => token.text === macroConstant)) continue;
      const value = this.expand(body, [text]);
      if (parameters || !isOneOperand(value)) {
        const problem = `"${text}" is defined inside an #if that depends on the material, and used outside it.`;
        throw new GlslError(line, `${problem} Give it one constant value, or write a function in each branch.`);
      }
      const word = (text: string) => ({ text, line: name.line, followsSpace: true });
      place.push(word("const"), word(macroConstant), word(text), word("="), ...value, word(";"));
    }
  }

  /** @param active the macros being expanded, which do not expand again */
  expand(tokens: readonly Token[], active: readonly string[] = []): Token[] {
    const result: Token[] = [];
    const rest = [...tokens].reverse();
    for (let token = rest.pop(); token; token = rest.pop()) {
      const { text, line } = token;
      const isActive = active.includes(text);
      const macro = !isActive && this.has(text) && this.macros.get(text);
      if (!macro && !isActive) this.declareConstants(token);
      if (!macro || (macro.parameters && rest.at(-1)?.text !== "(")) {
        result.push(token);
        continue;
      }
      const values = macro.parameters ? takeArguments(token, macro.parameters.length, rest) : [];
      const expanded = values.map((value) => this.expand(value, active));
      const body = macro.body.flatMap((part) => expanded[macro.parameters?.indexOf(part.text) ?? -1] ?? part);
      this.expandedTokens += body.length + 1;
      if (this.expandedTokens > maxExpandedTokens) {
        throw new GlslError(line, `macros expand to over ${maxExpandedTokens} tokens. Use functions instead.`);
      }
      const placed = body.map((part) => ({ text: part.text, line, followsSpace: true }));
      const replacement = this.expand(placed, [...active, text]);
      // Its last word may be a macro whose arguments follow.
      const last = replacement.at(-1);
      if (last && last.text !== text && this.macros.get(last.text)?.parameters) rest.push(replacement.pop()!);
      for (const part of replacement) result.push(part);
      // Without the space, `-NEGATIVE` or `ZERO.x` could be read as other tokens.
      if (rest.length) rest.push({ ...rest.pop()!, followsSpace: true });
    }
    return result;
  }
}

/** @param rest the tokens after the macro's name, last first */
function takeArguments({ text: name, line }: Token, count: number, rest: Token[]): Token[][] {
  const values: Token[][] = [[]];
  rest.pop();
  for (let depth = 0; ;) {
    const token = rest.pop();
    if (!token) throw new GlslError(line, `the arguments of "${name}" lack their ")".`);
    if (token.text === "(") depth++;
    if (token.text === ")" && depth-- === 0) break;
    if (token.text === "," && !depth) values.push([]);
    else values[values.length - 1].push(token);
  }
  const given = values.length === 1 && !values[0].length && !count ? 0 : values.length;
  if (given !== count) throw new GlslError(line, `"${name}" takes ${count} arguments, not ${given}.`);
  return values;
}

import { GlslError, isName, type Token } from "./tokens.js";

interface Macro {
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
  /** The branch of an #if on the material's defines in which it was defined. */
  readonly branch: string;
}

/** Macros that use each other can double at every step. No shader that a driver would take comes near this. */
const maxExpandedTokens = 500_000;

/** The #defines of one text. They are expanded here, since WGSL has none and they must not reach other plugins. */
export class Macros {
  /** The branch being read: "" outside any, and longer for each #if around it. */
  branch = "";
  private readonly macros = new Map<string, Macro>();
  private expandedTokens = 0;

  /** @param tokens what follows `#define` */
  define([name, ...rest]: Token[], line: number): void {
    if (!name || !isName(name.text)) throw new GlslError(line, "#define needs a name.");
    const hasParameters = rest[0]?.text === "(" && !rest[0].followsSpace;
    const end = hasParameters ? rest.findIndex(({ text }) => text === ")") : -1;
    if (hasParameters && end < 0) throw new GlslError(line, `the parameters of "${name.text}" lack their ")".`);
    const parameters = hasParameters ? rest.slice(1, end).flatMap(({ text }) => (text === "," ? [] : text)) : undefined;
    this.macros.set(name.text, { parameters, body: rest.slice(end + 1), branch: this.branch });
  }

  remove(name: Token): void {
    if (this.find(name)?.branch === this.branch) this.macros.delete(name.text);
    else if (this.find(name)) throw new GlslError(name.line, `#undef "${name.text}" in the branch that defines it.`);
  }

  find({ text, line }: Token): Macro | undefined {
    const macro = this.macros.get(text);
    if (!macro || this.branch.startsWith(macro.branch)) return macro;
    throw new GlslError(
      line,
      `"${text}" is defined inside an #if that depends on the material, and used outside it. ` +
        "Declare a const or a function in each branch instead.",
    );
  }

  /** @param active the macros being expanded, which do not expand again */
  expand(tokens: readonly Token[], active: readonly string[] = []): Token[] {
    const result: Token[] = [];
    const rest = [...tokens].reverse();
    for (let token = rest.pop(); token; token = rest.pop()) {
      const { text, line } = token;
      const macro = active.includes(text) ? undefined : this.find(token);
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

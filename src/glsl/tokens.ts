/** A mistake in GLSL text, or code that has no WGSL counterpart. */
export class GlslError extends Error {
  /** @param line counts from 1 */
  constructor(
    readonly line: number,
    problem: string,
  ) {
    super(problem);
  }
}

export interface Token {
  readonly text: string;
  readonly line: number;
  readonly followsSpace: boolean;
  /** What the GLSL that is handed to the driver has in its place. */
  output?: string;
}

export const isName = (text: string): boolean => /^[A-Za-z_]/.test(text);
export const isDirective = ({ text }: Token): boolean => /^#[a-z]/.test(text);

const pieces =
  /(\/\/(?:\\\n|[^\n])*|\/\*[^]*?\*\/|\\\n|[^\S\n]+)|\n|\/\*|"[^"\n]*"|0[xX]\w+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|\w+|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|##|[-+*/%<>=!&|^]=|[^]/gu;

/** The tokens of each line. A backslash or a comment may carry a line on, as it does for the preprocessor. */
export function tokenize(source: string): Token[][] {
  const lines: Token[][] = [[]];
  let line = 1;
  let followsSpace = true;
  for (const [text, gap] of source.replace(/\r\n?/g, "\n").matchAll(pieces)) {
    if (text === "/*") throw new GlslError(line, "this comment never ends. Close it with */.");
    if (text === "\n") lines.push([]);
    else if (!gap) lines[lines.length - 1].push({ text, line, followsSpace });
    followsSpace = !!gap || text === "\n";
    if (followsSpace) line += text.split("\n").length - 1;
  }
  return lines.filter((tokens) => tokens.length);
}

/** Tokens as GLSL lines, broken where the author broke them. */
export function printTokens(tokens: readonly Token[]): string[] {
  const isAssignment = (token: Token) => token.text.endsWith("=");
  const parts = tokens.map((token, index) => {
    const text = token.output ?? token.text;
    const last = tokens[index - 1];
    // Babylon drops a semicolon that is alone on its line.
    if (!last || !text || text === ";") return text;
    // Hooks and texture readers are found by their name and a parenthesis.
    if (text === "(" && last.output && isName(last.output)) return text;
    if (token.line !== last.line || isDirective(token) || isDirective(last)) return `\n${text}`;
    // Spaces keep an assignment from matching the statements of Babylon's at which code is inserted.
    return token.followsSpace || isAssignment(token) || isAssignment(last) ? ` ${text}` : text;
  });
  return parts.join("").split("\n");
}

/** Joins lines of either language, indented by their braces. */
export function indent(lines: readonly string[]): string {
  let depth = 0;
  const indented = lines.map((line) => {
    const level = line.startsWith("#") ? 0 : depth - (line.startsWith("}") ? 1 : 0);
    depth += line.split("{").length - line.split("}").length;
    return "  ".repeat(level) + line;
  });
  return indented.join("\n");
}

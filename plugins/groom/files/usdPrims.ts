// Finds the prims of USD text and some of their attributes. References, layers and variants are not resolved.
import { refuse } from "./refuse.js";

export interface Prim {
  readonly type: string;
  readonly name: string;
  readonly parent?: Prim;
  /** The text of each attribute that was asked for. An animated one has its first sample. */
  readonly values: Map<string, string>;
}

const skipped = /#[^\r\n]*|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|@[^@\n]*@/.source;
const prim = /\b(?:def|over|class)\s+(?:(\w+)\s*)?"([^"\n]*)"/.source;
const attribute = /(?<![\w:.])([\w:]+)(\.timeSamples)?\s*=\s*/.source;

/** The end of the value that starts at `start`: a list, a tuple or a word. */
function endOfValue(text: string, start: number): number {
  const closer = { "[": "]", "(": ")" }[text[start]];
  if (!closer) return start + /^[^\s,}]*/.exec(text.slice(start, start + 200))![0].length;
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === text[start]) depth++;
    else if (text[at] === closer && !--depth) return at + 1;
  }
  return refuse("the file is truncated: it ends within a list");
}

/** @returns the file's own settings as a prim without a parent, then every prim */
export function readPrims(text: string, isWanted: (attribute: string) => boolean): Prim[] {
  const layer: Prim = { type: "", name: "", values: new Map() };
  const prims = [layer];
  const open = [layer];
  const tokens = new RegExp(`${skipped}|${prim}|${attribute}|[{}()]`, "g");
  let next: Prim | undefined;
  let parentheses = 0;
  for (let match; (match = tokens.exec(text));) {
    const [token, type = "", name, key, isAnimated] = match;
    const parent = open.at(-1)!;
    if (name !== undefined) prims.push((next = { type, name, parent, values: new Map() }));
    else if (key && isWanted(key)) {
      const firstSample =
        isAnimated && /^\{\s*[^\s:]+\s*:\s*/.exec(text.slice(tokens.lastIndex, tokens.lastIndex + 200));
      const start = tokens.lastIndex + (firstSample ? firstSample[0].length : 0);
      if (firstSample) open.push(parent);
      tokens.lastIndex = endOfValue(text, start);
      parent.values.set(key, text.slice(start, tokens.lastIndex));
    } else if (token === "(" || token === ")") parentheses += token === "(" ? 1 : -1;
    else if (token === "{") {
      // Braces within a prim's settings, which are in parentheses, are not yet its body.
      open.push((!parentheses && next) || parent);
      if (!parentheses) next = undefined;
    } else if (token === "}" && open.length > 1) open.pop();
  }
  if (open.length > 1) refuse(`the file is truncated: it ends within "${open.at(-1)!.name}"`);
  return prims;
}

export function numbersOf({ name, values }: Prim, key: string): Float32Array | undefined {
  const words = values.get(key)?.match(/[^\s,()[\]]+/g);
  if (!words) return undefined;
  const numbers = Float32Array.from(words, Number);
  const bad = numbers.findIndex((number) => !Number.isFinite(number));
  return bad < 0 ? numbers : refuse(`${key} of "${name}" holds ${words[bad].slice(0, 40)}`);
}

import { fail } from "./source.js";

/** A block of Valve's KeyValues text. Keys are in lower case, since the engines ignore their case. */
export type KeyValues = Map<string, string | KeyValues>;

// Space or a comment; a platform condition; a brace; a quoted string, which has no escapes; a bare vector or word.
// A bracket's text ends at the next "[", or a line of unclosed ones would be searched to its end for each of them.
const token = /(\s+|\/\/.*)|\[(!?\$[^[\]\n]*)\]|([{}])|"([^"]*)"|(\[[^[\]\n]*\]|(?:[^\s{}"/]|\/(?!\/))+)/y;

export const isKeyValues3 = (text: string): boolean => /^\s*<!--/.test(text);

/** Whether a condition such as `$WIN32 || !$X360` holds on a Windows PC. */
const holdsOnPc = (condition: string): boolean =>
  condition
    .split("||")
    .some((terms) => terms.split("&&").every((term) => term.includes("!") !== /\$(win(32|64|dows)|pc)\b/i.test(term)));

/** Reads KeyValues text, with or without quotes. Every value stays text. */
export function parseKeyValues(name: string, text: string): KeyValues {
  let at = 0;
  const failAt = (problem: string, position = at) =>
    fail(`"${name}", line ${text.slice(0, position).split(/\r\n?|\n/).length}: ${problem}`);
  if (text.includes("\0")) failAt("this is a compiled file or UTF-16. Decompile it, or save it as UTF-8.");
  if (isKeyValues3(text)) failAt("this is KeyValues 3. Save it from the material editor, as KeyValues text.");

  const open: KeyValues[] = [new Map<string, string | KeyValues>()];
  let key: string | null = null;
  let keyAt = 0;
  // A condition follows a value, or else stands between a block's name and its brace.
  let undoLast: (() => void) | undefined;
  let skipsNext = false;
  const store = (block: KeyValues, name: string, value: string | KeyValues) => {
    const previous = block.get(name);
    block.set(name, value);
    undoLast = () => void (previous === undefined ? block.delete(name) : block.set(name, previous));
    if (skipsNext) undoLast();
    skipsNext = false;
  };
  const failUnpaired = () => failAt(`"${key!.slice(0, 80)}" has no value. Give it one on the same line.`, keyAt);
  for (; at < text.length; at = token.lastIndex) {
    token.lastIndex = at;
    const [, skipped, condition, brace, quoted, bare] = token.exec(text) ?? failAt("a quote is not closed. Close it.");
    if (condition && !holdsOnPc(condition)) {
      if (key === null) undoLast?.();
      else skipsNext = true;
    }
    if (skipped || condition) continue;
    const block = open[open.length - 1];
    const word = quoted ?? bare;
    if (brace === "}") {
      if (key !== null) failUnpaired();
      if (open.pop() && !open.length) failAt("this } closes nothing. Remove it.");
    } else if (brace) {
      const child: KeyValues = new Map();
      store(block, key ?? failAt("this { has no name before it. Name the block."), child);
      open.push(child);
      key = null;
    } else if (open.length < 3 && /[\r\n]/.test(word)) {
      // Only the expressions of nested blocks span lines.
      failAt("a quote is not closed. Close it.");
    } else if (key === null) {
      [key, keyAt] = [word.toLowerCase(), at];
    } else {
      if (/[\r\n]/.test(text.slice(keyAt, at))) failUnpaired();
      store(block, key, word);
      key = null;
    }
  }
  if (open.length > 1) failAt("the file ends inside a block. Add the missing }, or export it again.");
  if (key !== null) failUnpaired();
  return open[0];
}

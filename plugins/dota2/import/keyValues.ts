import { fail } from "./source.js";

/** A block of Valve's KeyValues text. Keys are in lower case, since the engines ignore their case. */
export type KeyValues = Map<string, string | KeyValues>;

// Space, a comment or a platform condition; a brace; a quoted string, which has no escapes; a bare vector or word.
const token = /(\s+|\/\/.*|\[!?\$[^\]\n]*\])|([{}])|"([^"]*)"|(\[[^\]\n]*\]|(?:[^\s{}"/]|\/(?!\/))+)/y;

/** Reads KeyValues text, with or without quotes. Every value stays text. */
export function parseKeyValues(name: string, text: string): KeyValues {
  let at = 0;
  const failAt = (problem: string, position = at) =>
    fail(`"${name}", line ${text.slice(0, position).split(/\r\n?|\n/).length}: ${problem}`);
  if (text.includes("\0")) failAt("this is a compiled file or UTF-16. Decompile it, or save it as UTF-8.");
  if (/^\s*<!--/.test(text)) failAt("this is KeyValues 3. Save it from the material editor, as KeyValues text.");

  const open: KeyValues[] = [new Map<string, string | KeyValues>()];
  let key: string | null = null;
  let keyAt = 0;
  const failUnpaired = () => failAt(`"${key!.slice(0, 80)}" has no value. Give it one on the same line.`, keyAt);
  for (; at < text.length; at = token.lastIndex) {
    token.lastIndex = at;
    const [, skipped, brace, quoted, bare] = token.exec(text) ?? failAt("a quote is not closed. Close it.");
    if (skipped) continue;
    const block = open[open.length - 1];
    const word = quoted ?? bare;
    if (brace === "}") {
      if (key !== null) failUnpaired();
      if (open.pop() && !open.length) failAt("this } closes nothing. Remove it.");
    } else if (brace) {
      const child: KeyValues = new Map();
      block.set(key ?? failAt("this { has no name before it. Name the block."), child);
      open.push(child);
      key = null;
    } else if (open.length < 3 && /[\r\n]/.test(word)) {
      // Only the expressions of nested blocks span lines.
      failAt("a quote is not closed. Close it.");
    } else if (key === null) {
      [key, keyAt] = [word.toLowerCase(), at];
    } else {
      if (/[\r\n]/.test(text.slice(keyAt, at))) failUnpaired();
      block.set(key, word);
      key = null;
    }
  }
  if (open.length > 1) failAt("the file ends inside a block. Add the missing }, or export it again.");
  if (key !== null) failUnpaired();
  return open[0];
}

/** macOS writes "é" as two code points where Windows writes one, and Japanese tools mix half and full widths. */
const comparable = (text: string) => text.normalize("NFKC").toLowerCase();

/** Whether a name fits a pattern in which `*` is any text. Case and Unicode form do not count. */
export function matchesPattern(pattern: string, name: string): boolean {
  const text = comparable(name);
  const [first, ...pieces] = pattern.split("*").map(comparable);
  const last = pieces.pop();
  if (last === undefined) return text === first;
  // The earliest place of each piece leaves the most room for the rest, so nothing is tried twice.
  let at = first.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

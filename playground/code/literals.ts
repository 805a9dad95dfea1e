/** A string literal. "<" is escaped too, so that a name cannot end a script element that the code is pasted into. */
export const quote = (text: string): string => JSON.stringify(text).replaceAll("<", "\\u003c");

/** Code that `literal` leaves as it is. */
export class Expression {
  constructor(readonly code: string) {}
}

export const indent = (code: string): string => code.replace(/^(?=.)/gm, "  ");

/** JSON values and expressions as source text, with whatever is short on one line. */
export function literal(value: unknown, isJson = false): string {
  if (value instanceof Expression) return value.code;
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  const key = (name: string) => (isJson || !/^[a-z]\w*$/i.test(name) ? quote(name) : name);
  const items = Array.isArray(value)
    ? value.map((item) => literal(item, isJson))
    : Object.entries(value).flatMap(([name, item]) =>
        item === undefined ? [] : `${key(name)}: ${literal(item, isJson)}`,
      );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const line = items.join(", ");
  if (line.length > 76 || line.includes("\n"))
    return `${open}\n${indent(items.join(",\n"))}${isJson ? "" : ","}\n${close}`;
  return open === "{" && line ? `{ ${line} }` : open + line + close;
}

// Splits a GLSL file of this project into its top-level items. The dialect is described in docs/architecture.md.

/** Removes comments and every space that GLSL and WGSL can do without. Preprocessor lines stay on their own. */
export function minify(code) {
  return code
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "")
    .split(/^\s*(#.*)$/m)
    .map((part, index) =>
      index % 2
        ? `\n${part.trim()}\n`
        : part
            .replace(/\s+/g, " ")
            .replace(/(?<![-+]) ?([-+]) ?(?![-+ ])/g, "$1")
            .replace(/ ?([{}()[\];,*/=<>?:&|!]) ?/g, "$1")
            .trim(),
    )
    .join("")
    .replace(/\n+/g, "\n");
}

const declaration = /^(extern|varying|attribute|uniform)\s+(\w+)\s+(\w+)\s*(\([^)]*\))?\s*(?:=\s*([\w.]+))?\s*;$/;

function classify(text) {
  const declared = declaration.exec(text);
  if (declared) {
    const [, kind, type, name, signature, wgslName] = declared;
    return { kind, type, name, signature, wgslName, text };
  }
  const [, type, name] = /^(?:const\s+)?(\w+)\s+(\w+)/.exec(text) ?? [];
  if (!name) throw new Error(`Cannot read this top-level item:\n${text}`);
  if (type !== "struct") return { kind: "code", type, name, text };
  const fields = new Map([...text.matchAll(/(\w+)\s+(\w+)\s*;/g)].map(([, type, field]) => [field, type]));
  return { kind: "code", type, name, fields, text };
}

/** @returns the includes, directives, declarations and definitions of a file, in order. */
export function parseItems(source) {
  const items = [];
  let pending = "";
  let depth = 0;
  for (const line of source.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "").split(/\r?\n/)) {
    const text = line.trim();
    if (!pending && text.startsWith("#")) {
      const path = /^#include\s+"(.+)"/.exec(text)?.[1];
      items.push(path ? { kind: "include", path } : { kind: "directive", text });
    } else if (text) {
      pending += `${text}\n`;
      depth += text.split("{").length - text.split("}").length;
      if (depth === 0 && /[;}]$/.test(text)) {
        items.push(classify(pending.trim()));
        pending = "";
      }
    }
  }
  if (pending) throw new Error(`Unfinished top-level item:\n${pending}`);
  return items;
}

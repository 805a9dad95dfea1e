// Turns the items of one GLSL file into WGSL through naga.
import { translate } from "naga-wasm";
import { tidyWgsl } from "./tidy.js";

const wgslType = (type) => (type === "float" ? "f32" : `${type.replace(/^mat(\d)$/, "mat$1x$1")}f`);

/** What naga needs to see of an item: anything that Babylon provides becomes a plain global or an empty function. */
function forNaga({ kind, type, name, signature, text }, directives) {
  if (kind === "code") {
    // naga would evaluate preprocessor lines. As calls they keep their place in the function, to be restored.
    return text.replace(/^#.*/gm, (line) => `directive(${directives.push(line) - 1});`);
  }
  if (!signature) return `${type} ${name};`;
  return `${type} ${name}${signature} { ${type === "void" ? "" : `return ${type}(0);`} }`;
}

function wgslReference({ kind, name, wgslName }, stage) {
  if (kind === "varying") return `${stage === "vertex" ? "vertexOutputs" : "fragmentInputs"}.${name}`;
  if (kind === "attribute") return `vertexInputs.${name}`;
  if (kind === "uniform") return `uniforms.${name}`;
  return wgslName ?? name;
}

/**
 * @param items the file's own items
 * @param context the items of everything it includes
 * @param stage "vertex" or "fragment"
 */
export function toWgsl(items, context, stage) {
  const named = [...context, ...items].filter((item) => item.name);
  const directives = [];
  const source = named.map((item) => forNaga(item, directives)).join("\n");
  const module = translate({
    from: "glsl",
    to: "wgsl",
    parse: { stage: "fragment" },
    source: `#version 450\nvoid directive(int index) {}\n${source}\nvoid main() {}`,
  });

  // naga appends an underscore to a name that ends in a digit.
  const references = new Map(named.map((item) => [item.name.replace(/\d$/, "$&_"), wgslReference(item, stage)]));
  const translated = new Map(
    module
      .split(/^(?=fn |struct |const |var<|@)/m)
      .map((text) => [/^\S+ (\w+)/.exec(text)?.[1].replace(/(\d)_$/, "$1"), text]),
  );

  const emit = ({ kind, type, name, text }) => {
    if (kind === "directive") return text;
    if (kind !== "code") return `${kind} ${name}: ${wgslType(type)};`;
    if (!translated.has(name)) throw new Error(`"${name}" is overloaded or reserved in WGSL. Rename it.`);
    const code = tidyWgsl(translated.get(name), references).replace(
      /^directive\((\d+)i\);$/gm,
      (_, index) => directives[index],
    );
    return code.replace(/(?<![\w.])\w+\b(?!:)/g, (identifier) => references.get(identifier) ?? identifier);
  };
  return items.filter((item) => item.kind !== "extern").map(emit);
}

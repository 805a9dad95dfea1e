// Turns the items of one GLSL file into the text that holds both languages.
import { NagaError, parseWgsl, translate, validate } from "naga-wasm";
import { annotate, either, Unsupported, wgslOf } from "./annotate.js";
import { shorten } from "./shorten.js";
import { minify } from "./source.js";

/** What naga needs to see of an item: anything that Babylon provides becomes a plain global or an empty function. */
function forNaga({ kind, type, name, signature, text }, directives) {
  if (kind === "code") {
    // naga would evaluate preprocessor lines. As calls they keep their place in the function, to be restored.
    return text.replace(/^#.*/gm, (line) => `directive(${directives.push(line) - 1});`);
  }
  if (!signature) return `${type} ${name};`;
  return `${type} ${name}${signature} { ${type === "void" ? "" : `${type} result_; return result_;`} }`;
}

/** naga takes most of the build's time, so of the included code it sees only what `items` use, without the bodies. */
function outlineOf(context, items) {
  const used = new Set(items.flatMap(({ text }) => text.match(/\w+/g) ?? []));
  return context.flatMap((item) => {
    if (!used.has(item.name)) return item.fields || item.text?.startsWith("const") ? item : [];
    const signature = item.kind === "code" && /^\w+\s+\w+\s*(\([^)]*\))/.exec(item.text)?.[1];
    return signature ? { ...item, kind: "extern", signature } : item;
  });
}

/** How the shared text refers to an item, which WGSL may reach through a struct. */
function referenceTo({ kind, name, wgslName = name }, stage) {
  if (kind === "varying") return either("", stage === "vertex" ? "vertexOutputs." : "fragmentInputs.") + name;
  if (kind === "attribute") return either("", "vertexInputs.") + name;
  if (kind === "uniform" || wgslName === `uniforms.${name}`) return `@${name}`;
  return wgslName === name ? name : either(name, wgslName);
}

/** @returns naga's WGSL for each item, by name. Mistakes in the GLSL throw here. */
function translateAll(named, directives) {
  const source = named.map((item) => forNaga(item, directives)).join("\n");
  const module = translate({
    from: "glsl",
    to: "wgsl",
    parse: { stage: "fragment" },
    source: `#version 450\nvoid directive(int index) {}\n${source}\nvoid main() {}`,
  });
  return new Map(module.split(/^(?=fn |struct |const |var<|@)/m).map((text) => [/^\S+ (\w+)/.exec(text)?.[1], text]));
}

/** Whether naga accepts its own module with these `[name, wgsl]` in place of its translations. */
function isValid(translated, replacements) {
  const source = [...new Map([...translated, ...replacements])].flatMap(([name, text]) => (name ? text : []));
  try {
    validate(parseWgsl(source.join("\n").replace(/^#.*/gm, "")));
    return true;
  } catch (error) {
    if (error instanceof NagaError) return false;
    throw error;
  }
}

const membersOf = (wgsl) => String(wgsl.match(/\w+(?=:)/g));

/**
 * @param items the file's own items
 * @param context the items of everything it includes
 * @param stage "vertex" or "fragment"
 */
export function toSharedText(items, context, stage) {
  const named = [...outlineOf(context, items), ...items].filter((item) => item.name);
  const directives = [];
  const translated = translateAll(named, directives);
  // naga adds an underscore to a name that ends in a digit, and a number to one that a local has taken.
  const numbered = new Map([...translated.keys()].map((name) => [name?.replace(/(?<=\d)_$|_\d+$/, ""), name]));
  const nagaName = ({ name }) => (translated.has(name) ? name : numbered.get(name));
  const scope = (refer) => new Map(named.map((item) => [item.name, { ...item, reference: refer(item) }]));
  const [globals, nagaGlobals] = [scope((item) => referenceTo(item, stage)), scope(nagaName)];

  const definitions = new Map();
  const proposals = new Map();
  for (const item of items.filter(({ kind }) => kind === "code")) {
    const nagaText = translated.get(nagaName(item));
    if (!nagaText || named.some((other) => other !== item && other.name === item.name)) {
      throw new Error(`"${item.name}" is overloaded or reserved in WGSL. Rename it.`);
    }
    definitions.set(item, shorten(item.text, globals));
    try {
      const wgsl = wgslOf(annotate(definitions.get(item), nagaGlobals));
      // Where naga renames a field, its translations in any file rely on that name.
      if (item.fields && membersOf(wgsl) !== membersOf(nagaText)) continue;
      proposals.set(item, [nagaName(item), wgsl.replace(new RegExp(`\\b${item.name}\\b`), nagaName(item))]);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
    }
  }
  const areAllValid = isValid(translated, proposals.values());

  // Each top-level item gets its own name back, and a local that had taken it gets another.
  const references = new Map([
    ...named.map(({ name }) => [name, `${name}_0`]),
    ...named.map((item) => [nagaName(item), wgslOf(referenceTo(item, stage))]),
  ]);
  const emit = (item) => {
    if (item.kind !== "code") return minify(item.text);
    const glsl = definitions.get(item);
    if (proposals.has(item) && (areAllValid || isValid(translated, [proposals.get(item)]))) {
      return annotate(glsl, globals);
    }
    const wgsl = translated
      .get(nagaName(item))
      .replace(item.fields ? /\w+\b(?!:)/g : /(?<![\w.])\w+/g, (name) => references.get(name) ?? name)
      .replace(/^ *directive\((\d+)i\);$/gm, (_, index) => directives[index]);
    return either(glsl, minify(wgsl));
  };
  const parts = items.filter((item) => item.kind !== "extern").map(emit);
  return parts.join("\n").replace(/\n+/g, "\n").trim();
}

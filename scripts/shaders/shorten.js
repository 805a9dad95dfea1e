// Shortens GLSL without changing its meaning. Top-level names and fields stay, since other shader text refers to them.
import { minify } from "./source.js";

const declarations = /\b(?:bool|u?int|float|[biu]?vec\d|mat\d|[A-Z]\w*) (\w+)(?=[=;,)[])/g;
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
/** Lower case, unlike the defines that Babylon substitutes. No keyword of either language is among them. */
const shortNames = [...letters, ...[..."jkqz"].flatMap((first) => letters.map((second) => first + second))];

/** Replaces what `pattern` matches outside preprocessor lines. */
const replaceInCode = (code, pattern, replace) => code.replace(/^[^#\n].*/gm, (line) => line.replace(pattern, replace));

function renameLocals(code, globals) {
  const variable = /(?<![\w.])[a-z_]\w*\b(?!\()/gi;
  const inDirectives = new Set(code.match(/^#.*/gm)?.join().match(/\w+/g));
  // A local that hides a global keeps its name, since the function may use both.
  const locals = new Set(
    [...code.matchAll(declarations)]
      .map(([, name]) => name)
      .filter((name) => !globals.has(name) && !inDirectives.has(name)),
  );
  const taken = new Set([...code.match(variable), ...inDirectives].filter((name) => !locals.has(name)));
  const free = shortNames.filter((name) => !taken.has(name) && !globals.has(name));
  if (locals.size > free.length) return code;
  const renamed = new Map([...locals].map((name, index) => [name, free[index]]));
  return replaceInCode(code, variable, (name) => renamed.get(name) ?? name);
}

const shortenNumber = (_, whole, fraction) => `${whole === "0" && fraction ? "" : whole}.${fraction}`;

/**
 * @param item a top-level item
 * @param globals has the top-level names that the item can see
 */
export function shorten(item, globals) {
  const code = replaceInCode(minify(item), /(?<![\w.])(\d+)\.(\d*?)0*(?![\w.])/g, shortenNumber);
  return /^\w+ \w+\(/.test(code) ? renameLocals(code, globals) : code;
}

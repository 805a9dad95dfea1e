// naga names every load and copies every argument. Undoing both makes the shipped WGSL about as short as the GLSL.

const word = (name) => new RegExp(`(?<![\\w.])${name}\\b`, "g");
const count = (text, name) => text.match(word(name))?.length ?? 0;

/** Folds `let _e7 = x;` into the next line when that is its only use, so the order of evaluation is kept. */
function foldTemporaries(lines) {
  for (let index = lines.length - 2; index >= 0; index--) {
    const [, name, value] = /^let (_e\d+) = (.*);$/.exec(lines[index]) ?? [];
    if (!name) continue;
    const uses = count(lines.slice(index + 1).join("\n"), name);
    const next = lines[index + 1];
    const calls = /\w\(/.test(value);
    // A call moved behind && or || might not run.
    const foldable = uses === 1 && count(next, name) === 1 && !(calls && /&&|\|\|/.test(next));
    if (foldable) lines[index + 1] = next.replace(word(name), () => value);
    if (foldable || (uses === 0 && !calls)) lines.splice(index, 1);
  }
}

/** Drops the mutable copy of each argument that the function never writes to. */
function dropArgumentCopies(code) {
  const signature = code.slice(0, code.indexOf("\n"));
  for (const [, argument] of signature.matchAll(/(\w+): /g)) {
    const copy = new RegExp(`^(\\w+) = ${argument};\\n`, "m").exec(code);
    if (!copy) continue;
    const name = copy[1];
    const writes = code.match(new RegExp(`^${name}\\b[^=(]*= |&${name}\\b`, "gm")).length;
    if (writes > 1) continue;
    code = code
      .replace(copy[0], "")
      .replace(new RegExp(`^var ${name}: .*;\\n`, "m"), "")
      .replace(word(name), argument);
  }
  return code;
}

/** naga numbers names across the whole module; within one function the plain name is usually free. */
function restoreLocalNames(code, globals) {
  for (const [, name, plain] of code.matchAll(/(?:var |\(|, )((\w+?)_\d+): /g)) {
    if (!globals.has(plain) && count(code, plain) === 0) code = code.replace(word(name), plain);
  }
  return code;
}

/** @param globals the names declared at the top level, which no local may take */
export function tidyWgsl(item, globals) {
  const lines = item
    .replace(/\b(_e\d+)\.x, \1\.y, \1\.z\b(?!, \1\.w)/g, "$1.xyz")
    .split("\n")
    .flatMap((line) => line.trim() || []);
  foldTemporaries(lines);
  const code = lines.join("\n");
  return (code.startsWith("fn ") ? restoreLocalNames(dropArgumentCopies(code), globals) : code)
    .replace(/^(.*) = \((.*)\);$/gm, (line, target, value) => (isBalanced(value) ? `${target} = ${value};` : line))
    .replace(/\b0\.000\d+(?=f)/g, (number) => Number(number).toExponential())
    .replace(/\b(vec\d|mat\dx\d)<f32>/g, "$1f")
    .replace(/^return;\n}$(?![\s\S])/m, "}");
}

function isBalanced(text) {
  let depth = 0;
  for (const character of text) {
    if (character === "(") depth++;
    if (character === ")" && --depth < 0) return false;
  }
  return true;
}

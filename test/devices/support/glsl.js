// Static checks of the GLSL that a page compiled. SwiftShader forgives what they find, and real drivers do not.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output } from "./clearOutput.js";

function glslang(...input) {
  const { error, status, stdout } = spawnSync("glslangValidator", input, { encoding: "utf8", maxBuffer: Infinity });
  if (error) throw new Error(`glslangValidator did not run. Install glslang-tools. ${error.message}`);
  return { isValid: status === 0, text: stdout };
}

/** Built-in functions that compare neighbouring pixels. */
const needsNeighbours = /^(dFd[xy]|fwidth|texture(Proj)?(Offset)?)$/;

/** The text from an opening bracket to the one that closes it. */
function enclosed(text, start) {
  const [open, close] = text[start] === "{" ? "{}" : "()";
  let end = start + 1;
  for (let depth = 1; depth; end++) depth += (text[end] === open) - (text[end] === close);
  return text.slice(start, end);
}

/** The bodies of a preprocessed shader's functions, by name. Overloads are joined. */
function functionsOf(source) {
  const bodies = new Map();
  const header = /(\w+)\s*\([^()]*\)\s*\{/g;
  for (let match; (match = header.exec(source));) {
    const body = enclosed(source, header.lastIndex - 1);
    bodies.set(match[1], (bodies.get(match[1]) ?? "") + body);
    header.lastIndex += body.length - 1;
  }
  return bodies;
}

/** The block or statement that a loop repeats, from the text after its keyword. */
function loopBody(text) {
  const rest = text.slice(text[0] === "(" ? enclosed(text, 0).length : 0).trimStart();
  return rest[0] === "{" ? enclosed(rest, 0) : rest.split(";", 1)[0];
}

/**
 * Follows a preprocessed fragment shader from `main`, in the order of its text.
 * @returns a sentence for each derivative or implicit-level read that a neighbouring pixel may not reach: after a
 *   `discard`, or in a loop that it may have left
 */
function findLoneReads(source) {
  const bodies = functionsOf(source);
  const found = new Set();
  let discarder;
  function follow(text, path, looper) {
    const name = path.at(-1);
    for (const { 0: word, index } of text.matchAll(/\b(discard|do)\b|\w+(?=\s*\()/g)) {
      if (word === "discard") discarder ??= name;
      else if (/^(for|while|do)$/.test(word)) {
        // A loop is read twice, since its second turn follows a discard in its first.
        const body = loopBody(text.slice(index + word.length).trimStart());
        follow(body, path, /\b(break|continue|return)\b/.test(body) ? name : looper);
      } else if (bodies.has(word) && !path.includes(word)) follow(bodies.get(word), [...path, word], looper);
      else if (needsNeighbours.test(word)) {
        if (discarder) found.add(`${name} calls ${word} after ${discarder} discards`);
        if (looper) found.add(`${name} calls ${word} in a loop of ${looper} that may end early`);
      }
    }
  }
  follow(bodies.get("main"), ["main"]);
  return [...found];
}

/** Plain PBR discards early too, and is not ours to mend. */
const isPlainPbr = (source) => /SHADER_NAME fragment:pbr\b/.test(source) && !source.includes("#define CM_ACTIVE");

/** @returns the faults of shaders `{ stage, source }`. Each names a file that holds the shader. */
export function checkShaders(shaders) {
  const folder = join(output, "shaders");
  mkdirSync(folder, { recursive: true });
  return shaders.flatMap(({ stage, source }) => {
    const path = join(folder, `${createHash("sha1").update(source).digest("hex").slice(0, 12)}.${stage}`);
    // Profiles share most of their shaders.
    if (existsSync(`${path}.passed`)) return [];
    writeFileSync(`${path}.${process.pid}`, source);
    renameSync(`${path}.${process.pid}`, path);
    const { isValid, text } = glslang(path);
    const faults = source.startsWith("#version 300 es") ? [] : ["is not GLSL ES 3.00"];
    if (!isValid) faults.push(text);
    else if (stage === "frag" && !isPlainPbr(source)) faults.push(...findLoneReads(glslang("-E", path).text));
    if (!faults.length) writeFileSync(`${path}.passed`, "");
    return faults.length ? `${path}: ${faults.slice(0, 6).join("; ")}` : [];
  });
}

// What each import adds to an application: minified and gzipped, with Babylon left out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, root } from "../support/bundles.js";

const imports =
  `ToonPlugin RimPlugin MatcapPlugin FacePlugin EyePlugin HairPlugin Dota2Plugin ToonOutlineRenderer CreateFur
  CreateHairStrands CreateHairCards ApplyLook RegisterMToonLoader`.split(/\s+/);
const targets = { ToonPlugin: 10 };

/** Empties the text of each generated shader module, to show how far shorter shaders could go. */
const emptyShaders = {
  name: "empty shaders",
  setup: (build) =>
    build.onLoad({ filter: /\.glsl\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/`[^`]*`;$/gm, '"";'),
    })),
};

function sizeOf(code, atMost) {
  const size = gzipSync(code, { level: 9 }).length / 1000;
  return size.toFixed(1) + (size > atMost ? " ✗" : "");
}

const row = (name, code, withoutShaders, atMost) =>
  `| ${name} | ${sizeOf(code, atMost)} | ${withoutShaders && sizeOf(withoutShaders)} | ${atMost ? `≤ ${atMost}` : ""} |`;

async function importRow(label, names, atMost) {
  const entry = `export ${names} from "./dist/es/plugins/script.js";`;
  const options = { format: "esm", minify: true, external: ["@babylonjs/*"] };
  const withoutShaders = await bundle(entry, { ...options, plugins: [emptyShaders] });
  return row(label, await bundle(entry, options), withoutShaders, atMost);
}

export async function formatSizes() {
  const rows = ["| Import | kB | With empty `.glsl` files | Target |", "|-|-|-|-|"];
  for (const name of imports) rows.push(await importRow(`\`${name}\``, `{ ${name} }`, targets[name]));
  rows.push(await importRow("Every export", "*"));
  return [...rows, row("The script build", readFileSync(join(root, "dist/character-materials.js")), "", 80)].join("\n");
}

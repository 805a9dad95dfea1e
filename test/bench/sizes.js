// What each import adds to an application: minified and gzipped, with Babylon left out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, root } from "../support/bundles.js";

const imports =
  `ToonPlugin RimPlugin MatcapPlugin FacePlugin EyePlugin HairPlugin Dota2Plugin ToonOutlineRenderer CreateFur
  CreateHairStrands CreateHairCards ApplyLook RegisterMToonLoader`.split(/\s+/);
const targets = { ToonPlugin: 10 };

function row(name, code, atMost) {
  const size = gzipSync(code, { level: 9 }).length / 1000;
  return `| ${name} | ${size.toFixed(1)}${size > atMost ? " ✗" : ""} | ${atMost ? `≤ ${atMost}` : ""} |`;
}

export async function formatSizes() {
  const rows = ["| Import | kB | Target |", "|-|-|-|"];
  for (const name of imports) {
    const options = { format: "esm", minify: true, external: ["@babylonjs/*"] };
    const code = await bundle(`export { ${name} } from "./dist/es/plugins/script.js";`, options);
    rows.push(row(`\`${name}\``, code, targets[name]));
  }
  return [...rows, row("The script build", readFileSync(join(root, "dist/character-materials.js")), 80)].join("\n");
}

// What each import adds to an application: minified and gzipped, with Babylon left out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, root } from "../support/bundles.js";

const imports =
  `ToonPlugin RimPlugin MatcapPlugin FacePlugin EyePlugin HairPlugin SkinPlugin Dota2Plugin ToonOutlineRenderer CreateFur
  CreateHairStrands CreateHairCards HairMotion SpringBones CharacterEffects ApplyLook DefinePlugin RegisterMToonLoader
  RegisterVrmLoader`.split(/\s+/);

const row = (name, code) => `| ${name} | ${(gzipSync(code, { level: 9 }).length / 1000).toFixed(1)} |`;

export async function formatSizes() {
  const rows = ["| Import | kB |", "|-|-|"];
  for (const name of imports) {
    const entry = `export { ${name} } from "./dist/es/plugins/script.js";`;
    rows.push(row(name, await bundle(entry, { format: "esm", minify: true, external: ["@babylonjs/*"] })));
  }
  return [...rows, row("The script build", readFileSync(join(root, "dist/character-materials.js")))].join("\n");
}

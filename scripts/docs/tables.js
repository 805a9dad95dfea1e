// Rewrites each parameter table in docs/ from its declarations. With --check it only reports stale pages.
// A table stands between <!-- parameters: plugins/x/parameters.ts xParameters --> and <!-- end -->.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { format } from "prettier";
import { importTypeScript } from "../importTypeScript.js";
import { descriptions } from "./descriptions.js";

const number = (value) => String(Number(value.toPrecision(4)));

function showValue(value) {
  if (typeof value === "number") return number(value);
  return value?.asArray ? `(${[...value.asArray()].map(number).join(", ")})` : `\`${JSON.stringify(value)}\``;
}

function showType({ kind, expects, choices, texture }) {
  if (choices) return choices.map((word) => `\`"${word}"\``).join(", ");
  if (texture)
    return `${texture.shape === "2d" ? "" : `${texture.shape} `}texture, ${texture.isColor ? "colour" : "data"}`;
  if (kind === "flag") return "boolean";
  return expects
    .replace(/^an? | of finite.*? numbers|^a number from /g, "")
    .replace(/^number from /, "")
    .replace(/\d+\.\d{5,}/g, (text) => number(+text));
}

async function table(path, name) {
  const parameters = (await importTypeScript(`export * from "./${path}";`))[name];
  const rows = descriptions(path, name).map(([key, description]) => {
    if (!description) throw new Error(`${path}: ${key} has no TSDoc.`);
    const parameter = parameters[key];
    return `| \`${key}\` | ${showType(parameter)} | ${showValue(parameter.create())} | ${description.replace(/\s+/g, " ").replaceAll("|", "\\|")} |`;
  });
  return ["| Parameter | Values | Default | Meaning |", "|-|-|-|-|", ...rows].join("\n");
}

for (const page of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
  const path = `docs/${page}`;
  const before = readFileSync(path, "utf8");
  let after = before;
  for (const [block, start, source, name] of before.matchAll(
    /^(<!-- parameters: (\S+) (\w+) -->)[\s\S]*?<!-- end -->/gm,
  )) {
    const rows = await format(await table(source, name), { parser: "markdown" });
    after = after.replace(block, () => `${start}\n\n${rows}\n<!-- end -->`);
  }
  if (after === before) continue;
  if (!process.argv.includes("--check")) writeFileSync(path, after);
  else {
    console.error(`${path} is stale. Run "npm run tables".`);
    process.exitCode = 1;
  }
}

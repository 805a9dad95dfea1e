// npm run bench -- [name …] [--backend webgl2|webgpu] [--build es|script] [--input label]
//
// Each *.bench.js here exports a list of benchmarks:
//   name      what is timed
//   inputs    { label: JSON }, usually "small" and "large"
//   options   for the Stage, or a function of the input; 384 × 384 unless given. Also `warmUpFrames`
//   setup     module code for the page, as for openRenderer
//   needsAssets  true if it loads from REAL_ASSETS
//   prepare   (stage, input) => shared, untimed; runs in the page for each subject
//   subjects  { label: (stage, shared, input) => … }, timed as set-up; they run in the page
//   check     (pictures) => whether the subjects drew comparable pictures
//   ratios    (times) => [{ name, value, atMost or atLeast }], from { label: { setUp, firstFrame, frame, script } }
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { babylonBundle, bundleForPage, root } from "../support/bundles.js";
import { Picture } from "../support/picture.js";
import { backends, openRenderer } from "../support/renderer.js";
import { formatSizes } from "./sizes.js";
import { formatResult } from "./table.js";

const text = { type: "string" };
const { values: only, positionals } = parseArgs({
  allowPositionals: true,
  options: { backend: text, build: text, input: text },
});
const chosen = (key) => (value) => !only[key] || only[key] === value;
const read = (path) => readFileSync(join(root, path), "utf8");

const builds = {
  es: () => bundleForPage(`import * as CM from "./dist/es/plugins/script.js"; window.CharacterMaterials = CM;`),
  script: () => read("dist/character-materials.js"),
};

async function runBenchmark({ name, inputs, options, setup = "", prepare, subjects, check, ratios }, build) {
  const renderer = await openRenderer({
    scripts: [await babylonBundle(), await builds[build]()],
    setup: `import { measure } from "./test/bench/measure.js"; window.measure = measure; ${setup}`,
  });
  const builders = Object.entries(subjects).map(([label, subject]) => `${JSON.stringify(label)}: ${subject}`);
  const scene = `(stage, { options, input }) => measure(stage.engine, options, input, ${prepare}, { ${builders.join()} })`;
  try {
    for (const backend of backends.filter(chosen("backend"))) {
      for (const label of Object.keys(inputs).filter(chosen("input"))) {
        const input = inputs[label];
        const stageOptions = { size: 384, ...(typeof options === "function" ? options(input) : options) };
        const times = await renderer.run(backend, scene, { options: stageOptions, input }, stageOptions);
        const pictures = Object.fromEntries(Object.entries(times).map(([subject, { picture }]) => [subject, picture]));
        const heading = `${name}, ${label}, ${backend}, ${build}`;
        Picture.grid(Object.values(pictures)).save(join(root, "out/bench", `${heading.replace(/\W+/g, "-")}.png`));
        if (!check(pictures)) throw new Error(`${heading}: the pictures in out/bench are not comparable.`);
        console.log(`\n${formatResult(heading, times, ratios(times))}`);
      }
    }
  } finally {
    await renderer.close();
  }
}

for (const file of readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".bench.js"))) {
  for (const benchmark of (await import(`./${file}`)).default) {
    if (positionals.length && !positionals.some((word) => `${file} ${benchmark.name}`.includes(word))) continue;
    if (benchmark.needsAssets && !process.env.REAL_ASSETS)
      console.log(`\n${benchmark.name}: skipped without REAL_ASSETS.`);
    else for (const build of Object.keys(builds).filter(chosen("build"))) await runBenchmark(benchmark, build);
  }
}

if (!positionals.length || positionals.includes("sizes")) console.log(`\n${await formatSizes()}`);

import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../support/bundles.js";
import { backends, openRenderer } from "../support/renderer.js";

const folder = mkdtempSync(join(tmpdir(), "character-snippets-"));
const read = (...path) => readFileSync(join(...path), "utf8");
const node = (cwd, ...words) => execFileSync(process.execPath, words, { cwd, stdio: "pipe" });
const snippets = readdirSync(join(root, "playground/snippets")).map((file) => file.replace(".js", ""));
/** Where a snippet's shader has another define than its name. */
const defines = {
  springs: "TOON",
  vrm: "MTOON",
  authoring: "USER_SNOW_X[\\dA-Z]+",
  hairMotion: "HAIR_MOTION",
  lines: "OUTLINE",
  looks: "STROKES",
};

let renderer;

beforeAll(async () => {
  node(root, "node_modules/webpack/bin/webpack.js", "--config-name", "script", "--output-path", folder);
  // Each snippet has to load the package itself.
  const scripts = [read(root, "node_modules/babylonjs/babylon.js"), "window.CharacterMaterials = undefined;"];
  renderer = await openRenderer({ scripts });
  await renderer.page.route("**/character-materials.js", (route) =>
    route.fulfill({ path: join(folder, "character-materials.js") }),
  );
});

afterAll(async () => {
  await renderer?.close();
  rmSync(folder, { recursive: true });
});

test("every feature has a snippet", () => {
  const features = readdirSync(join(root, "plugins")).filter((name) => !name.includes("."));
  // The roles of parts are shown by looks.
  const shownBy = { motion: "springs", parts: "looks" };
  expect(snippets).toEqual(expect.arrayContaining(features.map((name) => shownBy[name] ?? name)));
});

test.each(snippets)("the %s snippet draws with its feature, alike on both back ends", async (name) => {
  const source = read(root, "playground/snippets", `${name}.js`).replace("http://127.0.0.1:8000", "");
  const pictures = [];
  for (const backend of backends) {
    const { picture, used } = await renderer.run(
      backend,
      async (stage, source) => {
        // As in Babylon's playground: a module that finds `engine` and `canvas` as globals.
        Object.assign(window, {
          engine: stage.engine,
          canvas: stage.engine.getRenderingCanvas(),
          CharacterMaterials: undefined,
        });
        const { createScene } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
        const scene = await createScene();
        // Otherwise wind would depend on how long the shaders took to compile.
        scene.animationsEnabled = false;
        const picture = await stage.capture(scene);
        const used = Object.values(stage.engine._compiledEffects).map((effect) => effect.defines);
        scene.dispose();
        return { picture, used: used.join("\n") };
      },
      source,
      { size: 80 },
    );
    expect(used).toMatch(new RegExp(`^#define ${defines[name] ?? name.toUpperCase()}$`, "m"));
    expect(picture.count((color) => String(color) !== String(picture.at(0, 0)))).toBeGreaterThan(1000);
    pictures.push(picture);
  }
  expect(pictures[0].interiorDifferences(pictures[1], 8)).toBeLessThan(80);
});

test("the plugins of docs/writing-a-plugin.md draw their formulas", async () => {
  const page = read(root, "docs/writing-a-plugin.md").replaceAll("\r", "");
  const blocks = [...page.matchAll(/^```ts\nimport (.*) from .*\n([^]*?)^```/gm)];
  const examples = blocks.map(([, names, code]) => `const ${names} = CharacterMaterials; ${code}`);
  await renderer.page.addScriptTag({ path: join(folder, "character-materials.js") });
  for (const backend of backends) {
    const draw = (example) =>
      renderer.run(
        backend,
        (stage, example) => {
          stage.orthographic(1);
          stage.sun([0, 0, -1]);
          new Function("material", example)(stage.sphere({ material: stage.material([1, 0, 0]) }).material);
          return stage.captureLinear();
        },
        example,
      );
    const [snow, stripes, wrap] = [await draw(examples[0]), await draw(examples[1]), await draw(examples[2])];
    const isBlue = (picture) => (y) => picture.at(64, y)[2] > picture.at(64, y)[0] / 2;
    // The edge is where the normal's y is 1 − 2 × coverage = ½: a quarter of the way down.
    expect([29, 35].map(isBlue(snow))).toEqual([true, false]);
    // A stripe is centred on each multiple of 0.2 units, which is 12.8 pixels.
    expect([64, 57, 51].map(isBlue(stripes))).toEqual([true, false, true]);
    const facing = Math.sqrt(1 - (48.5 / 64) ** 2);
    expect(wrap.at(112, 64)[0]).toBeCloseTo((facing + 0.5) / 1.5, 2);
  }
});

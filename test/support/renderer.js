import { babylonBundle, bundleForPage } from "./bundles.js";
import { openSite } from "./chromium.js";
import { revive } from "./picture.js";

export const backends = ["webgl2", "webgpu"];

/**
 * Opens the test page. It has Babylon as B, this package as CM, and REAL_ASSETS under /assets/.
 * @param setup extra module code for the page, with paths from the project's root, such as
 *   `import { x } from "./test/support/page/x.js"; window.x = x;`
 * @param scripts replaces the page's Babylon and package with these scripts, which must set BABYLON and CharacterMaterials
 */
export async function openRenderer({ setup = "", scripts } = {}) {
  const fromSource = `import * as CM from "./plugins/script.ts"; window.CharacterMaterials = CM;`;
  const stage = `import { runOnStage } from "./test/support/page/stage.js"; window.runOnStage = runOnStage; ${setup}`;
  const sources = [
    ...(scripts ?? [await babylonBundle()]),
    "window.B = BABYLON;",
    await bundleForPage(scripts ? stage : fromSource + stage),
    "window.CM = CharacterMaterials;",
  ];
  const { page, problems, close } = await openSite({
    "/index.html": `<meta charset="utf-8">${sources.map((_, index) => `<script src="/${index}.js"></script>`).join("")}`,
    ...Object.fromEntries(sources.map((source, index) => [`/${index}.js`, source])),
    "/assets/": process.env.REAL_ASSETS,
  });

  /** Like `run`, but returns what was logged instead of failing on it. */
  async function runLogged(backend, scene, input, options) {
    const call = `runOnStage(${JSON.stringify(backend)}, ${scene}, ${JSON.stringify(input)}, ${JSON.stringify(options)})`;
    try {
      return { result: revive(await page.evaluate(call)), logged: problems.splice(0) };
    } catch (error) {
      throw new Error(`${error.message}\n${summarize(problems.splice(0))}`, { cause: error });
    }
  }

  /**
   * Calls `scene(stage, input)` in the page with a new Stage, and fails on any console error or warning. The function
   * is sent as text, so it sees only its arguments and the page's globals. Captures in its result become Pictures.
   * @param options for the Stage: size, antialias, rightHanded
   */
  async function run(backend, scene, input, options) {
    const { result, logged } = await runLogged(backend, scene, input, options);
    if (logged.length) throw new Error(`The page logged:\n${summarize(logged)}`);
    return result;
  }

  return { run, runLogged, page, close };
}

const summarize = (lines) =>
  [...new Set(lines)]
    .slice(0, 12)
    .map((line) => line.slice(0, 600))
    .join("\n");

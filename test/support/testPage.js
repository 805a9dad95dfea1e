import { babylonBundle, bundleForPage } from "./bundles.js";
import { openSite } from "./chromium.js";

/**
 * The files of the test page. It has Babylon as B, this package as CM, and REAL_ASSETS under /assets/.
 * @param scripts replaces the page's Babylon and package with these scripts, which must set BABYLON and CharacterMaterials
 * @param babylonFrom as for `babylonBundle`
 * @param lastScripts run after all others
 */
export async function testPageRoutes({ scripts, babylonFrom, lastScripts = [] }) {
  const fromSource = `import * as CM from "./plugins/script.ts"; window.CharacterMaterials = CM;`;
  const stage = `import { runOnStage } from "./test/support/page/stage.js"; window.runOnStage = runOnStage;`;
  const sources = [
    ...(scripts ?? [await babylonBundle(babylonFrom)]),
    "window.B = BABYLON;",
    await bundleForPage(scripts ? stage : fromSource + stage),
    "window.CM = CharacterMaterials;",
    ...lastScripts,
  ];
  return {
    "/index.html": `<meta charset="utf-8">${sources.map((_, index) => `<script src="/${index}.js"></script>`).join("")}`,
    ...Object.fromEntries(sources.map((source, index) => [`/${index}.js`, source])),
    "/assets/": process.env.REAL_ASSETS,
  };
}

/** Opens the test page in Chromium. Takes the options of `testPageRoutes` and `openSite`. */
export async function openTestPage({ scripts, babylonFrom, lastScripts, ...options }) {
  const { page, problems, close } = await openSite(
    await testPageRoutes({ scripts, babylonFrom, lastScripts }),
    options,
  );

  /** Runs module code, with paths from the project's root. */
  const addModule = async (code) => void (await page.addScriptTag({ content: await bundleForPage(code) }));

  /** @returns the expression's `result` or `error`, and the errors and warnings `logged` since the last call */
  const evaluate = (expression) =>
    page.evaluate(expression).then(
      (result) => ({ result, logged: problems.splice(0) }),
      (error) => ({ error: error.message, logged: problems.splice(0) }),
    );

  return { page, addModule, evaluate, close };
}

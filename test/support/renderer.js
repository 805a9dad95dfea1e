import { sceneRunner } from "./scenes.js";
import { openTestPage } from "./testPage.js";

export { backends } from "./scenes.js";

/**
 * Opens a test page of its own. For `scripts`, see `openTestPage`.
 * @param setup extra module code for the page, with paths from the project's root, such as
 *   `import { x } from "./test/support/page/x.js"; window.x = x;`
 */
export async function openRenderer({ setup = "", scripts } = {}) {
  const { page, addModule, evaluate, close } = await openTestPage({ scripts });
  await addModule(setup);
  return { ...sceneRunner(evaluate), page, close };
}

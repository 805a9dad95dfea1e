// Runs scenes in a test page, wherever that page is kept.
import { revive } from "./picture.js";

export const backends = ["webgl2", "webgpu"];

const summarize = (lines) =>
  [...new Set(lines)]
    .slice(0, 12)
    .map((line) => line.slice(0, 600))
    .join("\n");

/** @param evaluate as that of `openTestPage` */
export function sceneRunner(evaluate) {
  /** Like `run`, but returns what was logged instead of failing on it. */
  async function runLogged(backend, scene, input, options) {
    const call = `runOnStage(${JSON.stringify(backend)}, ${scene}, ${JSON.stringify(input)}, ${JSON.stringify(options)})`;
    const { result, error, logged } = await evaluate(call);
    if (error) throw new Error(`${error}\n${summarize(logged)}`);
    return { result: revive(result), logged };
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

  return { run, runLogged };
}

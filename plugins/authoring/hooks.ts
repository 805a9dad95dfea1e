import { nearestName, suggestName } from "../../src/glsl/names.js";
import { GlslError } from "../../src/glsl/tokens.js";
import type { Translation } from "../../src/glsl/translate.js";
import type { Hook } from "../../src/babylon/shaderText/hooks.js";
import type { Stage } from "../../src/babylon/shaderText/insertion.js";

const hookStages: Record<Hook, Stage> = {
  deform: "vertex",
  displace: "vertex",
  uv: "fragment",
  surface: "fragment",
  aimLight: "fragment",
  adjustLight: "fragment",
  light: "fragment",
  compose: "fragment",
  finish: "fragment",
  output: "fragment",
};

/** The stage of each hook, by the name of its function. */
export const hooksOf = (prefix: string): Map<string, Stage> =>
  new Map(Object.entries(hookStages).map(([hook, stage]) => [`${prefix}_${hook}`, stage]));

/** Refuses a function that is meant as a hook and would never run, and a text with no hook. */
export function checkHooks({ functions }: Translation, prefix: string, stage: Stage): void {
  const hooks = hooksOf(prefix);
  const own = [...hooks.keys()].filter((name) => hooks.get(name) === stage);
  const offer = ` The ${stage} stage has ${own.join(", ")}.`;
  const called = new Set([...functions].flatMap(({ calls }) => [...calls.keys()]));
  for (const overload of functions) {
    const { name, line, result, parameters, bodies } = overload;
    const fail = (problem: string) => {
      throw new GlslError(line, `"${name}" ${problem}`);
    };
    const isShapedAsHook = result === "void" && !parameters.length;
    if (hooks.has(name)) {
      if (!own.includes(name)) fail(`is a hook of the ${hooks.get(name)} stage. Move it to that text.`);
      if (!isShapedAsHook) fail(`is a hook, so write it as void ${name}().`);
      if (!bodies.includes("")) fail("is a hook, so it needs a body outside any #if. Put the #if inside it.");
    } else if (!called.has(overload)) {
      const endsAsHook = Object.keys(hookStages).some((hook) => name.toLowerCase().endsWith(hook.toLowerCase()));
      const isMeantAsHook = isShapedAsHook && (name.toLowerCase().startsWith(prefix.toLowerCase()) || endsAsHook);
      if (isMeantAsHook || name === "main" || (result === "void" && nearestName(name, own))) {
        fail(`is not a hook, and nothing calls it.${suggestName(name, hooks.keys()) || offer}`);
      }
    }
  }
  if (![...functions].some(({ name }) => hooks.has(name))) {
    throw new GlslError([...functions].at(-1)?.line ?? 1, `the text defines no hook.${offer}`);
  }
}

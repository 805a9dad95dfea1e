// The fixtures are page/cast.js as each released format saved it. Never write one again: add another.
import { expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { drawnCells, names, options } from "../support/cast.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const json = readFileSync(new URL("../fixtures/format-1.babylon", import.meta.url), "utf8");

/** What this package wrote, wherever in a saved scene. */
function recordsOf(value) {
  if (!value || typeof value !== "object") return [];
  if ("format" in value && "parameters" in value) return [value.parameters];
  return Object.keys(value)
    .sort()
    .flatMap((key) => recordsOf(value[key]));
}

test.each(backends)("a scene of format 1 opens whole on %s", async (backend) => {
  const { picture, again } = await renderer.run(
    backend,
    async (stage, json) => {
      const scene = await B.LoadSceneAsync(`data:${json}`, stage.engine);
      const picture = await stage.capture(scene);
      const again = JSON.stringify(await B.SceneSerializer.SerializeAsync(scene));
      scene.dispose();
      return { picture, again };
    },
    json,
    options,
  );
  const read = (text) =>
    recordsOf(JSON.parse(text, (key, value) => (/^(internalTexture)?uniqueId$/i.test(key) ? undefined : value)));
  expect(drawnCells(picture)).toEqual(names);
  expect(read(json).length).toBeGreaterThan(names.length);
  expect(read(again)).toMatchObject(read(json));
});

test("a scene of a later format is named in the console", async () => {
  const load = async ({ engine }, json) => (await B.LoadSceneAsync(`data:${json}`, engine).catch(() => {}))?.dispose();
  const { logged } = await renderer.runLogged("webgl2", load, json.replaceAll('"format":1,', '"format":2,'));
  expect(logged).toContainEqual(expect.stringContaining("cannot read saved format 2. Update this package."));
});

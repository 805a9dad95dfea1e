// Seeded combinations of features and scene settings. MATRIX=200 runs more; MATRIX_FROM picks the first seed.
import { describe, expect, test } from "@jest/globals";
import { combinationOf } from "../support/combinations.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { drawCombination } from "./test/support/page/combination.js"; window.drawCombination = drawCombination;`,
});

const first = Number(process.env.MATRIX_FROM ?? 0);
const cases = Array.from({ length: Number(process.env.MATRIX ?? 3) }, (_, index) => {
  const combination = combinationOf(first + index);
  return [first + index, Object.values(combination).flat().join(" "), combination];
});

describe.each(backends)("%s", (backend) => {
  test.each(cases)("seed %i: %s", async (_seed, _name, combination) => {
    const { result: picture, logged } = await renderer.runLogged(
      backend,
      (stage, combination) => window.drawCombination(stage, combination),
      combination,
      { size: 48, rightHanded: combination.settings.includes("rightHanded") },
    );
    // Four cascades take nine of WebGPU's sixteen varyings. A stack of plugins that needs more must say so, and still draw.
    const isOverfull = combination.shadow === "cascaded" && /needs \d+ varyings.*plain PBR/.test(logged[0]);
    expect(logged.filter((line) => !isOverfull || !/varyings|input variables count|previous error/.test(line))).toEqual(
      [],
    );
    expect(picture.isFinite).toBe(true);
    expect(picture.count((color) => Math.max(...color) > 0.002)).toBeGreaterThan(30);
  });
});

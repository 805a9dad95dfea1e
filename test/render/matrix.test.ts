// Seeded combinations of features and scene settings. MATRIX=200 runs more; MATRIX_FROM picks the first seed.
import { describe, expect, test } from "@jest/globals";
import { combinationOf, hardCombinations } from "../support/combinations.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { drawCombination } from "./test/support/page/combination.js"; window.drawCombination = drawCombination;`,
});

const first = Number(process.env.MATRIX_FROM ?? 0);
const seeds = Array.from({ length: Number(process.env.MATRIX ?? 3) }, (_, index) => first + index);
const cases = [
  ...hardCombinations.map((combination) => ["hard", combination]),
  ...seeds.map((seed) => [`seed ${seed}`, combinationOf(seed)]),
].map(([label, combination]) => [`${label}: ${Object.values(combination).flat().join(" ")}`, combination]);

describe.each(backends)("%s", (backend) => {
  test.each(cases)("%s", async (_name, combination) => {
    const picture = await renderer.run(
      backend,
      (stage, combination) => window.drawCombination(stage, combination),
      combination,
      { size: 48, rightHanded: combination.settings.includes("rightHanded") },
    );
    expect(picture.isFinite).toBe(true);
    expect(picture.count((color) => Math.max(...color) > 0.002)).toBeGreaterThan(30);
  });
});

// Seeded combinations of features and scene settings. MATRIX=200 runs more; MATRIX_FROM picks the first seed.
import { expect, test } from "@jest/globals";
import { combinationOf, hardCombinations } from "../support/combinations.js";
import { useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { drawCombination } from "./test/support/page/combination.js"; window.drawCombination = drawCombination;`,
});

const isDrawn = (color) => Math.max(...color) > 0.002;
const firstSeed = Number(process.env.MATRIX_FROM ?? 0);
const seeds = Array.from({ length: Number(process.env.MATRIX ?? 2) }, (_, index) => firstSeed + index);
const cases = [
  ...hardCombinations.map((combination) => ["hard", combination]),
  ...seeds.map((seed) => [`seed ${seed}`, combinationOf(seed)]),
].map(([label, combination]) => [`${label}: ${Object.values(combination).flat().join(" ")}`, combination]);

/** @returns the picture, unless the device could not draw all the plugins */
async function draw(backend, combination) {
  const { result: picture, logged } = await renderer.runLogged(
    backend,
    (stage, combination) => window.drawCombination(stage, combination),
    combination,
    { size: 48, rightHanded: combination.settings.includes("rightHanded") },
  );
  // A tall stack of plugins under cascades can pass WebGPU's sixteen varyings. It must say so, and still draw.
  const isTall = combination.shadow === "cascaded" && combination.additions.length > 2;
  const isOverfull = isTall && logged.some((line) => /needs \d+ varyings.*plain PBR/.test(line));
  const isExpected = (line) => isOverfull && /varyings|infringes limits|previous error/.test(line);
  expect([backend, logged.filter((line) => !isExpected(line))]).toEqual([backend, []]);
  expect([backend, picture.isFinite]).toEqual([backend, true]);
  expect(picture.count(isDrawn)).toBeGreaterThan(30);
  return isOverfull ? undefined : picture;
}

test.each(cases)("%s", async (_name, combination) => {
  const [first, second] = [await draw("webgl2", combination), await draw("webgpu", combination)];
  // Babylon's SSAO is random, and its depth peeling differs between the back ends for plain PBR too.
  if (!second || ["ssao", "peeling"].includes(combination.pass)) return;
  // Derivatives and dithering differ at edges and in fur, so this finds only gross faults, such as a wrong shadow.
  const differing = first.count((color, x, y) => {
    const [a, b] = [Math.max(...color), Math.max(...second.at(x, y))];
    return Math.abs(a - b) > 0.02 + 0.25 * Math.max(a, b);
  });
  expect(differing / first.count(isDrawn)).toBeLessThan(0.03);
});

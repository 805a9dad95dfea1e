import { describe, expect, test } from "@jest/globals";
import { dEon, karis, referenceGroups, relativeError } from "../support/hairFormulas.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { probeHair } from "./test/support/page/hairProbe.js"; window.probeHair = probeHair;`,
});
const groups = referenceGroups();

let seed = 1;
const between = (min, max) => min + ((max - min) * (seed = (seed * 16807) % 2147483647)) / 2147483647;

/** Materials from all over the parameters' useful ranges, with lights near the cone, where the lobes are. */
const others = Array.from({ length: 10 }, () => {
  const options = {
    eumelanin: 0.03 * (8 / 0.03) ** between(0, 1),
    pheomelanin: between(0, 2.5),
    longitudinalRoughness: between(0.1, 0.8),
    azimuthalRoughness: between(0.12, 0.95),
    indexOfRefraction: between(1.3, 1.8),
    cuticleTilt: between(0, 0.09),
  };
  const samples = Array.from({ length: 100 }, () => between(-1.37, 1.37)).map((eye) => [
    eye,
    between(-0.2, 0.2) - eye,
    between(0, Math.PI),
  ]);
  return { options, samples, expected: samples.map((sample) => dEon(options, sample)) };
});

test("the brute-force model agrees with pbrt", () => {
  const actual = groups.flatMap(({ options, samples }) => samples.map((sample) => dEon(options, sample)));
  expect(
    relativeError(
      actual,
      groups.flatMap((group) => group.expected),
    ),
  ).toBeLessThan(0.002);
});

describe.each(backends)("%s", (backend) => {
  async function probe(cases) {
    const input = cases.map(({ options, samples }) => ({ options, samples }));
    const size = 2 * Math.ceil(Math.sqrt(cases[0].samples.length) / 2);
    const pictures = await renderer.run(backend, (stage, all) => window.probeHair(stage, all), input, {
      size,
      rightHanded: true,
    });
    return pictures.map((picture, at) => cases[at].samples.map((_, index) => picture.at(index % size, index / size)));
  }

  test.each([
    ["pbrt's table", groups],
    ["brute force, for other values of every parameter", others],
  ])("dEon is within 1%% overall and 2%% for each material of %s", async (_, cases) => {
    const actual = await probe(cases);
    const overall = relativeError(
      actual.flat(),
      cases.flatMap((each) => each.expected),
    );
    const worst = Math.max(...cases.map(({ expected }, at) => relativeError(actual[at], expected)));
    console.log("ACC",backend, overall, worst); //DBG
    expect(overall).toBeLessThan(0.01);
    expect(worst).toBeLessThan(0.02);
  });

  test("a clear fibre returns all the light", async () => {
    const [rows, columns] = [48, 32];
    const lights = Array.from({ length: rows * columns }, (_, at) => [
      (((at % rows) + 0.5) / rows - 0.5) * Math.PI,
      ((Math.floor(at / rows) + 0.5) / columns) * Math.PI,
    ]);
    const cases = [
      [0, 0.3, 0.3, 1.55],
      [-0.96, 0.15, 0.2, 1.55],
      [1.22, 0.55, 0.7, 1.55],
      [0.6, 0.8, 0.9, 1.35],
      [1.35, 0.3, 0.15, 1.7],
    ].map(([eye, longitudinalRoughness, azimuthalRoughness, indexOfRefraction]) => ({
      options: { eumelanin: 0, pheomelanin: 0, longitudinalRoughness, azimuthalRoughness, indexOfRefraction },
      samples: lights.map((light) => [eye, ...light]),
    }));
    const step = (2 * Math.PI ** 2) / (rows * columns);
    const albedos = (await probe(cases)).map((colors) =>
      colors.reduce((sum, [red], at) => sum + red * Math.cos(lights[at][0]) * step, 0),
    );
    console.log("ACC",albedos.join()); //DBG
    for (const albedo of albedos) expect(Math.abs(albedo - 1)).toBeLessThan(0.01);
  });

  test("marschner is Karis's fit", async () => {
    const cases = groups
      .slice(0, 3)
      .map(({ options, samples }) => ({ samples, options: { ...options, cuticleTilt: 0.035, model: "marschner" } }));
    const expected = cases.flatMap(({ options, samples }) => samples.map((sample) => karis(options, sample)));
    expect(relativeError((await probe(cases)).flat(), expected)).toBeLessThan(0.003);
  });
});

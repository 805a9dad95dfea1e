import { describe, expect, test } from "@jest/globals";
import { HairSpecies } from "../../plugins/hair/fibres/doubleCylinder/species.js";
import { dEon, karis, referenceGroups, relativeError, widthOf } from "../support/hairFormulas.js";
import { cuticle, traceFibre } from "../support/hairTracer.js";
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

/** Lights all over one side of the fibre, row by row of inclination, and the solid angle of each with its mirror image. */
function sphereOfLights(eye, rows, columns) {
  const samples = Array.from({ length: rows * columns }, (_, at) => [
    eye,
    ((Math.floor(at / columns) + 0.5) / rows - 0.5) * Math.PI,
    (((at % columns) + 0.5) / columns) * Math.PI,
  ]);
  return { samples, angles: samples.map(([, light]) => (2 * Math.PI ** 2 * Math.cos(light)) / (rows * columns)) };
}

const albedoOf = (colors, { angles }) => colors.reduce((sum, [red], at) => sum + red * angles[at], 0);
const clear = { eumelanin: 0, pheomelanin: 0 };

/** Every species, with a pigment that absorbs little red and much blue, against photons in cells of 15° by 22.5°. */
const cells = { rows: 12, columns: 8, photons: 100_000 };
const furs = Object.entries(HairSpecies).map(([name, species], at) => {
  const options = { ...species, eumelanin: [0.2, 0.8, 0.4][at % 3], pheomelanin: 0.3 };
  const eye = [0.1, -0.5, 0.75, 1.05][at % 4];
  // Enough lights in a cell to resolve the narrowest lobe, TT.
  const fine = Math.ceil(0.35 / widthOf(options));
  return {
    name,
    options,
    fine,
    ...sphereOfLights(eye, fine * cells.rows, 4 * cells.columns),
    expected: traceFibre(options, eye, cells),
  };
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
    const size = 2 * Math.ceil(Math.sqrt(Math.max(...cases.map(({ samples }) => samples.length))) / 2);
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
    expect(overall).toBeLessThan(0.01);
    expect(worst).toBeLessThan(0.02);
  });

  test("a clear fibre returns all the light", async () => {
    const cases = [
      [0, 0.3, 0.3, 1.55],
      [-0.96, 0.15, 0.2, 1.55],
      [1.22, 0.55, 0.7, 1.55],
      [0.6, 0.8, 0.9, 1.35],
      [1.35, 0.3, 0.15, 1.7],
    ].map(([eye, longitudinalRoughness, azimuthalRoughness, indexOfRefraction]) => ({
      options: { ...clear, longitudinalRoughness, azimuthalRoughness, indexOfRefraction },
      ...sphereOfLights(eye, 48, 32),
    }));
    const albedos = (await probe(cases)).map((colors, at) => albedoOf(colors, cases[at]));
    for (const albedo of albedos) expect(Math.abs(albedo - 1)).toBeLessThan(0.01);
  });

  test("marschner is Karis's fit", async () => {
    const cases = groups
      .slice(0, 3)
      .map(({ options, samples }) => ({ samples, options: { ...options, cuticleTilt: 0.035, model: "marschner" } }));
    const expected = cases.flatMap(({ options, samples }) => samples.map((sample) => karis(options, sample)));
    expect(relativeError((await probe(cases)).flat(), expected)).toBeLessThan(0.003);
  });

  test("doubleCylinder is within 10% of traced photons, for every species", async () => {
    const errors = (await probe(furs)).map((colors, index) => {
      const { name, fine, angles, expected } = furs[index];
      const actual = expected.map(() => [0, 0, 0]);
      colors.forEach((color, at) => {
        const cell =
          actual[Math.floor(at / (4 * cells.columns * fine)) * cells.columns + (Math.floor(at / 4) % cells.columns)];
        color.forEach((value, channel) => (cell[channel] += value * angles[at]));
      });
      return { name, error: relativeError(actual, expected) };
    });
    expect(errors.filter(({ error }) => !(error < 0.1))).toEqual([]);
  });

  test("a clear double cylinder loses only the light that it reflects inside twice, unscattered", async () => {
    const cases = [
      [0, HairSpecies.dog],
      [-0.7, HairSpecies.redFox],
      [1.1, HairSpecies.rabbit],
      [0.4, { ...HairSpecies.mouse, medullaRadius: 0.2, cuticleLayers: 6 }],
    ].map(([eye, fibre]) => ({
      options: { ...fibre, ...clear, medullaAbsorption: 0, longitudinalRoughness: 0.25 },
      ...sphereOfLights(eye, 48, 32),
    }));
    /** The mean of 1 − (1 − F) F² T² across the fibre. */
    const identity = ({ options, samples: [[eye]] }) => {
      const { indexOfRefraction: eta, medullaRadius, medullaScattering } = options;
      const along = Math.sqrt(1 - (Math.sin(eye) / eta) ** 2);
      const losses = Array.from({ length: 400 }, (_, step) => {
        const h = (step + 0.5) / 400;
        const F = cuticle(Math.cos(eye) * Math.sqrt(1 - h * h), options);
        const chord = 2 * Math.sqrt(Math.max(medullaRadius ** 2 - ((h * Math.cos(eye)) / (eta * along)) ** 2, 0));
        return (1 - F) * (F * Math.exp((-medullaScattering * chord) / along)) ** 2;
      });
      return 1 - losses.reduce((sum, loss) => sum + loss) / 400;
    };
    expect(identity(cases[3])).toBeLessThan(0.95);
    const misses = (await probe(cases)).map((colors, at) => albedoOf(colors, cases[at]) - identity(cases[at]));
    for (const miss of misses) expect(Math.abs(miss)).toBeLessThan(0.01);
  });

  test("medullaAnisotropy sends the scattered light forward", async () => {
    const samples = [0, 3].map((phi) => [0.3, 0.6, phi]);
    const fibre = { ...HairSpecies.dog, ...clear, longitudinalRoughness: 0.09 };
    const colors = await probe(
      [0, 0.8].map((medullaAnisotropy) => ({ samples, options: { ...fibre, medullaAnisotropy } })),
    );
    const [even, forward] = colors.map(([back, through]) => through[0] / back[0]);
    expect(forward).toBeGreaterThan(1.5 * even);
  });

  test("the scattered lobes vanish with the medulla", async () => {
    // Eight widths of TRT from the cone, only scattered light is left.
    const samples = [0, 1, 2, 3].map((phi) => [0.3, 0.6, phi]);
    const fibre = { ...HairSpecies.dog, ...clear, longitudinalRoughness: 0.09 };
    const changes = [
      {},
      { medullaRadius: 0.2 },
      { medullaRadius: 0.02 },
      { medullaRadius: 0 },
      { medullaScattering: 0 },
    ];
    const pictures = await probe(changes.map((change) => ({ samples, options: { ...fibre, ...change } })));
    const [wide, thin, thread, ...none] = pictures.map((colors) => Math.max(...colors.flat()));
    expect(wide).toBeGreaterThan(0.05);
    expect(thin).toBeLessThan(wide / 2);
    expect(thread).toBeLessThan(thin / 20);
    for (const value of none) expect(value).toBeLessThan(1e-9);
  });
});

import { expect, test } from "@jest/globals";
import { crossDisc, crossSlab, seeded } from "../../assets/medullaWalks.js";
import { MedullaProfiles } from "../../plugins/hair/fibres/doubleCylinder/profiles.js";
import { HairSpecies } from "../../plugins/hair/fibres/doubleCylinder/species.js";
import { scaleOf, widthOf } from "../support/hairFormulas.js";

const medium = { scattering: 2, anisotropy: 0.5 };
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const draw = (walk) => Array.from({ length: 40_000 }, walk);

test("the walk and the stored table give the check values of C^N", () => {
  const random = seeded(1);
  const turns = draw(() => crossDisc(random, medium, 0.5));
  const { share, cos, sin } = new MedullaProfiles(0.5).across(2)(0.5);
  expect(share).toBeCloseTo(0.969, 3);
  for (const value of [mean(turns.map(Math.cos)), cos[0]]) expect(Math.abs(value - 0.1)).toBeLessThan(0.015);
  for (const value of [mean(turns.map(Math.sin)), sin[0]]) expect(Math.abs(value - 0.17)).toBeLessThan(0.015);
});

test("between its nodes, the stored C^M integrates to 1 and leans as a new walk does", () => {
  const random = seeded(2);
  const exits = draw(() => crossSlab(random, medium, 0.55));
  const sines = Array.from({ length: 200 }, (_, step) => (step + 0.5) / 100 - 1);
  new MedullaProfiles(0.5).along(2, 0.55).forEach((density, face) => {
    const lean = mean(exits.filter(({ isThrough }) => +isThrough === face).map(({ sine }) => sine));
    expect(2 * mean(sines.map(density))).toBeCloseTo(1, 2);
    expect(Math.abs(2 * mean(sines.map((sine) => sine * density(sine))) - lean)).toBeLessThan(0.02);
  });
});

test("a species has the paper's angles", () => {
  const { redFox } = HairSpecies;
  const angles = [2 * redFox.cuticleTilt, widthOf(redFox), (scaleOf(redFox) * Math.PI) / Math.sqrt(3)];
  [2.64, 9.45, 17.63].forEach((degrees, at) => expect((angles[at] * 180) / Math.PI).toBeCloseTo(degrees, 1));
});

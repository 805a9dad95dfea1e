import { afterAll, describe, expect, test } from "@jest/globals";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { PNG } from "pngjs";
import { Picture } from "../../support/picture.js";
import { actors } from "../page/actors.js";
import { openDevice } from "./device.js";
import { checkShaders } from "./glsl.js";
import { changedShare, countDrawn, failWith, pathOf, unlikeShare } from "./pictures.js";
import { profiles } from "./profiles.js";

const standard = "Chromium on WebGL2";

const cases = Object.entries(actors).flatMap(([actor, { lightings = ["a sun"] }]) =>
  lightings.map((lighting) => ({ actor, lighting })),
);

/** Declares the tests that draw every case under a profile, and compare it with the usual picture. */
export function testProfile(name) {
  const { facts, usual = standard, isAlike, isTight, only } = profiles[name];
  const devices = new Map();
  const call = async (profile, ...input) =>
    (await (devices.get(profile) ?? devices.set(profile, openDevice(profiles[profile])).get(profile))).call(...input);

  /** Draws a case, or reads what this run has drawn already. */
  async function pictureOf(profile, input) {
    const path = `${pathOf(profile, `${input.actor} under ${input.lighting}`)}.png`;
    if (profile !== name && existsSync(path)) {
      const { width, height, data } = PNG.sync.read(readFileSync(path));
      return new Picture(width, height, data);
    }
    const picture = await call(profile, "draw", input);
    // Renamed into place, since another worker may be looking for it.
    picture.save(`${path}.${process.pid}`);
    renameSync(`${path}.${process.pid}`, path);
    return picture;
  }

  async function expectFeatureToShow(picture, input) {
    expect(countDrawn(picture)).toBeGreaterThan(200);
    if (actors[input.actor].isPlain) return;
    const bare = await call(name, "draw", { ...input, isBare: true });
    if (changedShare(picture, bare) < 0.1) failWith("The feature hardly shows.", [bare, picture], name, input.actor);
  }

  async function expectUsualPicture(picture, input) {
    const expected = await pictureOf(usual, input);
    const [share, most] = isAlike ? [unlikeShare(picture, expected), 0.03] : [changedShare(picture, expected), 0.01];
    if (share <= most) return;
    const problem = `${(100 * share).toFixed(1)}% of the picture differs from that of ${usual}.`;
    failWith(problem, [expected, picture], name, input.actor, input.lighting);
  }

  describe(name, () => {
    afterAll(() => Promise.allSettled([...devices.values()].map(async (device) => (await device).close())));

    const own = cases.filter(({ actor }) => only?.includes(actor) ?? (isTight || !actors[actor].isLaden));
    test.each(own.map((input) => [input.actor, input.lighting, input]))("draws %s under %s", async (_, __, input) => {
      const picture = await pictureOf(name, input);
      await (name === standard ? expectFeatureToShow : expectUsualPicture)(picture, input);
    });

    test("is the device that it claims to be", async () => {
      await call(name, "draw", cases[0]);
      expect(await call(name, "describeDevice")).toMatchObject(facts);
    });

    if (facts.isWebGPU) return;
    test("compiled only GLSL ES 3.00, with no derivative or mipmapped read after a discard", async () => {
      const shaders = await call(name, "takeShaders");
      expect(shaders.length).toBeGreaterThan(0);
      expect(checkShaders(shaders)).toEqual([]);
    });
  });
}

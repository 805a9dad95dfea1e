// Real drivers compile while frames go on. Until a shader is ready, the picture before it must stay.
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { actors } from "./page/actors.js";
import { openDevice } from "./support/device.js";
import { countDrawn, differ, failWith } from "./support/pictures.js";
import { profiles } from "./support/profiles.js";

const changes = Object.entries(actors)
  .filter(([, { isPlain, isLaden, isPermanent }]) => !isPlain && !isLaden && !isPermanent)
  .flatMap(([actor]) => ["adding", "removing"].map((change) => [change, actor]));

describe.each(["Chromium on WebGL2", "Chrome on a Mac"])("while %s compiles", (name) => {
  let device;
  beforeAll(async () => {
    device = await openDevice({ ...profiles[name], device: { compilesInBackground: true, keepsShaders: false } });
  });
  afterAll(() => device.close());

  test.each(changes)("%s %s spoils no frame", async (change, actor) => {
    const { before, frames, after, compiles } = await device.call("drawChange", { actor, lighting: "a sun", change });
    if (change === "adding") expect(compiles).toBeGreaterThan(0);
    expect(after.differences(before, 3)).toBeGreaterThan(20);
    // Passes become ready one by one, so a frame may mix the two pictures.
    // Like any new mesh, hair may also come before its shadow does.
    const tolerance = actors[actor].castsOwnShadow ? 40 : 3;
    const countSpoilt = (frame) =>
      frame.count((color, x, y) => [before, after].every((picture) => differ(color, picture.at(x, y), tolerance)));
    const spoilt = frames.filter((frame) => countSpoilt(frame) > 0.01 * countDrawn(after));
    if (spoilt.length) {
      const problem = `${spoilt.length} of ${frames.length} frames show neither the old picture nor the new.`;
      failWith(problem, [before, ...frames, after], name, change, actor);
    }
  });
});

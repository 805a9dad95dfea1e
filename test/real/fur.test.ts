import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const isDrawn = ([red, , blue]) => blue < 200 || red > 60;

function meanColor(picture, where) {
  const sum = [0, 0, 0];
  const count = picture.count(
    (color, x, y) => where(x, y) && (color.forEach((value, channel) => (sum[channel] += value)), true),
  );
  return sum.map((value) => value / count);
}

describe.each(backends)("%s", (backend) => {
  test("no sliver of skin shows where the running Fox's hip folds", async () => {
    const pictures = await renderer.run(
      backend,
      async (stage) => {
        stage.environment(0.6);
        const { root, animationGroups } = await stage.load("fur/Fox.glb");
        // Without red in the fur, all red is the skin's.
        const color = new B.Color3(0, 1, 1);
        CM.CreateFur("coat", { source: root, inertia: 0, rootColor: color, tipColor: color });
        const pictures = [];
        for (const [fraction, turn] of [
          [0.05, 1.6],
          [0.75, -2],
        ]) {
          stage.pose(animationGroups[2], fraction);
          await stage.settle();
          stage.frame(root, { turn, zoom: 3 });
          pictures.push(await stage.capture());
        }
        return pictures;
      },
      null,
      { size: 256 },
    );
    // A sliver is a run of pixels. Single ones show between strands.
    const isSkin = ([red]) => red > 140;
    const runs = (picture) => picture.count((color, x, y) => isSkin(color) && isSkin(picture.at(x + 1, y)));
    expect(pictures.map(runs)).toEqual([0, 0]);
  });

  test.each(["fur/Fox.glb", "fur/suzanne.glb"])(
    "%s keeps its colours under environment light, and grows",
    async (path) => {
      const { bare, furry } = await renderer.run(
        backend,
        async (stage, path) => {
          stage.scene.clearColor = new B.Color4(0, 0, 1, 1);
          stage.environment(0.6);
          const { root, animationGroups } = await stage.load(path);
          if (animationGroups.length) stage.pose(animationGroups[2], 0.3);
          stage.frame(root, { turn: 2 });
          const bare = await stage.capture();
          CM.CreateFur("coat", { source: root }, stage.scene);
          return { bare, furry: await stage.capture() };
        },
        path,
      );
      expect(furry.count(isDrawn)).toBeGreaterThan(1.05 * bare.count(isDrawn));
      expect(bare.count((color, x, y) => isDrawn(color) && !isDrawn(furry.at(x, y)))).toBe(0);
      const [before, after] = [bare, furry].map((picture) => meanColor(picture, (x, y) => isDrawn(bare.at(x, y))));
      for (const channel of [0, 1]) expect(Math.abs(after[channel] / before[channel] - 1)).toBeLessThan(0.1);
    },
  );
});

import { describe, expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { ParseHairFile } from "../../plugins/groom/files/parseHairFile.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { loadGroom } from "./test/support/page/groomAssets.js"; window.loadGroom = loadGroom;`,
});
const isHair = ([, , blue]) => blue < 160;

test.each([
  ["Ratboy_mohawk.tfx", 2228, 32],
  ["mohawk_DERIVED.hair", 2228, 32],
  ["ponytail_v3/side.tfx", 3066, 16],
  ["bear_v3.tfx", 48113, 4],
  ["blender/hair.usda", 10, 9],
  ["blender/hair-blender-3.0.1.usda", 1000, 9],
])("%s has %i curves of %i points", (file, count, points) => {
  const { positions, pointCounts } = ParseHairFile(readFileSync(`${process.env.REAL_ASSETS}/strands/${file}`));
  expect([pointCounts.length, pointCounts[0], positions.length]).toEqual([count, points, 3 * count * points]);
});

describe.each(backends)("%s", (backend) => {
  test("with defaults, the strands and the cards of each groom have one outline and one colour", async () => {
    const grooms = await renderer.run(
      backend,
      async (stage) => {
        stage.scene.clearColor = new B.Color4(0, 0, 1, 1);
        stage.sun([1, 1, -0.3]);
        const grooms = {};
        for (const name of ["mohawk", "ponytail", "bear"]) {
          const strands = await window.loadGroom(name);
          const forms = [CM.CreateHairStrands, CM.CreateHairCards].map((create) =>
            create(name, { strands }, stage.scene),
          );
          stage.frame(forms[0], { turn: 1.5 });
          grooms[name] = [];
          for (const shown of forms) {
            for (const mesh of stage.scene.meshes) mesh.setEnabled(mesh === shown);
            grooms[name].push(await stage.capture());
          }
        }
        return grooms;
      },
      undefined,
      { size: 64 },
    );
    for (const [strands, cards] of Object.values(grooms)) {
      const isShared = (_, x, y) => isHair(strands.at(x, y)) && isHair(cards.at(x, y));
      expect(strands.count(isHair)).toBeGreaterThan(300);
      expect(strands.count(isShared)).toBeGreaterThan(0.75 * Math.max(strands.count(isHair), cards.count(isHair)));
      const reds = [0, 0];
      [strands, cards].forEach((picture, form) =>
        picture.count((color, x, y) => isShared(color, x, y) && (reds[form] += color[0])),
      );
      expect(Math.abs(reds[1] / reds[0] - 1)).toBeLessThan(0.25);
    }
  });
});

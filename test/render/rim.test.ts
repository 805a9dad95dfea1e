import { describe, expect, test } from "@jest/globals";
import { add, clamp, expectSphere, mix, scale } from "../support/formulas.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const color = [1, 0.5, 0.25];
const rim = (weight) => (normal) => scale(color, (1 - normal[2]) * weight(normal));

describe.each(backends)("%s", (backend) => {
  test.each([false, true])("each side follows its formula (right-handed: %p)", async (rightHanded) => {
    const sides = await renderer.run(
      backend,
      async (stage) => {
        stage.orthographic();
        stage.sun([1, 0, 0]);
        const { material } = stage.sphere({ material: stage.material([0, 0, 0], { metallicF0Factor: 0 }) });
        const plugin = new CM.RimPlugin(material, {
          color: new B.Color3(1, 0.5, 0.25),
          power: 1,
          backlightAngle: -Math.PI / 2,
        });
        const pictures = {};
        for (plugin.side of ["all", "lit", "shaded", "up", "backlight"])
          pictures[plugin.side] = await stage.captureLinear();
        return pictures;
      },
      null,
      { rightHanded },
    );
    expectSphere(
      sides.all,
      rim(() => 1),
    );
    expectSphere(
      sides.lit,
      rim(([x]) => clamp(2 * x)),
    );
    expectSphere(
      sides.shaded,
      rim(([x]) => clamp(-2 * x)),
    );
    expectSphere(
      sides.up,
      rim(([, y]) => clamp(y)),
    );
    // A quarter turn clockwise from the right is below.
    expectSphere(
      sides.backlight,
      rim(([, y]) => clamp(-y)),
    );
  });

  test("over toon: power, mask, hard edge, mixing and light influence", async () => {
    const pictures = await renderer.run(backend, async (stage) => {
      stage.orthographic();
      stage.sun([0, 0, -1], Math.PI / 2);
      const { material } = stage.sphere({ material: stage.material([0.2, 0.4, 0.6]) });
      const maskTexture = stage.texture([[[204]]]);
      const plugin = new CM.RimPlugin(material, { color: new B.Color3(1, 0.5, 0.25), power: 3, maskTexture });
      new CM.ToonPlugin(material);
      const capture = (options) => (Object.assign(plugin, options), stage.captureLinear());
      return {
        soft: await capture({}),
        lit: await capture({ lightInfluence: 1, intensity: 2 }),
        hard: await capture({
          lightInfluence: 0,
          intensity: 1,
          power: 1,
          softness: 0,
          threshold: 0.3,
          blendMode: "mix",
        }),
      };
    });
    const base = [0.1, 0.2, 0.3];
    expectSphere(pictures.soft, ([, , z]) => add(base, scale(color, 0.8 * (1 - z) ** 3)), 0.005);
    expect(pictures.lit.differences(pictures.soft, 1e-4)).toBe(0);
    expectSphere(pictures.hard, ([, , z]) => mix(base, color, 1 - z > 0.3 ? 0.8 : 0));
  });
});

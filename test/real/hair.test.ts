import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { hairBust } from "./test/support/page/hairBust.js"; window.hairBust = hairBust;`,
});

describe.each(backends)("on %s", (backend) => {
  test.each(["long01", "bob02", "ponytail01", "short02", "afro01"])(
    "%s has a head, and shows skin where plain blending does but no more",
    async (style) => {
      const { blended, passes, radius } = await renderer.run(
        backend,
        async (stage, style) => {
          const material = await window.hairBust(stage, { style, light: "environment", turn: 1.5 });
          // Black hair over a white body and background: a pixel is the light that gets through.
          stage.scene.clearColor = new B.Color4(1, 1, 1, 1);
          stage.scene.environmentTexture = null;
          for (const other of stage.scene.materials) if (other !== material) other.emissiveColor = B.Color3.White();
          const blended = await stage.capture();
          const hair = new CM.HairPlugin(material);
          const passes = await stage.capture();
          return { blended, passes, radius: hair.internals.values.head.w };
        },
        style,
        { size: 96 },
      );
      expect(radius).toBeGreaterThan(0.08);
      expect(radius).toBeLessThan(0.11);
      expect(blended.count(([red]) => red < 32)).toBeGreaterThan(500);
      expect(passes.count(([red], x, y) => red > blended.at(x, y)[0] + 2)).toBe(0);
      expect(passes.differences(blended, 20)).toBe(0);
    },
  );
});

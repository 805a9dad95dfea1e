import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();

describe.each(backends)("looks on %s", (backend) => {
  test("each lights an unlit model in its own way at any scale, and undoing it leaves no trace", async () => {
    const { before, after, looks, scaled } = await renderer.run(
      backend,
      async (stage) => {
        stage.scene.clearColor = new B.Color4(1, 1, 1, 1);
        stage.sun([1, 0.3, -0.3]);
        const mesh = stage.sphere({ segments: 12, material: stage.material([0.8, 0.3, 0.2], { unlit: true }) });
        const pictures = { before: await stage.capture(), looks: [], scaled: [] };
        let applied;
        for (const name of Object.keys(CM.Looks).filter((name) => CM.Looks[name].outline)) {
          for (const scale of [1, 512]) {
            mesh.scaling.setAll(scale);
            Object.assign(stage.camera, { radius: 4 * scale, minZ: scale, maxZ: 10 * scale });
            applied = CM.ApplyLook(mesh, name);
            pictures[scale > 1 ? "scaled" : "looks"].push(await stage.capture());
          }
        }
        applied.dispose();
        return { ...pictures, after: await stage.capture() };
      },
      null,
      { size: 96 },
    );
    looks.forEach((picture, index) => {
      expect(picture.at(28, 48)[0]).toBeLessThan(picture.at(64, 48)[0] - 25);
      // The outline covers background that the bare model left.
      expect(picture.count(([, , blue], x, y) => blue < 128 && before.at(x, y)[2] === 255)).toBeGreaterThan(120);
      expect(scaled[index].differences(picture, 8)).toBeLessThan(10);
      for (const other of looks.slice(0, index)) expect(picture.differences(other, 12)).toBeGreaterThan(600);
    });
    expect(after.differences(before)).toBe(0);
  });

  test("the hero look hides the acne of a surface that shadows itself, and keeps cast shadows", async () => {
    const { open, tolerant, strict } = await renderer.run(backend, async (stage) => {
      stage.orthographic(1);
      const wall = Object.assign(B.CreatePlane("wall", { size: 2 }, stage.scene), { material: stage.material() });
      const caster = Object.assign(B.CreateBox("caster", { size: 0.4 }, stage.scene), { layerMask: 0 });
      caster.position.set(1, 0, -0.5);
      const generator = stage.shadows(stage.sun([1, 0, -1], 2), { bias: 0.05 });
      const applied = CM.ApplyLook(wall, "hero", { outline: null, rim: null });
      const open = await stage.capture();
      generator.bias = 0.0001;
      const tolerant = await stage.capture();
      applied.update({ dota2: { shadowTolerance: 0 } });
      return { open, tolerant, strict: await stage.capture() };
    });
    const acne = (picture) => picture.count(([red], x, y) => x > 8 && x < 56 && open.at(x, y)[0] - red > 8);
    expect(acne(strict)).toBeGreaterThan(1000);
    expect(acne(tolerant)).toBe(0);
    expect(tolerant.at(96, 64)[0]).toBeLessThan(tolerant.at(32, 64)[0] - 60);
  });

  test("halftone lines have the spacing asked for, and cover more as the surface turns from the light", async () => {
    const pictures = await renderer.run(backend, async (stage) => {
      stage.orthographic(1);
      const sun = stage.sun();
      const mesh = Object.assign(B.CreatePlane("wall", { size: 2 }, stage.scene), { material: stage.material() });
      CM.ApplyLook(mesh, {
        toon: { threshold: 0.5, shadeColor: [0, 0, 0] },
        strokes: { pattern: "lines", size: Math.SQRT1_2 / 4, strength: 0.4 },
      });
      const pictures = [];
      for (const facing of [0.7, 0.5, 0.3]) {
        sun.direction.set(Math.sqrt(1 - facing ** 2), 0, facing);
        pictures.push(await stage.captureLinear());
      }
      return pictures;
    });
    const isInk = ([red]) => red < 0.5;
    expect(pictures.map((picture) => picture.count(isInk) / 128 ** 2)).toEqual(
      [0.25, 0.5, 0.75].map((share) => expect.closeTo(share, 1)),
    );
    expect(
      pictures[1].count((color, x, y) => y === 40 && isInk(color) && !isInk(pictures[1].at((x + 1) % 128, y))),
    ).toBe(4);
  });
});

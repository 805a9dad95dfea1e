// Options of the toon, rim, face, eye and strokes plugins, and of fur, that the scenes of their own test files leave at rest.
import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const setup = `
  window.wall = (stage, material = stage.material([0.5, 0.5, 0.5])) => {
    stage.orthographic(1);
    return Object.assign(B.CreatePlane("wall", { size: 2 }, stage.scene), { material });
  };`;
const renderer = useRenderer({ setup });
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

describe.each(backends)("on %s", (backend) => {
  const run = (scene) => renderer.run(backend, scene, null, { size: 64 });

  test("toon adds a share of weaker lights, and lifts dark colours", async () => {
    const pictures = await run(async (stage) => {
      const { material } = window.wall(stage);
      stage.sun([0, 0, -1]);
      stage.sun([0, 0, -1], Math.PI / 2);
      const toon = new CM.ToonPlugin(material, { darkLift: 0 });
      const shoot = (options) => (toon.parameters.assign(options), stage.captureLinear());
      const shares = [await shoot({ secondaryLights: 0.4 }), await shoot({ secondaryLights: 1 })];
      material.albedoColor.set(0.04, 0.02, 0);
      return [...shares, await shoot({ secondaryLights: 0, darkLift: 2 })];
    });
    expect(pictures.slice(0, 2).map(({ center }) => center[0])).toEqual(near([0.5 * 1.2, 0.5 * 1.5]));
    expect(pictures[2].center).toEqual(near([0.08, 0.04, 0], 3));
  });

  test("toon's debug view shows how far environmentLean tilts the sky", async () => {
    const pictures = await run(async (stage) => {
      const toon = new CM.ToonPlugin(window.wall(stage).material, { debugView: "facing", environmentLean: 0 });
      new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene);
      return [await stage.captureLinear(), await ((toon.environmentLean = 1), stage.captureLinear())];
    });
    expect(pictures.map(({ center }) => center[0])).toEqual(near([0.5, 0.5 + 0.5 * Math.SQRT1_2]));
  });

  test("toon keeps a share of the normal map", async () => {
    const pictures = await run(async (stage) => {
      const { material } = window.wall(stage);
      // Tilted by 45 degrees along u.
      material.bumpTexture = stage.texture([[[218, 128, 218]]]);
      const toon = new CM.ToonPlugin(material, { debugView: "normal" });
      const pictures = [];
      for (toon.normalDetail of [0, 0.5, 1]) pictures.push(await stage.captureLinear());
      return pictures;
    });
    const tilts = pictures.map(({ center }) => Math.asin(Math.abs(2 * center[0] - 1)));
    expect(tilts).toEqual(near([0, Math.PI / 8, Math.PI / 4], 1.7));
  });

  test("a rim multiplies, takes the albedo's tint, and skips flat faces", async () => {
    const { multiplied, tinted, flat } = await run(async (stage) => {
      const material = stage.material([0.25, 0.04, 0], { unlit: true });
      const wall = window.wall(stage, material);
      wall.setEnabled(false);
      const ball = stage.sphere({ material, segments: 8 });
      const color = new B.Color3(2, 0.5, 1);
      const rim = new CM.RimPlugin(material, { power: 0, color, skipsFlatFaces: true, blendMode: "multiply" });
      const multiplied = await stage.captureLinear();
      rim.parameters.assign({ blendMode: "add", albedoTint: 1 });
      const tinted = await stage.captureLinear();
      ball.dispose();
      wall.setEnabled(true);
      return { multiplied, tinted, flat: await stage.captureLinear() };
    });
    expect(multiplied.center).toEqual(near([0.5, 0.02, 0]));
    expect(tinted.center).toEqual(near([0.25 + 2 * 0.5, 0.04 + 0.5 * 0.2, 0]));
    expect(flat.center).toEqual(near([0.25, 0.04, 0]));
  });

  test("a depth rim needs a gap of depthGap widths", async () => {
    const pictures = await run(async (stage) => {
      window.wall(stage, stage.material([0, 0, 0], { unlit: true })).position.z = 1;
      const tile = Object.assign(B.CreatePlane("tile", { size: 1 }, stage.scene), {
        material: stage.scene.materials[0],
      });
      // Two pixels are 1/16 of a unit, so the wall lies 16 widths behind.
      const rim = new CM.RimPlugin(tile.material, { width: 2, depthGap: 15, color: B.Color3.White() });
      return [await stage.capture(), await ((rim.depthGap = 17), stage.capture())];
    });
    const rimOf = (picture) => picture.count(([red], x, y) => red > 128 && y === 32 && x > 8 && x < 56);
    expect(pictures.map(rimOf)).toEqual([4, 0]);
  });

  test("brows show through near hair, and a painted nose light follows the turn of the head", async () => {
    const { hidden, shown, turned } = await run(async (stage) => {
      const { material } = window.wall(stage, stage.material([1, 1, 0], { unlit: true }));
      const hair = B.CreatePlane("lock", { size: 0.5 }, stage.scene);
      hair.material = stage.material([0, 0, 1], { unlit: true });
      hair.position.z = -0.3;
      const face = new CM.FacePlugin(material, {
        ...{ forward: new B.Vector3(0, 0, -1), center: new B.Vector3(0, -0.5, 0), radius: 1, showThrough: 0.25 },
        ...{ noseLightColor: new B.Color3(1, 0, 1), noseLightTexture: stage.texture([[[51]]]) },
      });
      const hidden = await stage.captureLinear();
      face.showThrough = 0.35;
      const shown = await stage.captureLinear();
      stage.camera.alpha += 0.1;
      const turned = [];
      for (face.noseLightAngle of [0.1, 1]) turned.push(await stage.captureLinear());
      return { hidden, shown, turned };
    });
    expect([hidden.center, shown.center]).toEqual([near([0, 0, 1]), near([1, 1, 0])]);
    expect(turned.map(({ center }) => center[1])).toEqual(near([0.8, 1]));
  });

  test("each of two oval irises gets a catch-light of the size and softness asked for", async () => {
    const { hard, soft } = await run(async (stage) => {
      const albedoTexture = stage.texture([[[0]]]);
      const eye = new CM.EyePlugin(
        window.wall(stage, stage.material([1, 1, 1], { albedoTexture, unlit: true })).material,
        {
          ...{ irisCenter: new B.Vector2(0.25, 0.5), secondIrisCenter: new B.Vector2(0.75, 0.5) },
          ...{ irisRadius: 0.2, irisAspect: 1.5, catchLightSize: 0.5, catchLightSoftness: 0 },
        },
      );
      return { hard: await stage.captureLinear(), soft: await ((eye.catchLightSoftness = 0.5), stage.captureLinear()) };
    });
    const area = Math.PI * 1.5 * (0.5 * 0.2 * 64) ** 2;
    const spots = [0, 1].map((half) => hard.count(([red], x) => red > 0.5 && x >> 5 === half) / area);
    expect(spots).toEqual(near([1, 1], 1));
    const partial = (picture) => picture.count(([red]) => red > 0.1 && red < 0.9);
    expect(partial(soft)).toBeGreaterThan(2 * partial(hard));
  });

  test("daubs differ in colour in proportion to colorVariation", async () => {
    const pictures = await run(async (stage) => {
      const { material } = window.wall(stage);
      stage.sun([0, 0, -1]);
      new CM.ToonPlugin(material);
      const strokes = new CM.StrokesPlugin(material, { size: 0.3 });
      const pictures = [];
      for (strokes.colorVariation of [0, 0.1, 0.2]) pictures.push(await stage.captureLinear());
      return pictures;
    });
    const spreads = pictures.map(({ data }) =>
      data.reduce((sum, red, at) => sum + (at % 4 ? 0 : Math.abs(red - 0.5)), 0),
    );
    expect(spreads[0]).toBeLessThan(1e-3);
    expect(spreads[1]).toBeGreaterThan(10);
    expect(spreads[2] / spreads[1]).toBeCloseTo(2, 1);
  });

  test("fur leaves an eye in view, and can have a colour of its own", async () => {
    const { bare, furry, covered } = await run(async (stage) => {
      stage.orthographic(1.5);
      stage.sun([0, 0, -1]);
      const source = stage.sphere({ segments: 16, material: stage.material([0.5, 0, 0]) });
      const material = stage.material([0, 1, 0], { name: "eye", unlit: true });
      const eye = Object.assign(stage.sphere({ segments: 6, diameter: 0.5, position: [0, 0, -0.9], material }), {
        parent: source,
      });
      const bare = await stage.capture();
      const blue = B.Color3.Blue();
      const options = { source, length: 0.4, shellCount: 8, albedoInfluence: 0, rootColor: blue, tipColor: blue };
      const fur = CM.CreateFur("fur", options);
      const furry = await stage.capture();
      eye.parent = null;
      fur.dispose();
      CM.CreateFur("fur", options);
      return { bare, furry, covered: await stage.capture() };
    });
    const eyeOf = (picture) => picture.count(([, green, blue]) => green > 200 && blue < 100);
    expect(eyeOf(furry)).toBeGreaterThan(0.9 * eyeOf(bare));
    expect(eyeOf(covered)).toBeLessThan(0.6 * eyeOf(bare));
    expect(covered.count(([red, , blue]) => blue > 2 * red + 20)).toBeGreaterThan(0.9 * bare.count(([red]) => red > 0));
  });

  test("Dota 2's shadowFade dims a caster's light as it nears the terminator", async () => {
    const pictures = await run(async (stage) => {
      const wall = window.wall(stage);
      // Babylon skips a shadow map that has no casters.
      stage.sphere({ segments: 2, position: [0, 9, 0] });
      // N·L is 0.2, half of the way through a fade of 0.4.
      stage.shadows(stage.sun([Math.sqrt(0.96), 0, -0.2])).removeShadowCaster(wall);
      const dota2 = new CM.Dota2Plugin(wall.material, { shadowFade: 0 });
      return [await stage.captureLinear(), await ((dota2.shadowFade = 0.4), stage.captureLinear())];
    });
    expect(pictures[1].center[0] / pictures[0].center[0]).toBeCloseTo(0.5, 2);
  });
});

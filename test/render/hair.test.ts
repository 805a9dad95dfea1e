import { describe, expect, test } from "@jest/globals";
import { closeTo, scale } from "../support/formulas.js";
import { dEon } from "../support/hairFormulas.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import * as scenes from "./test/support/page/hairScenes.js"; Object.assign(window, scenes);`,
});
const clear = {
  eumelanin: 0,
  pheomelanin: 0,
  longitudinalRoughness: 0.3,
  azimuthalRoughness: 0.3,
  indexOfRefraction: 1.55,
  cuticleTilt: 0.035,
};
const brightest = (picture) => Math.max(...picture.data.filter((_, at) => at % 4 === 0));

describe.each(backends)("%s", (backend) => {
  const run = (scene, input, options) =>
    renderer.run(backend, scene, input, { size: 48, rightHanded: true, ...options });

  test("the strand follows strandDirection, a flow map, the mesh, painted strands and a morph", async () => {
    const pictures = await run(async (stage, options) => {
      stage.orthographic();
      stage.sun([0, Math.sin(0.5), Math.cos(0.5)], 1);
      const mesh = window.hairCard(stage, stage.material());
      const hair = new CM.HairPlugin(mesh.material, { ...options, multipleScattering: 0 });
      const capture = (changes) => (Object.assign(hair, changes), stage.captureLinear());
      const found = await capture({});
      const stripes = Array.from({ length: 32 }, (_, y) => Array.from({ length: 32 }, () => [y & 2 ? 250 : 50]));
      mesh.material.albedoTexture = stage.texture(stripes);
      const painted = await capture({});
      const up = await capture({ strandDirection: new B.Vector2(0, 3) });
      const down = await capture({ strandDirection: new B.Vector2(0, -1) });
      const flowing = await capture({ flowTexture: stage.texture([[[255, 128, 0]]]) });
      const target = new B.MorphTarget("turn", 1, stage.scene);
      target.setPositions(mesh.getVerticesData("position").map((value, at) => (at % 3 < 2 ? -value : value)));
      mesh.morphTargetManager = new B.MorphTargetManager(stage.scene);
      mesh.morphTargetManager.addTarget(target);
      return { found, painted, up, down, flowing, morphed: await capture({ flowTexture: null }) };
    }, clear);
    const expected = (sample) => closeTo(dEon(clear, sample), 3);
    expect(pictures.down.center).toEqual(expected([0, 0.5, 0]));
    expect(pictures.found.center).toEqual(expected([0, 0.5, 0]));
    expect(pictures.up.center).toEqual(expected([0, -0.5, 0]));
    expect(pictures.morphed.center).toEqual(expected([0, -0.5, 0]));
    expect(pictures.flowing.center).toEqual(expected([0, 0, 0.5]));
    expect(pictures.painted.center).toEqual(expected([0, 0, 0.5]));
  });

  test("mirrored UVs and skinning leave the highlight as it is", async () => {
    const { plain, mirrored, skinned, baked } = await run(async (stage) => {
      stage.sun([0.3, 0.5, 1], 20);
      const ball = stage.sphere({ material: stage.material([0.05, 0.02, 0.01]), segments: 16 });
      const { material } = ball;
      const hair = new CM.HairPlugin(material, { model: "kajiyaKay", strandVariation: 0 });
      const plain = await stage.capture();
      ball.setVerticesData(
        "uv",
        ball.getVerticesData("uv").map((value, at) => (at % 2 ? value : Math.abs(value - 0.25))),
      );
      const mirrored = await stage.capture();
      ball.setEnabled(false);
      Object.assign(hair, { strandDirection: new B.Vector2(0, 1), multipleScattering: 0 });
      const limb = stage.bentCylinder({ material, angle: 1, morph: 0 });
      const skinned = await stage.capture();
      stage.bakePose(limb);
      limb.setEnabled(false);
      return { plain, mirrored, skinned, baked: await stage.capture() };
    });
    expect(plain.count(([red]) => red > 200)).toBeGreaterThan(20);
    expect(mirrored.differences(plain, 3)).toBe(0);
    // Within the bend, blended bones only approximate the surface, for normals as for strands.
    const isRigid = (x, y) => Math.hypot(x - 23.5, y - 23.5) > 9;
    expect(baked.count(([red], x, y) => isRigid(x, y) && red > 0)).toBeGreaterThan(50);
    expect(skinned.count(([red], x, y) => isRigid(x, y) && Math.abs(red - baked.at(x, y)[0]) > 4)).toBe(0);
  });

  test("backlit hair glows with shadows on, but not through a head or behind a wall", async () => {
    const { front, back, walled, head } = await run(async (stage) => {
      stage.orthographic();
      const sun = stage.sun([0, 0, 1]);
      const material = stage.material([0.1, 0.05, 0.02]);
      const card = window.hairCard(stage, material);
      const wall = window.hairCard(stage, stage.material(), { position: [0, 0, -2] });
      const generator = stage.shadows(sun, { bias: 0.01 });
      Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 5, shadowMaxZ: 15 });
      wall.setEnabled(false);
      new CM.HairPlugin(material, { strandVariation: 0 });
      const front = await stage.captureLinear();
      window.aimSun(stage, [0.1, 0, -1]);
      const back = await stage.captureLinear();
      wall.setEnabled(true);
      const walled = await stage.captureLinear();
      for (const mesh of [card, wall]) mesh.setEnabled(false);
      generator.setDarkness(1);
      stage.sphere({ material }).receiveShadows = true;
      return { front, back, walled, head: await stage.captureLinear() };
    });
    expect(back.center[0]).toBeGreaterThan(2 * front.center[0]);
    expect(back.center[0]).toBeGreaterThan(2 * back.center[2]);
    expect(walled.center).toEqual([0, 0, 0]);
    expect(head.count(([red], x, y) => red > 0 && Math.hypot(x - 23.5, y - 23.5) < 12)).toBe(0);
    expect(brightest(head)).toBeGreaterThan(front.center[0]);
  });

  test("even light shows white hair as white, and tints and maps multiply it", async () => {
    const { mass, fibre, tinted } = await run(async (stage) => {
      stage.orthographic();
      const grey = 128 / 255;
      stage.environment(grey);
      stage.scene.environmentIntensity = 1 / grey;
      const ball = stage.sphere();
      const hair = new CM.HairPlugin(ball.material, { strandVariation: 0 });
      const capture = (changes) => (Object.assign(hair, changes), stage.captureLinear());
      const pictures = { mass: await capture({}), fibre: await capture({ multipleScattering: 0 }) };
      ball.dispose();
      window.hairCard(stage, hair.material);
      const tinted = await capture({
        multipleScattering: 1,
        highlightColor: B.Color3.Black(),
        secondHighlightColor: B.Color3.Black(),
        rootColor: new B.Color3(0, 1, 1),
        tipColor: new B.Color3(1, 0, 1),
        tintTexture: stage.texture([[[255, 255, 51]]]),
        occlusionTexture: stage.texture([[[51]]]),
      });
      return { ...pictures, tinted };
    });
    for (const picture of [mass, fibre]) {
      expect(picture.count(([red], x, y) => Math.hypot(x - 23.5, y - 23.5) < 18 && !(Math.abs(red - 1) < 0.01))).toBe(
        0,
      );
    }
    // A quarter of the way down the card. The surface's two reflections take a tenth.
    expect(tinted.at(24, 14)).toEqual(closeTo(scale([0.25, 0.75, 0.2], 0.2 * 0.9)));
  });

  test("the environment's reflection is stretched across the strands", async () => {
    const picture = await run(async (stage) => {
      stage.orthographic();
      // Only the faces before and behind the camera shine. In a mirror ball each would be as high as it is wide.
      const faces = [0, 0, 0, 0, 255, 255].map((value) => new Uint8Array(64).fill(value));
      const cube = stage.environment(0);
      cube.update(faces, cube.textureFormat, cube.textureType, false);
      const black = stage.sphere({ material: stage.material([0, 0, 0]) });
      new CM.HairPlugin(black.material, { strandVariation: 0 });
      return stage.captureLinear();
    });
    const isBright = ([red], x, y) => red > picture.center[0] / 2 && Math.hypot(x - 23.5, y - 23.5) < 17;
    const wide = picture.count((color, x, y) => y === 24 && isBright(color, x, y));
    const high = picture.count((color, x, y) => x === 24 && isBright(color, x, y));
    expect(high).toBeGreaterThan(8);
    expect(wide).toBeGreaterThan(1.8 * high);
  });

  test("a normal map tips the strand, and a transparency map keeps its density when it is far away", async () => {
    const { bumped, near, far } = await run(async (stage, options) => {
      stage.orthographic(0.5);
      stage.sun([0, 0, 1], 1);
      const bumpTexture = stage.texture([[[127.5, 153, 252]]]);
      const { material } = window.hairCard(stage, stage.material([1, 1, 1], { bumpTexture }), { size: 1 });
      const hair = new CM.HairPlugin(material, { ...options, cuticleTilt: 0, multipleScattering: 0 });
      const bumped = await stage.captureLinear();
      // One strand in four, which alpha testing loses in the small mip levels.
      const bytes = new Uint8Array(4 * 16 * 16).map((_, at) => (at % 64 < 16 ? 255 : 0));
      const opacityTexture = B.RawTexture.CreateRGBATexture(bytes, 16, 16, stage.scene, true);
      Object.assign(material, { opacityTexture }).opacityTexture.wrapU = B.Texture.WRAP_ADDRESSMODE;
      Object.assign(hair, { transparency: "dither", coreAlpha: 1, strandDirection: new B.Vector2(0, 1) });
      const near = await stage.captureLinear();
      opacityTexture.uScale = 100;
      return { bumped, near, far: await stage.captureLinear() };
    }, clear);
    const tipped = Math.atan2(153 - 127.5, 252 - 127.5);
    expect(bumped.center).toEqual(closeTo(dEon({ ...clear, cuticleTilt: 0 }, [tipped, tipped, 0]), 3));
    for (const picture of [near, far])
      expect(Math.abs(picture.count(([red]) => red > 0) / 48 ** 2 - 0.25)).toBeLessThan(0.02);
  });

  test("a comb map moves the highlight, and toon hair is flat tones and a ring", async () => {
    const { level, combed, toon, painted, slid } = await run(async (stage) => {
      stage.orthographic();
      stage.sun([0, 0, 1]);
      const shiftTexture = stage.texture([[[128]]]);
      const hair = new CM.HairPlugin(stage.sphere({ material: stage.material([0.2, 0.1, 0.1]) }).material, {
        model: "scheuermann",
        strandVariation: 0,
        cuticleTilt: 0,
        highlightColor: new B.Color3(10, 10, 10),
        shiftTexture,
      });
      const capture = (changes) => (Object.assign(hair, changes), stage.captureLinear());
      const level = await capture({});
      const combed = await capture({ shiftTexture: stage.texture([[[255]]]), shiftStrength: 1 });
      const toon = await capture({ model: "toon", shiftTexture });
      const band = Array.from({ length: 16 }, (_, y) => [[255, 255, 255, y === 7 || y === 8 ? 255 : 0]]);
      const painted = await capture({ paintedHighlightTexture: stage.texture(band), paintedHighlightSlide: 0 });
      stage.camera.beta -= 0.5;
      return {
        level,
        combed,
        toon,
        painted,
        slid: await capture({ paintedHighlightSlide: 0.5 / Math.PI / Math.sin(0.5) }),
      };
    });
    /** The mean height of the bright pixels in the middle column, in radii. */
    const height = (picture) => {
      const rows = [...Array(48).keys()].filter((y) => picture.at(24, y)[0] > 0.8 * brightest(picture));
      return ((23.5 - rows.reduce((sum, y) => sum + y) / rows.length) * 2.5) / 48;
    };
    expect([level, combed, toon].map(height)).toEqual(closeTo([0, -Math.sin(Math.atan(0.5)), 0], 1));
    expect(toon.at(24, 14)).toEqual(closeTo([0.2, 0.1, 0.1]));
    // The slide was chosen to keep the band under the eye.
    expect([painted, slid].map(height)).toEqual(closeTo([0, 0], 1));
  });

  test("every pixel is finite at every limit", async () => {
    const pictures = await run(
      async (stage) => {
        stage.orthographic(2);
        for (const toLight of [
          [0, 0, 1],
          [0, 0, -1],
          [0, 1, 0],
        ])
          stage.sun(toLight);
        stage.environment();
        const material = stage.material();
        stage.sphere({ material, segments: 8, position: [-1, 0, 0] });
        const box = Object.assign(B.CreateBox("collapsed", {}, stage.scene), { material });
        box.setVerticesData("uv", new Float32Array(48)).position.x = 1;
        const hair = new CM.HairPlugin(material);
        const numbers = Object.entries(hair.parameters.table).filter(
          ([, { kind, isOptional }]) => kind === "float" && !isOptional,
        );
        const pictures = [];
        for (const model of hair.parameters.table.model.choices) {
          hair.model = model;
          // Each number meets each other at both ends in one of these patterns.
          for (const pattern of [0, -1, 0x5555, 0xaaaa, 0x3333, 0xcccc, 0x0f0f, 0xf0f0]) {
            numbers.forEach(
              ([name, { expects }], at) => (hair[name] = +expects.match(/-?[\d.]+/g)[(pattern >> at) & 1]),
            );
            material.albedoColor.set(0, 1, pattern & 2);
            pictures.push(await stage.captureLinear());
          }
        }
        return pictures;
      },
      null,
      { size: 16 },
    );
    expect(pictures.map((picture) => picture.isFinite)).toEqual(pictures.map(() => true));
  });

  test("passes put a fringe over its core in any order, cast cut-out shadows, and leave no trace", async () => {
    const result = await run(async (stage) => {
      stage.orthographic();
      stage.scene.clearColor = new B.Color4(0, 0, 0, 1);
      // Outer first, which plain blending gets wrong: a red veil, a green core, a blue core, and a clear card.
      const mesh = window.layeredCards(stage, [
        { color: [255, 0, 0, 102], z: 0.2 },
        { color: [0, 255, 0, 255], z: 0.1 },
        { color: [0, 0, 255, 255], z: 0 },
        { color: [255, 255, 255, 0], z: 0, x: -1 },
      ]);
      const sun = stage.sun([0, 0, 1]);
      const before = await stage.capture();
      const options = { model: "toon", highlightColor: B.Color3.Black(), coreAlpha: 1, strandVariation: 0 };
      const hair = new CM.HairPlugin(mesh.material, options);
      const passes = await stage.capture();
      stage.scene.freezeActiveMeshes();
      mesh.material.freeze();
      await stage.settle();
      const draws = await stage.countDraws();
      const frozen = await stage.capture();
      stage.scene.unfreezeActiveMeshes();
      mesh.material.unfreeze();
      hair.isEnabled = false;
      const disabled = await stage.capture();
      hair.isEnabled = true;

      const wall = window.hairCard(stage, stage.material(), { size: 4, position: [0, 0, -1] });
      window.aimSun(stage, [0, 1, 1]);
      stage.shadows(sun).removeShadowCaster(wall);
      Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 5, shadowMaxZ: 15 });
      mesh.receiveShadows = false;
      const shadowed = await stage.capture();
      wall.dispose();
      window.aimSun(stage, [0, 0, 1]);
      hair.dispose();
      const kinds = mesh.getVerticesDataKinds();
      return { before, passes, frozen, draws, disabled, shadowed, kinds, disposed: await stage.capture() };
    });
    expect(result.before.center[2]).toBeGreaterThan(240);
    expect(scale(result.passes.center, 1 / 255)).toEqual(closeTo([0.4, 0.6, 0]));
    expect(result.frozen.differences(result.passes)).toBe(0);
    expect(result.draws).toBe(3);
    expect(result.shadowed.at(24, 43)[0]).toBe(0);
    expect(result.shadowed.at(5, 43)[0]).toBeGreaterThan(180);
    expect(result.disabled.differences(result.before)).toBe(0);
    expect(result.disposed.differences(result.before)).toBe(0);
    expect(result.kinds.sort()).toEqual(["normal", "position", "uv"]);
  });

  test("coverage and dithering keep the mean alpha, and clones and saved scenes keep the picture", async () => {
    const { hasCoverage, coverage, dither, nextFrame, passes, cloned, reloaded } = await run(
      async (stage) => {
        stage.orthographic(0.5);
        stage.sun([0, 0, 1]);
        const mesh = window.hairCard(stage, stage.material([1, 1, 1], { alpha: 0.5 }));
        const hair = new CM.HairPlugin(mesh.material, {
          model: "toon",
          highlightColor: B.Color3.Black(),
          coreAlpha: 1,
        });
        const capture = (transparency) => ((hair.transparency = transparency), stage.capture());
        const pictures = {
          hasCoverage: B.Engine.Version !== "9.0.0",
          coverage: await capture("alphaToCoverage"),
          dither: await capture("dither"),
          nextFrame: await stage.capture(),
          passes: await capture("auto"),
          reloaded: await stage.captureReloaded(),
        };
        mesh.material = mesh.material.clone("copy");
        return { ...pictures, cloned: await stage.capture() };
      },
      null,
      { antialias: true },
    );
    const mean = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 ? 0 : value), 0) / (255 * 48 * 48);
    expect([coverage, dither, passes].map(mean)).toEqual(closeTo([0.5, 0.5, 0.5], 1));
    // Without Babylon's support, a still dither stands in.
    expect(coverage.count(([red]) => red < 64 || red > 192)).toBe(hasCoverage ? 0 : 48 * 48);
    expect(coverage.data[4 * 48 * 24 + 99]).toBe(255);
    expect(dither.count(([red]) => red > 0 && red < 250)).toBe(0);
    expect(nextFrame.differences(dither)).toBeGreaterThan(100);
    expect(cloned.differences(passes, 1)).toBe(0);
    expect(reloaded.differences(passes, 1)).toBe(0);
  });
});

describe("options", () => {
  test("backlightColor and indirectIntensity scale their own light, and a sun that gives none changes no toon hair", async () => {
    const { glows, scattered, toon } = await renderer.run(
      "webgl2",
      async (stage) => {
        stage.orthographic();
        const sun = stage.sun([0.1, 0, -1], 1);
        const { material } = window.hairCard(stage, stage.material([0.5, 0.5, 0.5]));
        const black = { highlightColor: B.Color3.Black(), secondHighlightColor: B.Color3.Black() };
        const hair = new CM.HairPlugin(material, { ...black, multipleScattering: 0 });
        const capture = (changes) => (Object.assign(hair, changes), stage.captureLinear());
        const glows = await capture({ backlightColor: new B.Color3(1, 0.5, 0) });
        window.aimSun(stage, [0, 0, 1]);
        const scattered = [await capture({ backlightColor: B.Color3.Black(), multipleScattering: 1 })];
        scattered.push(await capture({ indirectIntensity: 2 }));
        new B.HemisphericLight("sky", new B.Vector3(1, 0, -0.5), stage.scene);
        sun.intensity = 0;
        const toon = [await capture({ model: "toon", highlightColor: B.Color3.White() })];
        sun.dispose();
        return { glows, scattered, toon: [...toon, await stage.captureLinear()] };
      },
      undefined,
      { size: 48, rightHanded: true },
    );
    const [red, green, blue] = glows.center;
    expect([green / red, blue / red]).toEqual(closeTo([0.5, 0]));
    expect(scattered[1].center[0] / scattered[0].center[0]).toBeCloseTo(2);
    expect(toon[0].differences(toon[1], 1e-4)).toBe(0);
  });
});

import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: `import * as F from "./test/support/page/furStage.js"; window.F = F;` });
const size = 96;
const pixelsPerUnit = size / 3;
const isLit = ([red]) => red > 40;
const radiusOf = (picture) => Math.sqrt(picture.count(isLit) / Math.PI) / pixelsPerUnit;
/** Pixels of either picture with no lit pixel within one pixel in the other. */
const strays = (a, b) =>
  a.count((color, x, y) => isLit(color) && !b.near(x, y, 1, isLit)) +
  b.count((color, x, y) => isLit(color) && !a.near(x, y, 1, isLit));

function mean(picture, valueAt, where) {
  let sum = 0;
  const count = picture.count((color, x, y) => where(x, y, color) && ((sum += valueAt(color, x, y)), true));
  return sum / count;
}
const within = (radius) => (x, y) => Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) < radius * pixelsPerUnit;
const centroid = (picture) =>
  [0, 1].map(
    (axis) =>
      mean(
        picture,
        (_, ...at) => at[axis] + 0.5 - size / 2,
        (_x, _y, color) => isLit(color),
      ) / pixelsPerUnit,
  );

describe.each(backends)("%s", (backend) => {
  const run = (scene, options) => renderer.run(backend, scene, null, { size, ...options });

  test("rootThickness opens the coat, rootOcclusion darkens its depths, and edgeFade thins its rim", async () => {
    const result = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage);
      const bare = await stage.capture();
      const blue = { rootColor: B.Color3.Blue(), tipColor: B.Color3.Blue() };
      const fur = CM.CreateFur("coat", { source, ...F.upright, ...blue, length: 0.3, rootOcclusion: 0, edgeFade: 0 });
      const capture = F.capturer(stage, fur);
      return {
        bare,
        full: await capture({}),
        faded: await capture({ edgeFade: 1 }),
        dark: await capture({ rootOcclusion: 1, density: 0.3 }),
        light: await capture({ rootOcclusion: 0 }),
        open: await capture({ rootThickness: 0 }),
      };
    });
    const channel = (picture, index, where) => mean(picture, (color) => color[index], where);
    // The fur is blue, so all red is the skin's.
    expect(channel(result.full, 0, within(0.5))).toBeLessThan(5);
    expect(channel(result.open, 0, within(0.5))).toBeGreaterThan(0.8 * channel(result.bare, 0, within(0.5)));
    const darkened = result.dark.count((color, x, y) => within(0.8)(x, y) && color[2] < result.light.at(x, y)[2] - 8);
    expect(darkened).toBeGreaterThan(25);
    const rim = (x, y) => !within(1.17)(x, y);
    expect(channel(result.faded, 2, rim)).toBeLessThan(0.9 * channel(result.full, 2, rim));
  });

  test("length is in world units, pulls lean the coat, and disposing restores the source", async () => {
    const result = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage, { diameter: 0.02 });
      source.scaling.setAll(100);
      const bare = await stage.capture();
      const fur = CM.CreateFur("coat", { source, ...F.solid, length: 0.4 }, stage.scene);
      const capture = F.capturer(stage, fur);
      const pictures = { bare, long: await capture({}), short: await capture({ length: 0.2 }) };
      source.setEnabled(false);
      const card = Object.assign(B.CreatePlane("card", { size: 0.8 }), { material: source.material });
      const lean = F.capturer(stage, CM.CreateFur("tuft", { source: card, ...F.solid, length: 1, windFrequency: 0 }));
      pictures.gravity = await lean({ gravityStrength: 1 });
      pictures.comb = await lean({ gravityStrength: 0, combDirection: new B.Vector3(1, 0, 0) });
      pictures.wind = await lean({ combDirection: null, wind: new B.Vector3(-1, 0, 0) });
      pictures.still = await lean({ wind: B.Vector3.Zero(), inertia: 1 });
      stage.scene.useConstantAnimationDeltaTime = true;
      for (let frame = -20; frame <= 0; frame++) {
        card.position.x = 0.025 * frame;
        stage.render();
      }
      pictures.moving = stage.readCanvas();
      for (let frame = 0; frame < 90; frame++) stage.render();
      pictures.resting = stage.readCanvas();
      card.dispose();
      source.setEnabled(true);
      const draws = [await stage.countDraws(), (await capture({ shellCount: 256 }), await stage.countDraws())];
      fur.dispose();
      return { ...pictures, draws, restored: await stage.capture() };
    });
    // Fins end at 0.95 of the length, and the last 0.05 of a strand fades.
    expect(Math.abs(radiusOf(result.long) - 1.38)).toBeLessThan(0.03);
    expect(Math.abs(radiusOf(result.short) - 1.19)).toBeLessThan(0.03);
    expect(result.long.count((color, x, y) => within(1.3)(x, y) && !isLit(color))).toBe(0);
    // At 45°, the card's hull moves 0.45 / √2 beside its skin, and the centre of both half as far.
    expect(Math.abs(centroid(result.gravity)[1] - 0.159)).toBeLessThan(0.02);
    expect(Math.abs(centroid(result.comb)[0] - 0.159)).toBeLessThan(0.02);
    expect(centroid(result.wind)[0]).toBeLessThan(-0.05);
    expect(centroid(result.moving)[0]).toBeLessThan(-0.05);
    expect(result.resting.differences(result.still, 8)).toBeLessThan(10);
    expect(result.draws).toEqual([3, 3]);
    expect(result.restored.differences(result.bare)).toBe(0);
  });

  test("a coat is as bright as its material at any shell count and distance, and finite at its limits", async () => {
    const { counts, distances, limits, tinted } = await run(async (stage) => {
      F.evenLight(stage);
      const fur = CM.CreateFur("coat", {
        source: F.ball(stage),
        length: 0.3,
        density: 0.25,
        reducesWithDistance: false,
      });
      const capture = F.capturer(stage, fur, "captureLinear");
      const [counts, distances, limits] = [[], [], []];
      for (const shellCount of [4, 8, 16, 64, 256]) counts.push(await capture({ shellCount }));
      for (const zoom of [4, 1, 0.5, 0.15]) {
        stage.orthographic(1.5 / zoom);
        distances.push([zoom, await capture({ shellCount: 32, density: 0.6, reducesWithDistance: true })]);
      }
      stage.orthographic(1.5);
      const tinted = await capture({ density: 0.3, tipColor: new B.Color3(0, 1, 1), rootColor: new B.Color3(1, 0, 1) });
      stage.sun([0, 0, 1]);
      for (const end of [0, 1]) {
        for (const [name, { range, kind }] of Object.entries(fur.parameters.table)) {
          if (range && name !== "outlineWidth" && kind !== "flag") fur[name] = range[end];
        }
        limits.push(await capture({ gravityDirection: B.Vector3.Zero() }));
      }
      return { counts, distances, limits, tinted };
    });
    const levels = [...counts.map((picture) => [1, picture]), ...distances].map(([zoom, picture]) =>
      mean(picture, ([red]) => red / 0.8, within(zoom)),
    );
    for (const level of levels) expect(Math.abs(level - 1)).toBeLessThan(0.06);
    const rim = (x, y, [, , blue]) => !within(1.15)(x, y) && blue > 0.02;
    expect(mean(tinted, ([red, green]) => green - red, rim)).toBeGreaterThan(0);
    expect(mean(tinted, ([red, green]) => green - red, within(0.8))).toBeLessThan(0);
    for (const picture of limits) expect(picture.isFinite).toBe(true);
  });

  test("bald areas are the bare material, by texture or by vertex alpha", async () => {
    const { bare, byTexture, byAlpha } = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage);
      const heights = source.getVerticesData("position").filter((_, index) => index % 3 === 1);
      source.setVerticesData(
        "color",
        [...heights].flatMap((y) => [1, 1, 1, +(y > 0)]),
      );
      const bare = await stage.capture();
      const lengthTexture = stage.texture([[[255]], [[0]]], { nearest: true });
      const capture = F.capturer(stage, CM.CreateFur("coat", { source, ...F.upright, length: 0.3, lengthTexture }));
      return {
        bare,
        byTexture: await capture({}),
        byAlpha: await capture({ lengthTexture: null, lengthFromVertexAlpha: true }),
      };
    });
    for (const picture of [byTexture, byAlpha]) {
      const changed = (half) => picture.count((color, x, y) => half(y) && color[0] !== bare.at(x, y)[0]);
      expect(changed((y) => y > 56)).toBe(0);
      expect(changed((y) => y < 40)).toBeGreaterThan(1000);
    }
  });

  test("a cube keeps its fur at the edges, and stretched UVs change nothing", async () => {
    const { cube, stretched } = await run(async (stage) => {
      F.evenLight(stage);
      const source = B.CreateBox("cube", { size: 1.3, updatable: true }, stage.scene);
      source.material = stage.material([0.8, 0.4, 0.2]);
      source.rotation.set(0.6, 0.7, 0);
      CM.CreateFur("coat", { source, ...F.solid, length: 0.3 });
      const cube = await stage.capture();
      source.setVerticesData(
        "uv",
        source.getVerticesData("uv").map((value, index) => value * (index % 2 ? 9 : 1)),
      );
      const stretched = await stage.capture();
      return { cube, stretched };
    });
    // The outline of a convex body has one run of lit pixels in each row.
    for (let y = 0; y < size; y++) {
      expect(cube.count((color, x, row) => row === y && isLit(color) && !isLit(cube.at(x - 1, y)))).toBeLessThan(2);
    }
    // The bare cube's shadow is at most √3 · 1.3² in area.
    expect(cube.count(isLit) / pixelsPerUnit ** 2).toBeGreaterThan(1.3 * Math.sqrt(3) * 1.69);
    expect(stretched.differences(cube)).toBe(0);
  });

  test("fur follows bones and morphs like a baked copy of the pose", async () => {
    const { posed, baked } = await run(
      async (stage) => {
        F.evenLight(stage);
        const limb = stage.bentCylinder();
        const copy = stage.bakePose(limb);
        for (const source of [limb, copy]) CM.CreateFur("coat", { source, ...F.solid, length: 0.15 });
        copy.setEnabled(false);
        const posed = await stage.capture();
        limb.setEnabled(false);
        copy.setEnabled(true);
        return { posed, baked: await stage.capture() };
      },
      { rightHanded: true },
    );
    expect(posed.count(isLit)).toBeGreaterThan(1500);
    expect(strays(posed, baked)).toBe(0);
  });

  test("a mesh, instances, thin instances, a clone and a multi-material all get fur; other users of the material do not", async () => {
    const { picture, crowd } = await run(async (stage) => {
      F.evenLight(stage);
      const material = stage.material([0.8, 0.4, 0.2]);
      const [plain, thin, bald, split] = [
        [-1, 1],
        [0, -1],
        [0, 0],
        [1, 0],
      ].map((at) => F.ball(stage, { diameter: 0.5, material, position: [...at, 0] }));
      thin.thinInstanceSetBuffer(
        "matrix",
        new Float32Array([-1, 0, 1].flatMap((x) => [...B.Matrix.Translation(x, 0, 0).m])),
      );
      split.material = new B.MultiMaterial("two", stage.scene);
      split.material.subMaterials = [material, stage.material([1, 1, 1])];
      split.subdivide(2);
      split.subMeshes[1].materialIndex = 1;
      const early = plain.createInstance("early");
      for (const source of [plain, thin, split]) CM.CreateFur("coat", { source, ...F.solid, length: 0.16 });
      early.position.set(0, 1, 0);
      plain.createInstance("late").position.set(1, 1, 0);
      plain.clone("clone").position.set(-1, 0, 0);
      const picture = await stage.capture();
      for (let index = 0; index < 9; index++) plain.createInstance("more").position.copyFrom(bald.position);
      return { picture, crowd: await stage.capture() };
    });
    const radii = (image) =>
      Array.from({ length: 9 }, (_, cell) => {
        const area = image.count((color, x, y) => isLit(color) && Math.floor(x / 32) + 3 * Math.floor(y / 32) === cell);
        return Math.round((20 * Math.sqrt(area / Math.PI)) / pixelsPerUnit) / 20;
      });
    expect(radii(picture)).toEqual([0.4, 0.4, 0.4, 0.4, 0.25, 0.4, 0.4, 0.4, 0.4]);
    expect(radii(crowd)).toEqual(Array(9).fill(0.4));
  });

  test("fur casts and receives shadows, and its fringe is as bright before a shadow as before light", async () => {
    const result = await run(async (stage) => {
      stage.orthographic(1.5);
      const sun = stage.sun([0, 0, -1]);
      const source = F.ball(stage, { diameter: 1 });
      const wall = Object.assign(B.CreatePlane("wall", { size: 6 }), { material: stage.material([0, 0, 1]) });
      wall.position.z = 2;
      const generator = stage.shadows(sun);
      Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 5, shadowMaxZ: 15, shadowFrustumSize: 4 });
      generator.removeShadowCaster(wall);
      generator.mapSize = 128;
      generator.bias = 0.01;
      const capture = F.capturer(stage, CM.CreateFur("coat", { source, ...F.solid, length: 0.4 }));
      // The ball is on a layer that the camera does not see.
      source.layerMask = 0x10000000;
      const filtered = await capture({});
      generator.usePercentageCloserFiltering = false;
      const plain = await capture({});
      source.layerMask = 1;

      const open = await capture({ tipThickness: 0, softness: 1, density: 0.3 });
      const screen = Object.assign(B.CreatePlane("screen", { size: 3 }), { layerMask: 0x10000000 });
      generator.addShadowCaster(screen);
      screen.position.set(1.5, 0, 1.5);
      const beforeShadow = await capture({});
      screen.position.z = -2;
      return { filtered, plain, open, beforeShadow, shadowed: await capture({}) };
    });
    for (const picture of [result.filtered, result.plain]) {
      const radius = Math.sqrt(picture.count(([, , blue]) => blue < 128) / Math.PI) / pixelsPerUnit;
      expect(Math.abs(radius - 0.88)).toBeLessThan(0.05);
    }
    // The wall is blue, so red is the fur's alone, but for the wall's faint highlight.
    const red = (picture, where) =>
      mean(
        picture,
        ([value]) => value,
        (x, y) => x > 52 && where(x, y),
      );
    const fringe = (x, y) => within(0.75)(x, y) && !within(0.55)(x, y);
    expect(red(result.open, fringe)).toBeGreaterThan(40);
    expect(red(result.beforeShadow, fringe) / red(result.open, fringe)).toBeGreaterThan(0.9);
    expect(red(result.shadowed, within(0.9))).toBeLessThan(2);
  });

  test("fur casts into cascaded shadow maps, and a flow map and the user's noise shape it", async () => {
    const { shadow, upright, combed, empty } = await run(async (stage) => {
      const sun = stage.sun([0, 0, -1]);
      const source = F.ball(stage, { diameter: 1 });
      const wall = Object.assign(B.CreatePlane("wall", { size: 9 }), {
        material: stage.material(),
        receiveShadows: true,
      });
      wall.position.z = 2;
      const generator = Object.assign(new B.CascadedShadowGenerator(256, sun), { numCascades: 2, shadowMaxZ: 8 });
      generator.addShadowCaster(source);
      const capture = F.capturer(stage, CM.CreateFur("coat", { source, ...F.solid, length: 0.4 }));
      source.layerMask = 0x10000000;
      const shadow = await capture({});
      wall.dispose();
      generator.dispose();
      source.layerMask = 1;
      stage.orthographic(1);
      const flow = { flowTexture: stage.texture([[[255, 128, 0]]]), flowStrength: 0 };
      const rows = Array.from({ length: 64 }, (_, y) => Array.from({ length: 64 }, (_, x) => [255 * ((x + y) % 2)]));
      const upright = await capture({ ...flow, noiseTexture: stage.texture(rows), tipThickness: 0, density: 0.2 });
      const combed = await capture({ flowStrength: 2 });
      return { shadow, upright, combed, empty: await capture({ noiseTexture: stage.texture([[[0]]]) }) };
    });
    // The wall is 6 units from a camera whose field of view is 0.8.
    const radius = Math.sqrt(shadow.count(([red]) => red < 180) / Math.PI) * ((12 * Math.tan(0.4)) / size);
    expect(Math.abs(radius - 0.88)).toBeLessThan(0.08);
    expect(combed.differences(upright, 8)).toBeGreaterThan(500);
    expect(empty.count(isLit)).toBeLessThan(0.85 * upright.count(isLit));
  });

  test("toon fur has an outline, and a translucent mesh behind stays behind the fringe", async () => {
    const { inked, veiled } = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage);
      new CM.ToonPlugin(source.material);
      const fur = CM.CreateFur("coat", {
        source,
        ...F.solid,
        length: 0.3,
        outlineWidth: 3,
        outlineColor: B.Color3.Blue(),
      });
      const inked = await stage.capture();
      const glass = Object.assign(B.CreatePlane("glass", { size: 6 }), {
        material: stage.material([0, 1, 0], { alpha: 0.99, unlit: true }),
      });
      glass.position.z = 2;
      fur.outlineWidth = null;
      return { inked, veiled: await stage.capture() };
    });
    const ink = inked.count(([red, , blue]) => red < 40 && blue > 200);
    expect(Math.abs(ink / (2 * Math.PI * 1.33 * pixelsPerUnit) - 3)).toBeLessThan(1);
    expect(Math.abs(radiusOf(veiled) - radiusOf(inked))).toBeLessThan(0.02);
  });

  test("fur survives saving, and SSAO draws it", async () => {
    const { before, reloaded, occluded } = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage);
      CM.CreateFur("coat", { source, length: 0.3, density: 0.4, tipColor: new B.Color3(1, 2, 3) });
      const pictures = { before: await stage.capture(), reloaded: await stage.captureReloaded() };
      new B.SSAO2RenderingPipeline("ssao", stage.scene, 0.5, [stage.camera]).totalStrength = 0.1;
      return { ...pictures, occluded: await stage.capture() };
    });
    expect(reloaded.differences(before, 2)).toBe(0);
    expect(Math.abs(radiusOf(occluded) - radiusOf(before))).toBeLessThan(0.06);
    expect(radiusOf(before)).toBeGreaterThan(1.1);
  });

  test("strands fray a border inside a texture's island, and never reach across a seam", async () => {
    const { bare, furry } = await run(async (stage) => {
      F.evenLight(stage);
      // The island is red above and green below, and all else in the texture is blue.
      const texel = (x, y) =>
        Math.max(Math.abs(x - 127.5), Math.abs(y - 127.5)) > 67 ? [0, 0, 255] : y < 128 ? [0, 255, 0] : [255, 0, 0];
      const rows = Array.from({ length: 256 }, (_, y) => Array.from({ length: 256 }, (_, x) => texel(x, y)));
      const source = B.CreateGround("pelt", { width: 2.4, height: 2.4, subdivisions: 6 });
      source.rotation.x = -Math.PI / 2;
      source.setVerticesData(
        "uv",
        source.getVerticesData("uv").map((value) => 0.25 + 0.5 * value),
      );
      source.material = stage.material([1, 1, 1], { albedoTexture: stage.texture(rows) });
      const bare = await stage.capture();
      CM.CreateFur("coat", { source, length: 0.6, density: 0.15, gravityStrength: 1.5 });
      return { bare, furry: await stage.capture() };
    });
    const borderRows = (picture) =>
      Array.from({ length: 60 }, (_, x) =>
        picture.count(([red, green], column, y) => column === x + 18 && y > 24 && red > green + 20),
      );
    const spread = (values) => Math.max(...values) - Math.min(...values);
    expect(spread(borderRows(bare))).toBe(0);
    expect(spread(borderRows(furry))).toBeGreaterThan(4);
    expect(furry.count(([red, green, blue]) => blue > Math.max(red, green) + 20)).toBe(0);
  });

  test("every fibre model gives highlights, and a glow to the silhouette when lit from behind", async () => {
    const results = await run(async (stage) => {
      stage.orthographic(1.5);
      const sun = stage.sun();
      const source = F.ball(stage, { material: stage.material([0.1, 0.1, 0.1], { roughness: 0.4 }) });
      const capture = F.capturer(stage, CM.CreateFur("coat", { source, length: 0.3, density: 0.4 }));
      const results = [];
      for (const highlightModel of ["marschner", "kajiyaKay", "doubleCylinder"]) {
        sun.direction.set(0, -0.5, 1);
        const matte = await capture({ highlightModel, highlightIntensity: 0, backlightIntensity: 0 });
        const shiny = await capture({ highlightIntensity: 2 });
        sun.direction.set(0, 0, -1);
        results.push({
          matte,
          shiny,
          dull: await capture({ highlightIntensity: 0 }),
          glowing: await capture({ backlightIntensity: 1 }),
        });
      }
      return results;
    });
    const level = (picture, where) => mean(picture, ([red]) => red, where);
    const fringe = (x, y) => within(1.15)(x, y) && !within(1)(x, y);
    for (const { matte, shiny, dull, glowing } of results) {
      expect(level(shiny, within(1))).toBeGreaterThan(1.05 * level(matte, within(1)));
      expect(level(glowing, fringe)).toBeGreaterThan(1.5 * level(dull, fringe));
      expect(level(glowing, within(0.5))).toBe(0);
    }
    expect(results[2].shiny.differences(results[0].shiny, 2)).toBeGreaterThan(100);
  });

  test("fur stays live on a frozen material, under glow, among depth-peeled glass and in a mirror", async () => {
    const result = await run(async (stage) => {
      const { scene } = stage;
      F.evenLight(stage);
      const source = F.ball(stage, { diameter: 1 });
      source.material.freeze();
      const capture = F.capturer(stage, CM.CreateFur("coat", { source, ...F.solid, length: 0.1 }));
      await capture({});
      const frozen = await capture({ length: 0.4 });
      source.material.unfreeze();

      const glow = new B.GlowLayer("glow", scene);
      const glowing = await capture({});
      glow.dispose();

      const mirror = new B.MirrorTexture("mirror", 96, scene);
      Object.assign(mirror, { mirrorPlane: new B.Plane(0, 0, 1, -2), renderList: [source] });
      const glass = Object.assign(B.CreatePlane("glass", { size: 6 }), { material: new B.StandardMaterial("mirror") });
      Object.assign(glass.material, { reflectionTexture: mirror, disableLighting: true });
      glass.position.z = 2;
      source.layerMask = 0x10000000;
      const mirrored = await capture({});
      source.layerMask = 1;
      mirror.dispose();

      glass.material = stage.material([0, 1, 0], { alpha: 0.99, unlit: true });
      scene.useOrderIndependentTransparency = true;
      return { frozen, glowing, mirrored, peeled: await capture({}) };
    });
    const { peeled, ...others } = result;
    expect(peeled.at(2, 2)[1]).toBeGreaterThan(200);
    // On this WebGPU device, Babylon's peeling draws the glass over any opaque mesh, furry or not.
    const pictures = backend === "webgl2" ? result : others;
    for (const picture of Object.values(pictures)) expect(Math.abs(radiusOf(picture) - 0.88)).toBeLessThan(0.03);
  });

  test("a saved asset container gives fur to its clones and instances", async () => {
    const pictures = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage, { diameter: 1 });
      CM.CreateFur("coat", { source, ...F.solid, length: 0.4 });
      const saved = JSON.stringify(B.SceneSerializer.Serialize(stage.scene));
      source.dispose();
      const container = await B.LoadAssetContainerAsync(`data:${saved}`, stage.scene);
      const pictures = [];
      for (const doNotInstantiate of [true, false]) {
        const entries = container.instantiateModelsToScene(undefined, doNotInstantiate, { doNotInstantiate });
        pictures.push(await stage.capture());
        entries.dispose();
      }
      return pictures;
    });
    for (const picture of pictures) expect(Math.abs(radiusOf(picture) - 0.88)).toBeLessThan(0.03);
  });

  test("a baked shell mesh has strands in the source's colours", async () => {
    const { solid, tapered } = await run(async (stage) => {
      F.evenLight(stage);
      const source = F.ball(stage, { material: stage.material([1, 1, 1]) });
      source.material.albedoTexture = stage.texture([[[255, 0, 0]], [[255, 255, 0]]], { nearest: true });
      source.isVisible = false;
      const options = {
        source,
        length: 0.3,
        shellCount: 8,
        gravityStrength: 0,
        clumping: 0,
        lengthVariation: 0,
        density: 0.2,
      };
      const shells = CM.CreateFurShellMesh("shells", { ...options, tipThickness: 1 });
      const solid = await stage.capture();
      shells.dispose();
      CM.CreateFurShellMesh("shells", options);
      return { solid, tapered: await stage.capture() };
    });
    expect(Math.abs(radiusOf(solid) - 1.3)).toBeLessThan(0.02);
    expect(solid.at(48, 24)[1]).toBeLessThan(60);
    expect(solid.at(48, 72)[1]).toBeGreaterThan(200);
    expect(radiusOf(tapered)).toBeLessThan(1.28);
    // Cones that cover 1 − h of the skin have a mean height of a half, less half a shell.
    expect(radiusOf(tapered)).toBeGreaterThan(1 + 0.3 * (1 / 2 - 1 / 16) - 0.01);
  });
});

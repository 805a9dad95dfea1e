import { describe, expect, test } from "@jest/globals";
import { closeTo } from "../support/formulas.js";
import { countGaps, inkSetup, isInk, isSurface, ringWidth } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: inkSetup });
const expectWidth = (picture, pixels) => expect(Math.abs(ringWidth(picture) - pixels)).toBeLessThan(0.25);

describe.each(backends)("%s", (backend) => {
  const run = (scene, input, options) => renderer.run(backend, scene, input, options);

  test("minPixels holds a thin line, and closesHardEdges joins it at a box's corners", async () => {
    const { thin, closed, open } = await run(async (stage) => {
      const ball = stage.sphere({ material: window.green(stage) });
      window.outline(stage, ball, { width: 0.1, minPixels: 3 });
      const thin = await stage.capture();
      ball.dispose();
      const box = Object.assign(B.CreateBox("box", { size: 1.4 }, stage.scene), { material: window.green(stage) });
      const line = window.outline(stage, box);
      stage.orthographic();
      box.rotation.set(0.5, 0.7, 0);
      const closed = await stage.capture();
      line.closesHardEdges = false;
      return { thin, closed, open: await stage.capture() };
    });
    expectWidth(thin, 3);
    expect(countGaps(closed)).toBe(0);
    expect(countGaps(open)).toBeGreaterThan(10);
  });

  test("pixel and viewport widths hold at any distance, up to maxDistance", async () => {
    const pictures = await run(async (stage) => {
      const line = window.outline(stage, stage.sphere({ material: window.green(stage) }));
      const capture = (radius, options) => (
        (stage.camera.radius = radius),
        Object.assign(line, options),
        stage.capture()
      );
      const result = { near: await capture(4), far: await capture(12) };
      result.viewport = await capture(6, { units: "viewport", width: 0.05 });
      result.limited = await capture(12, { maxDistance: 6 });
      stage.orthographic();
      return { ...result, orthographic: await capture(12) };
    });
    expectWidth(pictures.near, 4);
    expectWidth(pictures.far, 4);
    expectWidth(pictures.viewport, 6.4);
    expectWidth(pictures.limited, 3.2);
    expectWidth(pictures.orthographic, 6.4);
  });

  test("world widths ignore the object's scale, and object widths follow it", async () => {
    const { world, stretched, object, capped } = await run(async (stage) => {
      stage.orthographic();
      const material = window.green(stage);
      const capture = async (scaling, options) => {
        const [diameterX, diameterY, diameterZ] = scaling.map((factor) => 2 / Math.abs(factor));
        const mesh = stage.sphere({ material, diameterX, diameterY, diameterZ });
        mesh.scaling.fromArray(scaling);
        window.outline(stage, mesh, { units: "world", width: 0.1, ...options });
        const picture = await stage.capture();
        return (mesh.dispose(), picture);
      };
      const world = [];
      for (const size of [0.01, 1, 100]) world.push(await capture([size, size, size]));
      world.push(await capture([-1, 1, 1]));
      return {
        world,
        stretched: await capture([1, 3, 1]),
        object: await capture([0.5, 0.5, 0.5], { units: "object" }),
        capped: await capture([1, 1, 1], { maxPixels: 2 }),
      };
    });
    // The view is 51.2 pixels a unit.
    for (const picture of [...world, stretched]) expectWidth(picture, 5.12);
    expectWidth(object, 2.56);
    expectWidth(capped, 2);
  });

  test("a thin line stays closed, or fades with its width", async () => {
    const { held, faded } = await run(async (stage) => {
      stage.orthographic();
      const line = window.outline(stage, stage.sphere({ material: window.green(stage) }), {
        units: "world",
        width: 0.2 / 51.2,
      });
      const held = await stage.capture();
      line.fadesWhenThin = true;
      const faded = [];
      for (const pixels of [0.2, 0.5, 1]) faded.push((line.width = pixels / 51.2) && (await stage.capture()));
      return { held, faded };
    });
    expectWidth(held, 1);
    const totalInk = ({ data }) => data.reduce((sum, value, index) => (index % 4 ? sum : sum + value / 255), 0);
    expect(faded.map((picture) => totalInk(picture) / held.count(isInk))).toEqual(closeTo([0.2, 0.5, 1]));
  });

  test("vertex colours and a texture scale the width, by the chosen channel", async () => {
    const { painted, both } = await run(async (stage) => {
      const mesh = stage.sphere({ material: window.green(stage) });
      mesh.setVerticesData("color", Array(mesh.getTotalVertices()).fill([0, 0, 0.5, 1]).flat());
      mesh.useVertexColors = false;
      const line = window.outline(stage, mesh, { width: 16, widthVertexChannel: "blue" });
      const painted = await stage.capture();
      Object.assign(line, { widthTexture: stage.texture([[[128, 64, 192]]]), widthTextureChannel: "green" });
      return { painted, both: await stage.capture() };
    });
    expectWidth(painted, 8);
    expectWidth(both, 8 * 0.251);
  });

  test("the hull closes on a cube, skinned or not, and the faces stay flat", async () => {
    const { bare, closed, skinned } = await run(async (stage) => {
      stage.sun([1, 2, -3], 1);
      const cube = B.CreateBox("cube", { size: 1.4 }, stage.scene);
      cube.material = stage.material([0, 1, 0], { emissiveColor: new B.Color3(0, 0.4, 0), metallicF0Factor: 0 });
      Object.assign(stage.camera, { alpha: -Math.PI / 4, beta: 0.96 });
      const bare = await stage.capture();
      window.outline(stage, cube, { width: 6 });
      const closed = await stage.capture();
      cube.setVerticesData("matricesIndices", new Float32Array(96));
      cube.setVerticesData("matricesWeights", Array(24).fill([1, 0, 0, 0]).flat());
      cube.skeleton = new B.Skeleton("rig", "rig", stage.scene);
      new B.Bone("bone", cube.skeleton, null, B.Matrix.Identity()).rotation = new B.Vector3(0.4, 1, 0.2);
      return { bare, closed, skinned: await stage.capture() };
    });
    expect(countGaps(bare)).toBeGreaterThan(100);
    expect([countGaps(closed), countGaps(skinned)]).toEqual([0, 0]);
    expect(bare.count((color, x, y) => isSurface(color) && `${color}` !== `${closed.at(x, y)}`)).toBe(0);
  });

  test("albedoFromVertices gives the colours of a smooth texture, with or without Babylon's fragment shader", async () => {
    const { byPixel, byVertex, clipped } = await run(async (stage) => {
      stage.orthographic();
      const albedoTexture = stage.texture([[[255, 90, 90]], [[90, 90, 255]]], { gammaSpace: true });
      Object.assign(albedoTexture, { level: 0.8, vOffset: 0.1 });
      const mesh = stage.sphere({ material: stage.material([1, 0.8, 0.6], { albedoTexture }) });
      mesh.setVerticesData(
        "color",
        new Float32Array(4 * mesh.getTotalVertices()).map((_, at) => (at % 4 ? 1 : 0.7)),
      );
      const line = window.outline(stage, mesh, { width: 8, albedoMix: 1 });
      const byPixel = await stage.capture();
      line.albedoFromVertices = true;
      const byVertex = await stage.capture();
      stage.scene.clipPlane = new B.Plane(0, 1, 0, -100);
      return { byPixel, byVertex, clipped: await stage.capture() };
    });
    expect(byPixel.count(([red, , blue]) => red > blue + 25)).toBeGreaterThan(100);
    expect(byPixel.count(([red, , blue]) => blue > red + 25)).toBeGreaterThan(100);
    expect([byVertex.differences(byPixel, 2), clipped.differences(byPixel, 2)]).toEqual([0, 0]);
  });

  test("colours: fixed, from the albedo, lit, fogged and tone-mapped", async () => {
    const pictures = await run(async (stage) => {
      stage.orthographic();
      const mesh = stage.sphere({ material: stage.material([0.8, 0.4, 0.2]) });
      const line = window.outline(stage, mesh, { width: 8, color: new B.Color3(0.5, 0.25, 1) });
      const encoded = await stage.capture();
      stage.scene.imageProcessingConfiguration.exposure = 0.5;
      const exposed = await stage.capture();
      const capture = (options) => (Object.assign(line, options), stage.captureLinear());
      const result = { encoded, exposed, fixed: await capture({}), albedo: await capture({ albedoMix: 1 }) };
      new CM.ToonPlugin(mesh.material, { threshold: -1 });
      result.dark = await capture({ albedoMix: null, lightingMix: 1 });
      stage.sun([1, 0, 0]);
      result.lit = await capture({});
      Object.assign(stage.scene, {
        fogMode: B.Scene.FOGMODE_LINEAR,
        fogStart: 0,
        fogEnd: 1,
        fogColor: B.Color3.Green(),
      });
      return { ...result, fogged: await capture({ lightingMix: null }) };
    });
    const onLine = (name) => pictures[name].at(64 + 51.2 + 4, 64);
    const bytes = (color) =>
      closeTo(
        color.map((value) => 255 * value ** (1 / 2.2)),
        0,
      );
    expect(onLine("encoded")).toEqual(bytes([0.5, 0.25, 1]));
    expect(onLine("exposed")).toEqual(bytes([0.25, 0.125, 0.5]));
    expect(onLine("fixed")).toEqual(closeTo([0.5, 0.25, 1]));
    expect(onLine("albedo")).toEqual(closeTo([0.088, 0.022, 0.0055], 3));
    expect(onLine("dark")).toEqual([0, 0, 0]);
    expect(onLine("lit")).toEqual(closeTo([0.4, 0.1, 0.2]));
    expect(onLine("fogged")).toEqual(closeTo([0, 1, 0]));
  });
});

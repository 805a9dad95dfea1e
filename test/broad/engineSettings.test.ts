// Settings that applications switch on, each with the features that depend on it.
import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";
import { cellsThatDiffer, drawnCells, names, options as castOptions, setup } from "../support/cast.js";

const renderer = useRenderer({ setup });
const options = { size: 64 };
const isLit = (color) => Math.max(...color) > 24;
const isGreen = ([red, green]) => green > red + 40;

test.each(backends)("on %s, a baked vertex animation moves the surface with its hull and fur", async (backend) => {
  const scene = async (stage) => {
    const { scene } = stage;
    stage.orthographic(2);
    stage.sun([1, 1, -1]);
    const { mesh } = window.actors.fur(stage);
    new CM.ToonPlugin(mesh.material);
    new CM.ToonOutlineRenderer(scene).addMesh(mesh, { width: 6, color: B.Color3.Green() });
    const eachVertex = (values) => Array(mesh.getTotalVertices()).fill(values).flat();
    mesh.setVerticesData("matricesIndices", eachVertex([0, 0, 0, 0]));
    mesh.setVerticesData("matricesWeights", eachVertex([1, 0, 0, 0]));
    mesh.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
    new B.Bone("bone", mesh.skeleton);
    // A frame holds each bone's matrix, and one more.
    const frames = [0, 0.5].flatMap((x) => [...B.Matrix.Translation(x, 0, 0).m, ...B.Matrix.Identity().m]);
    const texture = new B.VertexAnimationBaker(scene, mesh).textureFromBakedVertexData(Float32Array.from(frames));
    const manager = Object.assign(new B.BakedVertexAnimationManager(scene), { texture });
    mesh.bakedVertexAnimationManager = manager;
    manager.setAnimationParameters(1, 1);
    const animated = await stage.capture();
    manager.setAnimationParameters(0, 0);
    mesh.position.x = 0.5;
    return { animated, moved: await stage.capture() };
  };
  const { animated, moved } = await renderer.run(backend, scene, undefined, options);
  expect(moved.count(isGreen)).toBeGreaterThan(200);
  expect(animated.differences(moved, 2)).toBe(0);
});

describe("on WebGPU", () => {
  test("a plugin keeps the cascaded shadow of a light that is otherwise in a lightmap", async () => {
    const scene = async (stage) => {
      const { scene } = stage;
      const sun = Object.assign(stage.sun([1, 0, -1]), { lightmapMode: B.Light.LIGHTMAP_SHADOWSONLY });
      const material = stage.material([1, 1, 1], { lightmapTexture: stage.texture([[[128]]]) });
      Object.assign(B.CreatePlane("wall", { size: 4 }, scene), { material, receiveShadows: true });
      const caster = stage.sphere({ segments: 5, diameter: 1, position: [1, 0, -1] });
      Object.assign(new B.CascadedShadowGenerator(256, sun), { shadowMaxZ: 8, bias: 0.01 }).addShadowCaster(caster);
      const stock = await stage.capture();
      new CM.RimPlugin(material, { color: B.Color3.Black() });
      return { stock, dressed: await stage.capture() };
    };
    const { stock, dressed } = await renderer.run("webgpu", scene, undefined, options);
    expect([isLit(stock.center), isLit(stock.at(4, 4))]).toEqual([false, true]);
    expect(dressed.differences(stock, 2)).toBe(0);
  });

  test("without compatibility mode, lines stay before glass and strands thin out with distance", async () => {
    const scene = async (stage) => {
      const { scene, engine } = stage;
      stage.sun([1, 1, -1]);
      const { mesh, parts } = window.actors.hull(stage);
      parts[0].method = "edges";
      mesh.position.x = -1.5;
      const glass = Object.assign(B.CreatePlane("glass", { size: 3 }, scene), {
        material: stage.material([0, 0, 1], { alpha: 0.6 }),
      });
      glass.position.set(-1.5, 0, 2);
      const strands = [0.5, 2.5].map((x) => [1, -1].map((y) => [x, y, 0]));
      CM.CreateHairStrands("hair", { strands, count: 4000, pointCount: 4, width: 0.004, minPixelWidth: 0.03 }, scene);
      const approach = async () => {
        stage.orthographic(100);
        await stage.settle();
        stage.orthographic(3);
        return stage.capture();
      };
      const usual = await approach();
      engine.compatibilityMode = false;
      const recorded = await approach().finally(() => (engine.compatibilityMode = true));
      return { usual, recorded };
    };
    const { usual, recorded } = await renderer.run("webgpu", scene, undefined, options);
    expect(usual.count((color, x) => x > 32 && isLit(color))).toBeGreaterThan(100);
    expect(recorded.differences(usual, 2)).toBe(0);
  });

  test("without compatibility mode, hair outlives the buffer that its texture replaces", async () => {
    const scene = async (stage) => {
      stage.sun([1, 1, -1]);
      const { material } = window.actors.hair(stage).mesh;
      material.alpha = 0.6;
      await stage.settle();
      stage.engine.compatibilityMode = false;
      stage.render();
      material.albedoTexture = stage.texture(Array.from({ length: 32 }, (_, y) => Array(32).fill([60 * (y % 4)])));
      return stage.capture().finally(() => (stage.engine.compatibilityMode = true));
    };
    expect((await renderer.run("webgpu", scene, undefined, options)).count(isLit)).toBeGreaterThan(200);
  });

  test("a fast snapshot replays screen-space lines, and what is drawn after them", async () => {
    const scene = async (stage) => {
      const { engine } = stage;
      stage.sun([1, 1, -1]);
      window.actors.screen(stage);
      stage.sphere({ segments: 5, position: [1, 0, 0], material: stage.material([0, 0, 1], { alpha: 0.6 }) });
      const usual = await stage.capture();
      engine.snapshotRenderingMode = B.Constants.SNAPSHOTRENDERING_FAST;
      engine.snapshotRendering = true;
      const replayed = await stage.capture().finally(() => {
        engine.snapshotRendering = false;
        engine.snapshotRenderingMode = B.Constants.SNAPSHOTRENDERING_STANDARD;
      });
      return { usual, replayed };
    };
    const { usual, replayed } = await renderer.run("webgpu", scene, undefined, options);
    expect(usual.count(([red, green]) => red > green + 100)).toBeGreaterThan(50);
    expect(replayed.differences(usual, 2)).toBe(0);
  });
});

describe.each(backends)("on %s", (backend) => {
  test("a floating origin changes no feature's picture", async () => {
    const scene = async (stage) => {
      window.assembleCast(stage);
      return { picture: await stage.capture(), offset: stage.scene.floatingOriginOffset.length() };
    };
    const usual = await renderer.run(backend, scene, undefined, castOptions);
    const floating = await renderer.run(backend, scene, undefined, { ...castOptions, useFloatingOrigin: true });
    expect([usual.offset, floating.offset]).toEqual([0, expect.closeTo(4)]);
    expect(drawnCells(floating.picture)).toEqual(names);
    expect(cellsThatDiffer(floating.picture, usual.picture)).toEqual([]);
  });

  test("a rim of constant width is drawn by a frame graph, and does not flood a fading mesh", async () => {
    const scene = async (stage) => {
      const { scene, camera } = stage;
      const mesh = stage.sphere({ segments: 8 });
      new CM.RimPlugin(mesh.material, { width: 3, color: B.Color3.Green() });
      // The camera does not see this layer, so it must stay out of the depth map.
      Object.assign(B.CreatePlane("unseen", { size: 4 }, scene), { layerMask: 0x10000000 }).position.z = -2;
      // Into a texture, as the graph draws: WebGPU draws a canvas the other way up, which changes screen derivatives.
      const copy = new B.PassPostProcess("copy", 1, camera, undefined, stage.engine);
      const usual = await stage.capture();
      mesh.visibility = 0.9;
      const fading = await stage.capture();
      mesh.visibility = 1;
      copy.dispose(camera);

      const graph = new B.FrameGraph(scene);
      const target = (name, format) =>
        graph.textureManager.createRenderTargetTexture(name, {
          size: { width: 100, height: 100 },
          sizeIsPercentage: true,
          options: { types: [B.Constants.TEXTURETYPE_UNSIGNED_BYTE], formats: [format], samples: 1 },
        });
      const add = (task, properties) => (graph.addTask(task), Object.assign(task, properties));
      const clear = add(new B.FrameGraphClearTextureTask("clear", graph), {
        color: scene.clearColor,
        clearDepth: true,
        targetTexture: target("color", B.Constants.TEXTUREFORMAT_RGBA),
        depthTexture: target("depth", B.Constants.TEXTUREFORMAT_DEPTH24_STENCIL8),
      });
      const draw = add(new B.FrameGraphObjectRendererTask("draw", graph, scene), {
        camera,
        targetTexture: clear.outputTexture,
        depthTexture: clear.outputDepthTexture,
        objectList: { meshes: [mesh], particleSystems: [] },
      });
      add(new B.FrameGraphCopyToBackbufferColorTask("show", graph), { sourceTexture: draw.outputTexture });
      // The old depth map must not pass for a new one.
      scene.disableDepthRenderer(camera);
      scene.frameGraph = graph;
      await graph.buildAsync();
      return { usual, fading, graphed: await stage.capture() };
    };
    const { usual, fading, graphed } = await renderer.run(backend, scene, undefined, options);
    expect(usual.count(isGreen)).toBeGreaterThan(200);
    expect([fading.center, fading.count(isGreen) > 50]).toEqual([[0, 0, 0], true]);
    expect(graphed.differences(usual, 2)).toBe(0);
  });

  test("hair can be switched on after the lists of meshes are frozen", async () => {
    const scene = async (stage) => {
      stage.sun([1, 1, -1]);
      const { mesh, parts } = window.actors.hair(stage);
      mesh.material.alpha = 0.6;
      const usual = await stage.capture();
      parts[0].isEnabled = false;
      await new Promise((resolve) => stage.scene.freezeActiveMeshes(false, resolve));
      parts[0].isEnabled = true;
      return { usual, frozen: await stage.capture() };
    };
    const { usual, frozen } = await renderer.run(backend, scene, undefined, options);
    expect(usual.count(isLit)).toBeGreaterThan(200);
    expect(frozen.differences(usual, 2)).toBe(0);
  });

  test("strands look the same in a highlight layer and with reversed depth", async () => {
    const scene = async (stage, setting) => {
      const { scene, engine, camera } = stage;
      // On WebGPU, Babylon 9.0.0 can draw even plain PBR wrongly if depth is reversed after the first frame.
      engine.useReverseDepthBuffer = setting === "reversed" && engine.isWebGPU && B.Engine.Version === "9.0.0";
      stage.orthographic(1.5);
      stage.sun([1, 1, -1]);
      const { mesh } = window.actors.strands(stage);
      if (setting === "highlighted") new B.HighlightLayer("highlight", scene).addMesh(mesh, B.Color3.Blue());
      await stage.settle();
      if (setting === "reversed") {
        engine.useReverseDepthBuffer = true;
        camera.getProjectionMatrix(true);
        mesh.resetDrawCache();
      }
      // As Babylon does when another scene is disposed.
      engine.wipeCaches(true);
      return stage.capture().finally(() => (engine.useReverseDepthBuffer = false));
    };
    const draw = (setting) => renderer.run(backend, scene, setting, options);
    const [usual, highlighted, reversed] = [await draw("usual"), await draw("highlighted"), await draw("reversed")];
    expect(usual.count(isLit)).toBeGreaterThan(100);
    expect([highlighted.differences(usual, 2), reversed.differences(usual, 2)]).toEqual([0, 0]);
  });

  test("the highlight of a head does not paint over the strands before it", async () => {
    const scene = async (stage) => {
      stage.orthographic(1.5);
      stage.sun([1, 1, -1]);
      window.actors.strands(stage);
      const head = stage.sphere({ diameter: 8, position: [0, 0, 6], material: stage.material([0, 0, 0]) });
      const usual = await stage.capture();
      new B.HighlightLayer("highlight", stage.scene).addMesh(head, B.Color3.Blue());
      return { usual, highlighted: await stage.capture() };
    };
    const { usual, highlighted } = await renderer.run(backend, scene, undefined, options);
    expect(usual.count(isLit)).toBeGreaterThan(100);
    // The head fills the picture, so its halo is out of sight.
    expect(highlighted.differences(usual, 2)).toBe(0);
  });

  // A highlight layer's own pass keeps hair from an alpha of 0.4.
  test.each(
    ["passes", "dither", "alphaToCoverage"].flatMap((mode) => [
      ["hair", 0.45, mode],
      ["head", 0.45, mode],
      ["head", 0.3, mode],
    ]),
  )("the highlight of the %s does not paint over a soft edge of alpha %s, drawn by %s", async (...input) => {
    const scene = async (stage, [highlighted, alpha, transparency]) => {
      stage.orthographic(1.5);
      stage.sun([1, 1, -1]);
      const albedoTexture = Object.assign(stage.texture([[[200, 120, 60, 255 * alpha]]]), { hasAlpha: true });
      const material = stage.material([1, 1, 1], {
        albedoTexture,
        useAlphaFromAlbedoTexture: true,
        transparencyMode: B.Material.MATERIAL_ALPHABLEND,
      });
      // Nine tenths of the core's alpha would cover all four samples.
      const coreAlpha = transparency === "alphaToCoverage" ? 0.75 : 0.5;
      new CM.HairPlugin(material, { model: "scheuermann", coreAlpha, transparency });
      const meshes = {
        hair: Object.assign(B.CreatePlane("hair", { size: 4 }, stage.scene), { material }),
        head: stage.sphere({ diameter: 8, position: [0, 0, 6], material: stage.material([0, 0, 0]) }),
      };
      // The dither follows the frame's number.
      const captureFixedFrame = async () => {
        await stage.settle();
        stage.scene._frameId = 1000;
        stage.render();
        return stage.readCanvas();
      };
      const usual = await captureFixedFrame();
      new B.HighlightLayer("highlight", stage.scene).addMesh(meshes[highlighted], B.Color3.Blue());
      return { usual, layered: await captureFixedFrame() };
    };
    const mode = input[2];
    const antialias = mode === "alphaToCoverage";
    const { usual, layered } = await renderer.run(backend, scene, input, { ...options, antialias });
    // A dither leaves holes, which may fall on the centre.
    if (mode === "passes") expect(isLit(usual.center)).toBe(true);
    expect(usual.count(isLit)).toBeGreaterThan(2000);
    // Both fill the picture, so the halo is out of sight.
    expect(layered.differences(usual, 2)).toBe(0);
  });

  test("dithered hair stays in one piece when a highlight layer meets depth peeling", async () => {
    const scene = async (stage) => {
      stage.sun([1, 1, -1]);
      stage.scene.useOrderIndependentTransparency = true;
      const { mesh, parts } = window.actors.hair(stage);
      new B.HighlightLayer("highlight", stage.scene).addMesh(mesh, B.Color3.Blue());
      const plain = await stage.countDraws();
      parts[0].transparency = "dither";
      return { plain, dithered: await stage.countDraws() };
    };
    const { plain, dithered } = await renderer.run(backend, scene, undefined, options);
    expect(dithered).toBe(plain);
  });

  test("motion blur leaves the fur of still instances sharp, and blurs fur that moves", async () => {
    const scene = async (stage) => {
      const { scene, camera } = stage;
      stage.orthographic(3);
      stage.sun([1, 1, -1]);
      scene.useConstantAnimationDeltaTime = true;
      const { mesh } = window.actors.fur(stage);
      mesh.createInstance("twin").position.y = 1.5;
      mesh.position.y = -1.5;
      const blur = new B.MotionBlurPostProcess("blur", scene, 1, camera);
      const still = await stage.capture();
      for (mesh.position.x of [-1, 0]) stage.render();
      const moving = stage.readCanvas();
      blur.motionStrength = 0;
      return { still, moving, sharp: await stage.capture() };
    };
    const { still, moving, sharp } = await renderer.run(backend, scene, undefined, options);
    expect(still.differences(sharp, 2)).toBe(0);
    expect(moving.differences(sharp, 8)).toBeGreaterThan(150);
  });
});

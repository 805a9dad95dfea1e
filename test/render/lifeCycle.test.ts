import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const setup = `
  /** Moves every parameter of a plugin or outline off its default. */
  window.disturb = (stage, { parameters }) => {
    for (const mesh of stage.scene.meshes) mesh.setVerticesData("color", Array(4 * mesh.getTotalVertices()).fill(0.9));
    for (const [name, parameter] of Object.entries(parameters.table)) {
      const { kind, range, choices } = parameter;
      if (kind === "float") parameters.set(name, range[0] + 0.55 * (range[1] - range[0]));
      if (kind === "integer") parameters.set(name, range[0] + 2);
      if (kind === "color") parameters.set(name, new B.Color3(0.3, 0.6, 0.2));
      if (kind === "choice") parameters.set(name, choices[1]);
      if (kind === "texture") parameters.set(name, Object.assign(stage.texture([[[90, 200, 40], [250, 120, 220]]]), { uScale: 3 }));
    }
  };`;
const renderer = useRenderer({ setup, keepsShaders: false });
const isDrawn = ([r, g, b]) => r + g + b > 0;

describe.each(backends)("%s", (backend) => {
  const run = (scene, input) => renderer.run(backend, scene, input, { size: 64 });

  test("clones and saved scenes draw the same, and editing a clone leaves the original alone", async () => {
    const pictures = await run(async (stage) => {
      stage.sun([1, 1, -1]);
      const mesh = stage.sphere({ segments: 8 });
      const { material } = mesh;
      const stock = await stage.capture();
      for (const plugin of [new CM.ToonPlugin(material), new CM.RimPlugin(material)]) window.disturb(stage, plugin);
      const widthTexture = stage.texture([[[200]]]);
      new CM.ToonOutlineRenderer(stage.scene).addMesh(mesh, { width: 4, color: B.Color3.Red(), widthTexture });
      const original = await stage.capture();
      const reloaded = await stage.captureReloaded();
      const copy = Object.assign(mesh.clone("copy"), { material: material.clone("copy") });
      mesh.setEnabled(false);
      const cloned = await stage.capture();
      copy.material.pluginManager.getPlugin("RimPlugin").color.set(5, 5, 5);
      copy.material.pluginManager.getPlugin("ToonPlugin").rampTexture = null;
      copy.dispose(false, true);
      mesh.setEnabled(true);
      return { stock, original, reloaded, cloned, after: await stage.capture() };
    });
    expect(pictures.original.differences(pictures.stock, 8)).toBeGreaterThan(1000);
    for (const name of ["reloaded", "cloned", "after"])
      expect([name, pictures[name].differences(pictures.original)]).toEqual([name, 0]);
  });

  test("order, disabling, late adding, freezing and removal leave no trace", async () => {
    const pictures = await run(async (stage) => {
      stage.sun([1, 1, -1]);
      const mesh = stage.sphere({ segments: 8 });
      const show = (material) => ((mesh.material = material), stage.capture());
      const [plain, disabled, toonFirst, rimFirst] = [1, 2, 3, 4].map(() => stage.material([0.8, 0.3, 0.2]));
      const sleeper = new CM.ToonPlugin(disabled, { isEnabled: false });
      const plugins = [new CM.ToonPlugin(toonFirst), new CM.RimPlugin(toonFirst)];
      new CM.RimPlugin(rimFirst);
      new CM.ToonPlugin(rimFirst);
      const stock = [await show(plain), await show(disabled)];
      const styled = [await show(toonFirst), await show(rimFirst)];
      disabled.freeze();
      await show(disabled);
      sleeper.isEnabled = true;
      await stage.capture();
      const rim = new CM.RimPlugin(disabled, { power: 1 });
      await stage.capture();
      rim.power = plugins[1].power;
      styled.push(await stage.capture());
      for (const plugin of plugins) plugin.dispose();
      return { stock: [...stock, await show(toonFirst)], styled };
    });
    expect(pictures.stock.map((picture) => picture.differences(pictures.stock[0]))).toEqual([0, 0, 0]);
    expect(pictures.styled.map((picture) => picture.differences(pictures.styled[0]))).toEqual([0, 0, 0]);
    expect(pictures.styled[0].differences(pictures.stock[0], 8)).toBeGreaterThan(500);
  });

  test("every number at its minimum, zero and maximum gives finite pixels, with L = ±N and V = −L", async () => {
    const bad = await run(async (stage) => {
      stage.orthographic();
      stage.sun([0, 0, 1]);
      stage.sun([0, 0, -1]);
      stage.environment();
      const { material } = stage.sphere({ segments: 4, material: stage.material([0, 0.5, 1]) });
      const cube = Object.assign(B.CreateBox("cube", { size: 1.5 }, stage.scene), { material });
      cube.setVerticesData("uv", new Float32Array(48));
      const plugins = [new CM.ToonPlugin(material), new CM.RimPlugin(material)];
      for (const plugin of plugins) window.disturb(stage, plugin);
      plugins[0].rampTexture = null;
      plugins[1].side = "backlight";
      const failures = [];
      await stage.captureLinear();
      for (const pick of [([min]) => min, () => 0, ([, max]) => max]) {
        for (const { parameters } of plugins) {
          for (const [name, { range, accepts }] of Object.entries(parameters.table)) {
            if (!range || !accepts(pick(range))) continue;
            parameters.set(name, pick(range));
            stage.render();
            if (!(await stage.target.readPixels()).every(Number.isFinite)) failures.push(`${name} ${pick(range)}`);
          }
        }
      }
      return failures;
    });
    expect(bad).toEqual([]);
  });

  test("too many samplers, missing UVs and a lost anchor are named, and the material still renders", async () => {
    const { result, logged } = await renderer.runLogged(backend, async (stage) => {
      stage.sun([1, 1, -1]);
      const mesh = stage.sphere({ segments: 8 });
      const { material } = mesh;
      const slots = [
        "albedo",
        "ambient",
        "emissive",
        "lightmap",
        "opacity",
        "metallic",
        "microSurface",
        "metallicReflectance",
        "baseWeight",
      ];
      for (const slot of slots) material[`${slot}Texture`] = stage.texture([[[60]]]);
      const plugins = [new CM.ToonPlugin(material), new CM.RimPlugin(material)];
      for (const plugin of plugins) window.disturb(stage, plugin);
      const overflow = await stage.capture();
      for (const plugin of plugins) plugin.isEnabled = false;
      const stock = await stage.capture();
      plugins[0].isEnabled = true;
      plugins[1].dispose();
      for (const [name, { texture }] of Object.entries(plugins[0].parameters.table)) {
        if (texture && name !== "rampTexture") plugins[0][name] = null;
      }
      const fitting = await stage.capture();

      mesh.material = stage.material();
      mesh.removeVerticesData("uv");
      const rim = new CM.RimPlugin(mesh.material, { maskTexture: stage.texture([[[0]]]) });
      const unmapped = await stage.capture();
      const store = B.ShaderStore.GetIncludesShadersStore(mesh.material.shaderLanguage);
      const original = store.lightFragment;
      store.lightFragment = original.replace("aggShadow+=shadow;", "");
      rim.side = "up";
      const unanchored = await stage.capture();
      store.lightFragment = original;
      return { stock, overflow, fitting, unmapped, unanchored };
    });
    expect(logged).toEqual([
      expect.stringMatching(/ToonPlugin, RimPlugin: material "material" needs \d+ samplers on mesh "sphere"/),
      expect.stringContaining('RimPlugin: mesh "sphere" lacks UV set 1, so maskTexture is ignored'),
      expect.stringMatching(/Babylon.js 9\.\d+\.\d+ lacks the anchor/),
    ]);
    expect(result.overflow.differences(result.stock)).toBe(0);
    expect(result.fitting.differences(result.stock)).toBeGreaterThan(1000);
    for (const picture of [result.unmapped, result.unanchored]) expect(picture.count(isDrawn)).toBeGreaterThan(2000);
  });

  test("three shadow maps, which share one varying on WebGPU, fall where PBR's do", async () => {
    const { stock, hooked } = await run(async (stage) => {
      const { material } = stage.bentCylinder();
      for (const x of [-1, 0, 1]) stage.shadows(stage.sun([x, 1, -0.5], 1));
      const stock = await stage.capture();
      new CM.RimPlugin(material, { intensity: 0 });
      return { stock, hooked: await stage.capture() };
    });
    expect(stock.count(isDrawn)).toBeGreaterThan(200);
    expect(hooked.differences(stock, 1)).toBeLessThan(3);
  });

  test("a rim of zero strength leaves every stock feature as it was", async () => {
    const { stock, hooked } = await run(async (stage) => {
      stage.environment(0.3, [0, 0.2, 0]);
      const material = stage.material([0.8, 0.3, 0.2], {
        roughness: 0.3,
        bumpTexture: stage.texture([[[150, 128, 250]]]),
      });
      material.clearCoat.isEnabled = material.sheen.isEnabled = true;
      stage.bentCylinder({ material });
      stage.shadows(stage.sun([1, 1, -1]));
      const stock = await stage.capture();
      new CM.RimPlugin(material, { intensity: 0 });
      return { stock, hooked: await stage.capture() };
    });
    expect(stock.count(isDrawn)).toBeGreaterThan(200);
    expect(hooked.differences(stock)).toBe(0);
  });

  test("disposing leaves no texture, material, observer or stage behind", async () => {
    const { before, after } = await run(async (stage) => {
      const { scene, engine } = stage;
      const census = async () => {
        // Babylon unregisters observers and frees shaders a task later.
        for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve, 5), stage.render());
        // On WebGPU it keeps listing the "leftOver" buffer of every disposed shader, its own too.
        const buffers = engine._uniformBuffers.filter(({ name }) => !name.startsWith("leftOver"));
        const lists = [scene.textures, scene.materials, scene.geometries, buffers, scene._afterRenderingMeshStage];
        const observables = [
          scene.onBeforeRenderObservable,
          scene.onDisposeObservable,
          scene.onBeforeRenderingGroupObservable,
        ];
        return [...lists, ...observables.map((each) => each.observers), Object.keys(engine._compiledEffects)].map(
          (list) => list.length,
        );
      };
      const cycle = async () => {
        const meshes = [stage.sphere({ segments: 4 }), B.CreateBox("cube", {}, scene)];
        meshes[1].material = new B.StandardMaterial("standard", scene);
        new CM.ToonPlugin(meshes[0].material, { rampTexture: stage.texture([[[9]]]) });
        const outlines = new CM.ToonOutlineRenderer(scene);
        outlines.addMeshes(meshes);
        await stage.settle();
        outlines.dispose();
        for (const mesh of meshes) mesh.dispose(false, true);
        return census();
      };
      return { before: await cycle(), after: await cycle() };
    });
    expect(after).toEqual(before);
  });
});

test("the back ends agree within 2/255 on a skinned, morphed, fogged, clipped and shadowed scene", async () => {
  const scene = async (stage) => {
    Object.assign(stage.scene, {
      fogMode: B.Scene.FOGMODE_EXP,
      fogDensity: 0.1,
      clipPlane: new B.Plane(0, -1, 0, -0.8),
    });
    stage.environment(0.3, [0.1, 0.2, 0]);
    const limb = stage.bentCylinder({ material: stage.material([0.8, 0.3, 0.2]) });
    limb.material.clearCoat.isEnabled = true;
    stage.shadows(stage.sun([1, 1, -1], 2), { normalBias: 0.02 });
    Object.assign(new B.PointLight("point", new B.Vector3(-2, 0, -2), stage.scene), { intensity: 5 });
    new CM.ToonPlugin(limb.material, {
      bands: 3,
      softness: 0.3,
      highlightColor: B.Color3.Gray(),
      highlightSoftness: 0.5,
    });
    new CM.RimPlugin(limb.material, { side: "lit" });
    new CM.ToonOutlineRenderer(stage.scene).addMesh(limb, { width: 3, albedoMix: 1 });
    return stage.capture();
  };
  const [first, second] = [await renderer.run(backends[0], scene), await renderer.run(backends[1], scene)];
  expect(first.count(isDrawn)).toBeGreaterThan(1000);
  expect(first.interiorDifferences(second, 2)).toBe(0);
});

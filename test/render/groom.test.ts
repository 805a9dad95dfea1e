import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const setup = `
  import * as groom from "./test/support/page/groomStage.js";
  import { createEngine, Stage } from "./test/support/page/stage.js";
  import { GLTF2Export } from "./node_modules/@babylonjs/serializers/glTF/2.0/glTFSerializer.js";
  window.groom = { ...groom, createEngine, Stage, GLTF2Export };`;
const renderer = useRenderer({ setup });

function sum(picture, value) {
  let total = 0;
  picture.count((color, x, y) => (total += value(color, x, y)));
  return total;
}

/** The pixels that a silhouette covers, in one row or in all. */
const ink = (picture, row?) => sum(picture, ([red], _, y) => ((row ?? y) === y ? 1 - red / 255 : 0));
const middleOf = (picture, row) =>
  sum(picture, ([red], x, y) => (y === row ? (x + 0.5) * (1 - red / 255) : 0)) / ink(picture, row);
const expectNear = (value, wanted, fraction) => expect(Math.abs(value / wanted - 1)).toBeLessThan(fraction);

describe.each(backends)("%s", (backend) => {
  // 16 pixels to a unit.
  const run = (scene, input?, options?) => renderer.run(backend, scene, input, { size: 64, ...options });

  test.each([
    { rightHanded: false, antialias: false },
    { rightHanded: true, antialias: true },
  ])("a strand covers its true width wherever it lies, faces the camera, tapers and sways: %j", async (options) => {
    const { rows, turned, tapered, windy } = await run(
      async (stage) => {
        groom.silhouettes(stage);
        const strands = [groom.segment([0, -1.5, 0], [0, 1.5, 0])];
        const hair = CM.CreateHairStrands("hair", { strands, taper: 0 }, stage.scene);
        await stage.settle();
        const rows = [0.1, 0.4, 3].map((pixels) =>
          [0, 0.2, 0.45, 0.7].map((shift) => {
            groom.pluginOf(hair).width = pixels / 16;
            hair.position.x = shift / 16;
            return groom.snap(stage);
          }),
        );
        hair.position.x = 0;
        hair.rotation.y = 1.5;
        const turned = groom.snap(stage);
        const { material } = hair;
        hair.setEnabled(false);
        CM.CreateHairStrands("tapered", { strands, material, taper: 0.8 }, stage.scene);
        const tapered = await stage.capture();
        groom.pluginOf(hair).wind.x = 0.3;
        stage.scene.getAnimationRatio = () => 30;
        return { rows, turned, tapered, windy: [0, 1, 2, 3, 4].map(() => groom.snap(stage)) };
      },
      undefined,
      options,
    );
    [0.1, 0.4, 3].forEach((pixels, index) => {
      // Two pixels may each be rounded by one level.
      for (const picture of rows[index]) expectNear(ink(picture, 32), pixels, 0.01 + 2 / 255 / pixels);
    });
    expectNear(ink(turned, 32), 3, 0.04);
    // Rows 55 and 8 hold the root and the tip, and the middle point is between rows 31 and 32.
    expectNear(ink(tapered, 55), 3, 0.04);
    expectNear(ink(tapered, 32), 3 * (1 - 0.8 / 4), 0.06);
    expectNear(ink(tapered, 8), 3 * 0.2, 0.15);
    const sways = windy.map((picture) => middleOf(picture, 9) - 32);
    expect(Math.min(...sways)).toBeGreaterThan(0);
    expect(Math.max(...sways)).toBeLessThan(0.3 * 48 * 1.1);
    expect(Math.max(...sways) - Math.min(...sways)).toBeGreaterThan(4);
    for (const picture of windy) expect(middleOf(picture, 55)).toBeCloseTo(32, 0);
  });

  test("one draw of at most 24 bytes a point, with fewer strands from afar that cover as much", async () => {
    const { draws, bytes, views } = await run(async (stage) => {
      stage.scene.clearColor = new B.Color4(1, 1, 1, 1);
      const hair = groom.bob(stage, "Strands", { count: 6000, pointCount: 16, width: 0.012 });
      const draws = await stage.countDraws();
      const views = [
        [0, 5],
        [1, 5],
        [1, 10],
      ].map(([minPixelWidth, radius]) => {
        groom.pluginOf(hair).minPixelWidth = minPixelWidth;
        stage.camera.radius = radius;
        return { vertices: groom.countVertices(stage), picture: stage.readCanvas() };
      });
      return { draws, bytes: groom.gpuBytes(hair), views };
    });
    const [all, near, far] = views;
    expect(draws).toBe(1);
    expect(bytes / (6000 * 16)).toBeLessThanOrEqual(24);
    expect(all.vertices).toBe(6000 * 2 * 18);
    expect(near.vertices).toBeLessThan(0.3 * all.vertices);
    expectNear(far.vertices, near.vertices / 2, 0.15);
    expectNear(ink(near.picture), ink(all.picture), 0.1);
  });

  test("strands follow the skin under their roots or one bone, whose scale also sets their number", async () => {
    const { bound, attached, vertices } = await run(async (stage) => {
      groom.silhouettes(stage);
      const skin = stage.bentCylinder({ morph: 0 });
      skin.isVisible = false;
      const strands = [-0.75, 0.75].map((y) => groom.segment([0.25, y, 0], [1.25, y, 0]));
      const shape = { strands, skin, width: 1 / 8, taper: 0 };
      const first = CM.CreateHairStrands("bound", shape, stage.scene);
      const { material } = first;
      const bound = await stage.capture();
      first.setEnabled(false);
      const second = CM.CreateHairStrands("attached", { ...shape, material, bone: "upper" }, stage.scene);
      const attached = await stage.capture();
      second.dispose();
      groom.bob(stage, "Strands", { count: 4000, width: 0.01, material, skin, bone: "upper" });
      await stage.settle();
      const vertices = [1, 3].map((scale) => {
        skin.skeleton.bones[1].scaling = new B.Vector3(scale, scale, scale);
        return groom.countVertices(stage);
      });
      return { bound, attached, vertices };
    });
    // A quarter turn takes (x, y) to (−y, x). Each strand is 16 by 2 pixels.
    const isDark = (picture, x, y) => picture.at(32 + 16 * x, 32 - 16 * y)[0] < 30;
    expect([isDark(bound, 0.75, -0.75), isDark(bound, -0.75, 0.75)]).toEqual([true, true]);
    expect([isDark(attached, 0.75, 0.75), isDark(attached, -0.75, 0.75)]).toEqual([true, true]);
    for (const picture of [bound, attached]) expectNear(ink(picture), 64, 0.05);
    expectNear(vertices[1], 3 * vertices[0], 0.05);
  });

  describe.each(["Strands", "Cards"])("%s", (form) => {
    test("shade themselves, glow when pale, and cast a shadow", async () => {
      const { lit, flat, single, dark, darkSingle } = await run(async (stage, form) => {
        stage.orthographic(2);
        const hair = groom.bob(stage, form, { hair: { eumelanin: 0.2 } });
        const wall = B.CreatePlane("wall", { size: 4 }, stage.scene);
        Object.assign(wall, { material: stage.material([0, 0, 1]), position: new B.Vector3(0, 0, 1.3) });
        stage.shadows(stage.sun([1, 0, -0.5], 2));
        hair.receiveShadows = false;
        const depth = groom.pluginOf(hair, `Hair${form}Plugin`);
        const show = (selfShadow, dualScattering) => (
          Object.assign(depth, { selfShadow, dualScattering }),
          groom.snap(stage)
        );
        const pictures = { lit: await stage.capture(), flat: show(0, 1), single: show(1, 0) };
        groom.pluginOf(hair, "HairPlugin").eumelanin = 8;
        return { ...pictures, dark: show(1, 1), darkSingle: show(1, 0) };
      }, form);
      const red = (picture, left) =>
        sum(picture, ([value], x, y) => (x >= left && x < left + 8 && y > 24 && y < 36 ? value : 0));
      const [shaded, sunny] = [16, 40];
      expect(red(lit, shaded) / red(flat, shaded)).toBeLessThan(0.85 * (red(lit, sunny) / red(flat, sunny)));
      expect(red(lit, shaded)).toBeGreaterThan(1.3 * red(single, shaded));
      expect(red(dark, shaded) - red(darkSingle, shaded)).toBeLessThan(0.15 * (red(lit, shaded) - red(single, shaded)));
      expect(lit.at(6, 32)[2]).toBeLessThan(0.2 * lit.at(58, 32)[2]);
    });

    test("are cloned, instanced, saved and restored alike, and leave nothing behind", async () => {
      const { original, empty, copies, before, after } = await renderer.run(
        backend,
        async (shared, form) => {
          // A context of its own, to lose.
          const backend = shared.engine.isWebGPU ? "webgpu" : "webgl2";
          const stage = new groom.Stage(await groom.createEngine(backend), { size: 48 });
          const { scene, engine } = stage;
          stage.sun([1, 1, -1]);
          const census = () =>
            [
              scene.meshes,
              scene.geometries,
              scene.materials,
              scene.textures.filter((each) => each !== scene.environmentBRDFTexture),
            ].map((list) => list.length);
          const skin = stage.bentCylinder({ angle: 0, morph: 0 });
          skin.morphTargetManager.dispose();
          skin.morphTargetManager = null;
          await stage.settle();
          const before = census();
          const hair = groom.bob(stage, form, { skin, selfShadow: 2, hair: { eumelanin: 0.5 } });
          const original = await stage.capture();
          const copies = { reloaded: await stage.captureReloaded() };
          hair.material.freeze();
          copies.frozen = await stage.capture();
          hair.material.unfreeze();

          const container = new B.AssetContainer(scene);
          container.meshes.push(skin, hair);
          container.skeletons.push(skin.skeleton);
          container.removeAllFromScene();
          const empty = await stage.capture();
          for (const doNotInstantiate of [true, false]) {
            const entries = container.instantiateModelsToScene(undefined, doNotInstantiate, { doNotInstantiate });
            copies[doNotInstantiate ? "cloned" : "instanced"] = await stage.capture();
            const materials = entries.rootNodes
              .flatMap((root) => [root, ...root.getChildMeshes()])
              .map((mesh) => mesh.material);
            entries.dispose();
            if (doNotInstantiate) for (const material of materials) material.dispose(false, true);
          }
          container.addAllToScene();
          const clone = hair.clone("clone");
          hair.dispose();
          copies.orphaned = await stage.capture();

          await groom.loseContext(engine);
          copies.restored = await stage.capture();
          clone.dispose();
          const after = census();
          engine.dispose();
          return { original, empty, copies, before, after };
        },
        form,
        { size: 48 },
      );
      expect(original.differences(empty, 20)).toBeGreaterThan(500);
      expect(Object.keys(copies).filter((name) => copies[name].differences(original, 3))).toEqual([]);
      expect(after).toEqual(before);
    });
  });
});

test.each(["cascaded", "unfiltered"])("strands' %s shadow falls only behind them, on both back ends", async (kind) => {
  const scene = (stage, kind) => {
    const sun = stage.sun([0, 0, -1]);
    // The strands lie between two cards, on a layer that the camera does not see.
    const hair = groom.bob(stage, "Strands", { width: 0.1 });
    hair.layerMask = 0x10000000;
    const generator =
      kind === "cascaded"
        ? Object.assign(new B.CascadedShadowGenerator(128, sun), { shadowMaxZ: 8 })
        : new B.ShadowGenerator(128, sun);
    generator.addShadowCaster(hair);
    Object.assign(sun, { shadowMinZ: 5, shadowMaxZ: 15 });
    const material = stage.material();
    for (const side of [-1, 1]) {
      const position = new B.Vector3(side, 0, 2 * side);
      Object.assign(B.CreatePlane("card", { size: 2 }), { material, position, receiveShadows: true });
    }
    return stage.capture();
  };
  for (const backend of backends) {
    const picture = await renderer.run(backend, scene, kind, { size: 64 });
    const [before, behind] = [picture.at(22, 30)[0], picture.at(37, 30)[0]];
    expect([backend, before > 200, behind < 50]).toEqual([backend, true, true]);
  }
});

test("cards come back from glTF with their outline and their bones", async () => {
  const { result, logged } = await renderer.runLogged(
    "webgl2",
    async (stage) => {
      groom.silhouettes(stage);
      const skin = stage.bentCylinder({ angle: 0.5, morph: 0 });
      skin.skeleton.bones.forEach((bone) => {
        const node = new B.TransformNode(bone.name, stage.scene);
        node.parent = bone.getParent()?.getTransformNode() ?? null;
        node.rotation = bone.rotation;
        bone.linkTransformNode(node);
      });
      groom.bob(stage, "Cards", { skin });
      const original = await stage.capture();
      const { files } = await groom.GLTF2Export.GLBAsync(stage.scene, "hair");
      for (const mesh of [...stage.scene.meshes]) mesh.dispose();
      await B.ImportMeshAsync(new File([files["hair.glb"]], "hair.glb"), stage.scene);
      return {
        original,
        imported: await stage.capture(),
        kinds: stage.scene.getMeshByName("hair").getVerticesDataKinds(),
      };
    },
    undefined,
    { size: 64 },
  );
  const { original, imported, kinds } = result;
  // Babylon says this of every mesh that was skinned in code.
  expect(logged.filter((line) => !line.includes("Joint indices conversion"))).toEqual([]);
  expect(ink(original)).toBeGreaterThan(800);
  expect(imported.differences(original, 40)).toBeLessThan(20);
  expect(kinds).toEqual(expect.arrayContaining(["tangent", "matricesWeights"]));
});

describe.each(backends)("in a running game on %s", (backend) => {
  const run = (scene, input?) => renderer.run(backend, scene, input, { size: 64 });

  test.each(["Strands", "Cards"])("%s follow their skin's morphs, and vertices that are written", async (form) => {
    const { rest, ...moved } = await run(async (stage, form) => {
      groom.silhouettes(stage);
      const skin = Object.assign(stage.sphere({ segments: 8 }), { isVisible: false });
      const shifted = (mesh, x) => mesh.getVerticesData("position").map((value, at) => value + (at % 3 ? 0 : x));
      const target = new B.MorphTarget("aside", 0, stage.scene);
      target.setPositions(shifted(skin, 1));
      (skin.morphTargetManager = new B.MorphTargetManager(stage.scene)).addTarget(target);
      const hair = groom.bob(stage, form, { skin, count: 500 });
      const rest = await stage.capture();
      target.influence = 0.5;
      const morphed = groom.snap(stage);
      target.influence = 0;
      hair.setVerticesData("position", shifted(hair, 0.5), true);
      const replaced = await stage.capture();
      for (const x of [-0.25, 0.25]) {
        hair.updateVerticesData("position", shifted(hair, x));
        stage.render();
      }
      return { rest, morphed, replaced, updated: stage.readCanvas() };
    }, form);
    for (const picture of Object.values(moved)) {
      expect(middleOf(picture, 28) - middleOf(rest, 28)).toBeCloseTo(8, 0);
      expectNear(ink(picture), ink(rest), 0.03);
    }
  });

  test("soft strands leave no holes in glass behind them, and no dark fringe on a clear canvas", async () => {
    const { solid, glass, clear } = await run(async (stage) => {
      groom.silhouettes(stage);
      const strands = [-1, 0, 1].map((x) => groom.segment([x, -1.5, 0], [x + 0.3, 1.5, 0]));
      CM.CreateHairStrands("hair", { strands, width: 0.02, taper: 0 }, stage.scene);
      const pane = B.CreatePlane("pane", { size: 5 }, stage.scene);
      Object.assign(pane, { material: stage.material([0, 0, 0]), position: new B.Vector3(0, 0, 1) });
      pane.material.emissiveColor.set(0, 0, 1);
      const solid = await stage.capture();
      pane.material.alpha = 0.999;
      const glass = await stage.capture();
      pane.dispose();
      const covered = await stage.capture();
      stage.scene.clearColor.set(0, 0, 0, 0);
      return { solid, glass, clear: [covered, await stage.capture()] };
    });
    expect(glass.differences(solid, 3)).toBe(0);
    // The canvas's alpha is the coverage, which a white background shows as darkness.
    expect(clear[1].count(([, , , alpha], x, y) => Math.abs(alpha + clear[0].at(x, y)[0] - 255) > 3)).toBe(0);
    expect(ink(clear[0])).toBeGreaterThan(20);
  });
});

import { describe, expect, test } from "@jest/globals";
import { ball, binary, gltf, image, mtoon, quad, vrm0 } from "../support/mtoonFiles.js";
import { headVrm0, headVrm1 } from "../support/mtoonHead.js";
import { disagreement, setup } from "../support/mtoonParity.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `${setup} import { showMToon } from "./test/support/page/mtoonStage.js"; window.showMToon = showMToon;`,
});

const isInk = ([r, g, b]) => r < 10 && g < 10 && b > 240;
const line = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.1, outlineLightingMixFactor: 0 };
const inked = (color) => mtoon({ ...line, outlineColorFactor: [0, 0, 1], shadeColorFactor: [0.2, 0.2, 0] }, { color });
const blended = (color, renderQueueOffsetNumber, transparentWithZWrite = false) =>
  mtoon({ renderQueueOffsetNumber, transparentWithZWrite }, { color, alphaMode: "BLEND" });

/** An outlined, textured ball, and in its corner three coplanar layers of which the first belongs on top. */
const texture = { index: 0 };
const avatar = gltf(
  [
    [
      { ...ball(0.6), COLOR_0: ball().NORMAL.map(() => 0.1) },
      mtoon(
        {
          ...line,
          outlineColorFactor: [0, 0, 1],
          outlineWidthMultiplyTexture: { index: 1 },
          shadeColorFactor: [0.3, 0.3, 0.3],
          shadeMultiplyTexture: texture,
        },
        { texture },
      ),
    ],
    [quad(0.2, [-0.7, 0.7, 0]), blended([1, 0, 0, 1], 0)],
    [quad(0.2, [-0.7, 0.7, 0]), blended([0, 1, 0, 1], -2)],
    [quad(0.2, [-0.7, 0.7, 0]), blended([1, 1, 0, 1], -1)],
  ],
  [image((u) => [200, 100 + 100 * u, 40], 8), image(() => [0, 180, 0])],
);

describe.each(backends)("RegisterMToonLoader on %s", (backend) => {
  const run = (scene, input, options?) => renderer.run(backend, scene, input, { size: 64, ...options });

  // The conversion from 0.x is the same on both back ends.
  const heads = [["1.0", headVrm1], ...(backend === "webgl2" ? [["0.x", headVrm0]] : [])];
  test.each(heads)("draws the layered head of VRM %s as three-vrm does", async (_, source) => {
    const rigs = await run((stage, input) => window.compareWithThree(stage, input), { source }, { size: 128 });
    // The iris is the only blue, and the highlights lie on it.
    expect(rigs.front[0].count(([r, , b]) => b > r + 60)).toBeGreaterThan(100);
    for (const pair of Object.values(rigs)) expect(disagreement(pair).share).toBeLessThan(0.005);
  });

  test("draws overlapping outlined balls alike in either order", async () => {
    const parts = [
      [ball(0.5, [-0.3, 0, 0.4]), inked([1, 0, 0, 1])],
      [ball(0.5, [0.3, 0, -0.4]), inked([0, 1, 0, 1])],
    ];
    const [first, second] = await run(
      async (stage, files) => {
        const pictures = [];
        for (const file of files) {
          const { meshes } = await window.showMToon(stage, file);
          pictures.push(await stage.capture());
          for (const mesh of meshes) mesh.setEnabled(false);
        }
        return pictures;
      },
      [gltf(parts), gltf(parts.toReversed())],
    );
    expect(isInk(first.at(40, 32))).toBe(true);
    expect(first.differences(second)).toBe(0);
  });

  test("orders blended layers by class, then by offset, from every angle", async () => {
    // Their centres differ, so that sorting by distance would change with the angle.
    const layers = [
      [quad(0.6, [0.2, 0, 0]), blended([1, 0, 0, 0.5], 0)],
      [quad(0.6, [0, 0, 0]), blended([0, 1, 0, 0.5], -1)],
      [quad(0.6, [-0.2, 0, 0]), blended([0, 0, 1, 0.5], -2)],
      [quad(0.6, [0, 0, -0.05]), blended([1, 1, 1, 1], 9, true)],
      // Behind a layer that writes depth and comes earlier.
      [quad(0.6, [0, 0, -0.1]), blended([0, 0, 0, 1], -9)],
    ];
    const pictures = await run(async (stage, file) => {
      await window.showMToon(stage, file);
      const pictures = [];
      for (const turn of [-1, 0, 1]) {
        stage.camera.alpha = Math.PI / 2 + turn;
        pictures.push(await stage.capture());
      }
      return pictures;
    }, gltf(layers));
    const expected = [5 / 8, 3 / 8, 2 / 8].map((share) => expect.closeTo(255 * share, -0.6));
    for (const picture of pictures) expect(picture.center).toEqual(expected);
  });

  test("keeps shading, outlines and order through containers and saving", async () => {
    const { imported, copies, saved, emptied } = await run(async (stage, file) => {
      const { meshes } = await window.showMToon(stage, file, [-1, 0, 1]);
      const imported = await stage.capture();
      const saved = await stage.captureReloaded();
      meshes[0].parent.dispose(false, true);
      const container = await B.LoadAssetContainerAsync(`data:${JSON.stringify(file)}`, stage.scene);
      const emptied = await stage.capture();
      const copies = [];
      for (const [cloneMaterials, doNotInstantiate] of [
        [false, true],
        [true, true],
        [false, false],
      ]) {
        const entries = container.instantiateModelsToScene(undefined, cloneMaterials, { doNotInstantiate });
        copies.push(await stage.capture());
        entries.rootNodes[0].dispose();
      }
      container.addAllToScene();
      return { imported, copies: [...copies, await stage.capture()], saved, emptied };
    }, avatar);
    expect(imported.count(isInk)).toBeGreaterThan(200);
    expect(imported.at(9, 9)).toEqual([255, 0, 0]);
    expect(emptied.count((color) => color.some(Boolean))).toBe(0);
    expect([saved, ...copies].map((picture) => picture.differences(imported, 1))).toEqual([0, 0, 0, 0, 0]);
  });

  test("stays editable, and takes a rim and a matcap", async () => {
    const [before, after] = await run(async (stage, file) => {
      const { meshes, plugins } = await window.showMToon(stage, file, [0, 0, -1]);
      // WebGPU cannot blend into a float target.
      for (const layer of meshes.slice(1)) layer.dispose();
      const before = await stage.captureLinear();
      const { material } = meshes[0];
      plugins[0].shadeColorFactor.setAll(0);
      new CM.RimPlugin(material, { color: new B.Color3(0.25, 0, 0), power: 0 });
      new CM.MatcapPlugin(material, { texture: stage.texture([[[0, 255, 0]]]), blendMode: "add", lightInfluence: 0 });
      CM.ToonOutlineRenderer.Get(stage.scene).getOutline(meshes[0]).color.set(1, 0, 1);
      return [before, await stage.captureLinear()];
    }, avatar);
    const closeTo = (color) => color.map((value) => expect.closeTo(value, 1.9));
    expect(before.center[0]).toBeCloseTo(0.3 * 0.578, 2);
    expect(after.center).toEqual(closeTo([0.25, 1, 0]));
    expect([before.at(52, 32), after.at(52, 32)]).toEqual([closeTo([0, 0, 1]), closeTo([1, 0, 1])]);
  });
});

describe("RegisterMToonLoader", () => {
  const run = (scene, input) => renderer.run("webgl2", scene, input, { size: 64 });

  test("loads .vrm, .glb and .gltf from a URL, a File or a buffer", async () => {
    const file = gltf([[quad(), mtoon()]]);
    const plugins = await run(
      async ({ scene }, { text, bytes }) => {
        CM.RegisterMToonLoader();
        const buffer = new Uint8Array(bytes);
        const sources = [
          [new File([buffer], "Avatar.VRM")],
          [new File([buffer], "avatar.glb")],
          [new File([`\uFEFF${text}`], "avatar.gltf")],
          [buffer, { pluginExtension: ".vrm" }],
          [URL.createObjectURL(new Blob([buffer])), { pluginExtension: ".vrm" }],
          [buffer, { pluginExtension: ".vrm", pluginOptions: { gltf: { skipMaterials: true } } }],
        ];
        const results = await Promise.all(
          sources.map(([source, options]) => B.ImportMeshAsync(source, scene, options)),
        );
        return results.map(({ meshes }) => !!meshes[1].material?.pluginManager.getPlugin("MToonPlugin"));
      },
      { text: JSON.stringify(file), bytes: [...binary(file)] },
    );
    expect(plugins).toEqual([true, true, true, true, true, false]);
  });

  test("leaves other materials as Babylon loads them", async () => {
    const file = gltf([[quad(), vrm0({ shader: "VRM_USE_GLTFSHADER" })], [quad(), vrm0()]]); // prettier-ignore
    const [ours, stock] = await run(async ({ scene }, file) => {
      CM.RegisterMToonLoader();
      const saved = [];
      for (const enabled of [true, false]) {
        const pluginOptions = { gltf: { extensionOptions: { VRMC_materials_mtoon: { enabled } } } };
        const { meshes } = await B.ImportMeshAsync(`data:${JSON.stringify(file)}`, scene, { pluginOptions });
        saved.push(meshes.slice(1).map((mesh) => JSON.stringify({ ...mesh.material.serialize(), uniqueId: 0 })));
      }
      return saved;
    }, file);
    expect(ours[0]).toBe(stock[0]);
    expect(ours[1]).not.toBe(stock[1]);
  });

  test("draws the unlit shaders of VRM 0.x, with their texture transform", async () => {
    const properties = { vectors: { _MainTex: [0.5, 0, 0.5, 0.5] }, textures: { _MainTex: 0 } };
    const quarters = image((u, v) => (u > 0.5 && v > 0.5 ? [255, 0, 0, 128] : [0, 255, 0]), 8);
    const picture = await run(
      async (stage, file) => {
        (await window.showMToon(stage, file)).sun.intensity = 0;
        return stage.capture();
      },
      gltf([[quad(), vrm0({ shader: "VRM/UnlitTransparent", ...properties })]], [quarters]),
    );
    for (const at of [12, 52]) expect(picture.at(at, at)).toEqual([128, 0, 0]);
  });

  test("outlines a mesh that has no normals", async () => {
    const { POSITION, indices } = ball(0.6);
    const picture = await run(
      async (stage, file) => {
        await window.showMToon(stage, file);
        return stage.capture();
      },
      gltf([[{ POSITION, indices }, inked([1, 0, 0, 1])]]),
    );
    expect([picture.center, picture.at(52, 32)]).toEqual([[255, 0, 0], [0, 0, 255]]); // prettier-ignore
  });

  test("refuses a malformed file and leaves the scene as it was", async () => {
    const { message, left } = await run(
      async ({ scene }, file) => {
        CM.RegisterMToonLoader();
        const { message } = await B.ImportMeshAsync(`data:${JSON.stringify(file)}`, scene).catch((error) => error);
        return { message: message.slice(-200), left: [...scene.meshes, ...scene.materials, ...scene.textures].length };
      },
      gltf([[quad(), mtoon()], [quad(), mtoon({ shadingToonyFactor: "high" }, { name: "Hair" })]]), // prettier-ignore
    );
    expect(message).toContain('shadingToonyFactor of material "Hair" must be a number from 0 to 1, not "high"');
    expect(left).toBe(0);
  });
});

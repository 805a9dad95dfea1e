import { describe, expect, test } from "@jest/globals";
import { PNG } from "pngjs";
import { domeRows, rowsOf } from "../support/dota2Files.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import * as files from "./test/support/dota2Files.js"; import * as loaders from "./plugins/loaders.ts";
    Object.assign(window, files, loaders);`,
});
const small = { size: 32 };

function pngUrl(rows, { length = Infinity } = {}) {
  const data = Buffer.from(rows.flat().flatMap(([r, g = r, b = r, a = 255]) => [r, g, b, a]));
  const bytes = PNG.sync.write({ width: rows[0].length, height: rows.length, data });
  return `data:image/png;base64,${bytes.subarray(0, length).toString("base64")}`;
}

/** A glTF square that faces the stage's camera once turned, with images by name. */
function gltfSquare(material, images, { hasTangents = false } = {}) {
  const data = [
    ["POSITION", "VEC3", [-1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0]],
    ["NORMAL", "VEC3", Array(4).fill([0, 0, 1]).flat()],
    ["TEXCOORD_0", "VEC2", [0, 0, 0, 1, 1, 0, 1, 1]],
    ...(hasTangents ? [["TANGENT", "VEC4", Array(4).fill([1, 0, 0, 1]).flat()]] : []),
  ].map(([name, type, strip]) => {
    const size = strip.length / 4;
    return {
      name,
      type,
      floats: Float32Array.from([0, 1, 2, 2, 1, 3].flatMap((at) => strip.slice(at * size, (at + 1) * size))),
    };
  });
  const uriOf = ({ buffer }) => `data:application/octet-stream;base64,${Buffer.from(buffer).toString("base64")}`;
  return `data:${JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: Object.fromEntries(data.map(({ name }, at) => [name, at])), material: 0 }] }],
    buffers: data.map(({ floats }) => ({ uri: uriOf(floats), byteLength: floats.byteLength })),
    bufferViews: data.map(({ floats }, buffer) => ({ buffer, byteLength: floats.byteLength })),
    accessors: data.map(({ type }, bufferView) => ({ bufferView, type, componentType: 5126, count: 6 })),
    materials: [material],
    images: Object.entries(images).map(([name, rows]) => ({ name, uri: Array.isArray(rows) ? pngUrl(rows) : rows })),
    textures: Object.keys(images).map((_, source) => ({ source })),
  })}`;
}

describe.each(backends)("the Dota 2 import on %s", (backend) => {
  test("keeps masks beside a black alpha, upright, through cloning and saving, and on a StandardMaterial", async () => {
    const masks2 = pngUrl([[[200, 100, 50, 0]], [[20, 100, 50, 0]]]);
    const { rim, shown, cloned, reloaded, className } = await renderer.run(
      backend,
      async (stage, masks2) => {
        const { scene } = stage;
        const mesh = B.CreatePlane("plane", { size: 2 }, scene);
        mesh.material = new B.StandardMaterial("Doom_Sword_color", scene);
        stage.sun([0, 0, -1]);
        const files = [
          { name: "doom_sword_masks2.png", url: masks2 },
          window.tga(
            "doom_sword_color.tga",
            window.rowsOf(8, 8, (x, y) => (y < 4 ? [255, 0, 0] : [0, 0, 255])),
          ),
          window.tga(
            "doom_sword_translucency.tga",
            window.rowsOf(8, 1, (x) => (x < 4 ? 255 : 0)),
          ),
          window.tga("doom_sword_cubeMap.tga", [[[0, 200, 0]]]),
          window.tga("doom_sword_diffuseWarpMask.tga", [[90]]),
          window.tga(
            "doom_sword_colorwarp.tga",
            window.rowsOf(4, 2, (x, y) => [255 * (x % 2), 255 * y, 255 * (x >> 1)]),
          ),
        ];
        const [{ plugin, material }] = (await CM.ImportDota2TexturesAsync(files, mesh)).materials;
        const shown = await stage.capture();
        const reloaded = await stage.captureReloaded();
        mesh.material = material.clone("copy");
        const cloned = await stage.capture();
        mesh.material = material;
        plugin.debugView = "rimMask";
        return { rim: await stage.capture(), shown, cloned, reloaded, className: material.getClassName() };
      },
      masks2,
      small,
    );
    expect(className).toBe("PBRMaterial");
    expect(rim.at(11, 11)).toEqual([100, 100, 100]);
    const [top, bottom] = [shown.at(11, 11), shown.at(11, 21)];
    expect([top[0] > 240, top[2] < 80, bottom[0] < 80, bottom[2] > 240]).toEqual([true, true, true, true]);
    expect(shown.at(21, 11)).toEqual([0, 0, 0]);
    expect(cloned.differences(shown)).toBe(0);
    expect(reloaded.differences(shown, 1)).toBe(0);
  });

  test.each([false, true])("makes a dome of either green bulge on any mesh (right-handed: %s)", async (rightHanded) => {
    const models = [null, gltfSquare({ name: "dome" }, {}), gltfSquare({ name: "dome" }, {}, { hasTangents: true })];
    const maps = [[domeRows(1), {}], [domeRows(-1), {}], [domeRows(-1).toReversed(), { flipY: true }]]; // prettier-ignore
    const pictures = await renderer.run(
      backend,
      async (stage, { models, maps }) => {
        const { scene } = stage;
        stage.orthographic(1);
        const pictures = [];
        for (const model of models) {
          const root = model
            ? (await B.ImportMeshAsync(model, scene, { pluginExtension: ".gltf" })).meshes[0]
            : Object.assign(B.CreatePlane("dome", { size: 2 }, scene), { material: stage.material() });
          if (!!model !== scene.useRightHandedSystem) root.rotate(B.Vector3.Up(), Math.PI);
          for (const [rows, settings] of maps) {
            const options = { textures: { "dome_normal.tga": settings } };
            const report = await CM.ImportDota2TexturesAsync([window.tga("dome_normal.tga", rows)], root, options);
            report.materials[0].plugin.debugView = "normal";
            pictures.push(await stage.capture());
          }
          root.dispose();
        }
        return pictures;
      },
      { models, maps },
      { ...small, rightHanded },
    );
    const slopes = pictures.map((picture) =>
      [picture.at(22, 16)[0], picture.at(16, 10)[1]].map((value) => value > 190),
    );
    expect(slopes).toEqual(Array(9).fill([true, true]));
  });

  test("unfolds a lying and an upright cross", async () => {
    const [px, nx, py, ny, pz, nz, no] = [[255, 0, 0], [0, 255, 255], [0, 255, 0], [255, 0, 255], [0, 0, 255], [255, 255, 0], [0, 0, 0]]; // prettier-ignore
    const crosses = [
      [[no, py, no, no], [nx, pz, px, nz], [no, ny, no, no]],
      [[no, py, no], [nx, pz, px], [no, ny, no], [no, nz, no]],
    ].map((cells) => rowsOf(cells[0].length * 12, cells.length * 12, (x, y) => cells[(y / 12) | 0][(x / 12) | 0])); // prettier-ignore
    const pictures = await renderer.run(
      backend,
      async (stage, crosses) => {
        const mesh = stage.sphere();
        stage.orthographic(1);
        const pictures = [];
        for (const rows of crosses) {
          const { materials } = await CM.ImportDota2TexturesAsync([window.tga("ball_cube.tga", rows)], mesh);
          materials[0].plugin.parameters.assign({ maskCubeMapByMetalness: true, metalnessBlendToFull: 1 });
          pictures.push(await stage.capture());
        }
        return pictures;
      },
      crosses,
      { size: 128 },
    );
    for (const picture of pictures) {
      const seen = [[109, 64], [19, 64], [64, 19], [64, 109], [126, 64], [64, 64]].map(([x, y]) => picture.at(x, y)); // prettier-ignore
      expect(seen).toEqual([px, nx, py, ny, pz, nz]);
    }
  });

  test("knows a material's unnamed colour map by its content, at another size and on either UV origin", async () => {
    const paint = (size, phase) =>
      rowsOf(size, size, (x, y) => [128 + 120 * Math.sin(phase + (9 * x * y) / size ** 2), (255 * y) / size, 40].map(Math.floor)); // prettier-ignore
    const own = paint(32, 0);
    const model = gltfSquare({ name: "elf", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }, { Image: own });
    const colors = await renderer.run(
      backend,
      async ({ scene }, { model, url, images }) => {
        const { meshes } = await B.ImportMeshAsync(model, scene, { pluginExtension: ".gltf" });
        const plane = Object.assign(B.CreatePlane("plane", {}, scene), { material: new B.StandardMaterial("elf") });
        plane.material.diffuseTexture = new B.Texture(url, scene);
        const files = Object.entries(images).map(([name, rows]) => window.tga(name, rows));
        const { materials } = await CM.ImportDota2TexturesAsync(files, { meshes: [...meshes, plane] });
        return materials.map(({ used }) => used.color);
      },
      { model, url: pngUrl(own), images: { "elf_color.tga": paint(32, 2), "elf_body_color.tga": paint(64, 0) } },
      small,
    );
    expect(colors).toEqual(["elf_body_color.tga", "elf_body_color.tga"]);
  });

  test("reads extras.vmat of unadapted and adapted glTF exports", async () => {
    const images = {
      "w_color_psd_1a2b3c4d.vtex": [[[200, 100, 50]]],
      "w_detailmask_tga_2b3c4d5e.vtex": [[[10, 20, 30, 0]]],
      "w_specmask_tga_3c4d5e6f.vtex": [[[60, 70, 80, 90]]],
      "w_diffusewarp_psd_4d5e6f70.vtex": [[[0], [255, 128, 0]]],
      "w_orm_5e6f7081.png": [[[255, 40, 170]]],
    };
    const [color, masks1, masks2, warp] = Object.keys(images);
    const model = (folder, ShaderName = "hero.vfx") => {
      const TextureParams = {
        g_tColor: folder + color,
        g_tMasks1: folder + masks1,
        g_tMasks2: folder + masks2,
        g_tDiffuseWarp: folder + warp,
      };
      const vmat = {
        Name: "materials/w.vmat",
        ShaderName,
        IntParams: { F_MASKS_1: 1, F_MASKS_2: 1, F_DIFFUSE_WARP: 1 },
        FloatParams: { g_flRimLightScale: 3.5 },
        VectorParams: { g_vRimLightColor: [0.5, 1, 0, 0] },
        TextureParams,
      };
      const pbrMetallicRoughness = { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 4 } };
      return gltfSquare(
        { pbrMetallicRoughness, emissiveTexture: { index: 1 }, emissiveFactor: [1, 1, 1], extras: { vmat } },
        images,
      );
    };
    const { reports, picture, left } = await renderer.run(
      backend,
      async (stage, models) => {
        const reports = [];
        window.RegisterDota2Loader(({ plugin, material, used }) => reports.push({ plugin, material, used }));
        const containers = [];
        for (const model of models)
          containers.push(await B.LoadAssetContainerAsync(model, stage.scene, { pluginExtension: ".gltf" }));
        containers[0].addAllToScene();
        stage.sun([0, 0, 1]);
        const picture = await stage.capture();
        const described = await Promise.all(
          reports.map(async ({ plugin, material, used }) => ({
            used: Object.keys(used),
            masks: [...(await plugin.masks1Texture.readPixels()), ...(await plugin.masks2Texture.readPixels())],
            rim: [plugin.rimScale, ...plugin.rimColor.asArray()],
            glows: !!material.emissiveTexture,
          })),
        );
        for (const container of containers) container.dispose();
        return {
          reports: described,
          picture,
          left: stage.scene.textures.filter(({ name }) => name.startsWith("w_")).length,
        };
      },
      [model(""), model("materials/"), model("", "global_lit_simple.vfx")],
      { ...small, rightHanded: true },
    );
    const rim = [3.5, expect.closeTo(0.214, 3), expect.closeTo(1, 6), 0];
    expect(reports).toEqual([
      { used: ["masks1", "masks2", "diffuseWarp"], masks: [10, 20, 30, 0, 60, 70, 80, 90], rim, glows: false },
      expect.objectContaining({ masks: [0, 0, 170, 10, 60, 255, 255, 128], rim, glows: false }),
    ]);
    // The warp's right end has no blue, and the highlight adds only a little.
    expect(picture.center[0]).toBeGreaterThan(180);
    expect(picture.center[2]).toBeLessThan(40);
    expect(left).toBe(0);
  });
});

test("names a truncated PNG or JPEG and a missing URL", async () => {
  const noise = rowsOf(32, 32, (x, y) => [(x * 73 + y * y * 31) % 256]);
  const { result } = await renderer.runLogged(
    "webgl2",
    async (stage, url) => {
      const mesh = stage.sphere();
      const canvas = new OffscreenCanvas(256, 256);
      canvas.getContext("2d").fillText("a truncated picture", 100, 250);
      const jpeg = await canvas.convertToBlob({ type: "image/jpeg" });
      const files = [
        { name: "a_color.png", url },
        new File([jpeg.slice(0, -200)], "a_color.jpg"),
        "/my%20hero/a_color.tga?v=2",
      ];
      return Promise.all(files.map((file) => CM.ImportDota2TexturesAsync([file], mesh).then(() => "", String)));
    },
    pngUrl(noise, { length: 120 }),
  );
  expect(result).toEqual([
    expect.stringContaining('"a_color.png" is truncated'),
    expect.stringContaining('"a_color.jpg" is truncated'),
    expect.stringContaining('"/my hero/a_color.tga" could not be read (status 404)'),
  ]);
});

test("names the truncated or unreadable colour image of a glTF hero", async () => {
  const material = {
    pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
    extras: { vmat: { ShaderName: "hero.vfx" } },
  };
  const noise = rowsOf(32, 32, (x, y) => [(x * 73 + y * y * 31) % 256]);
  const urls = [pngUrl(noise, { length: 120 }), "data:image/png;base64,bm90IGFuIGltYWdl"];
  const { result } = await renderer.runLogged(
    "webgl2",
    async (stage, models) => {
      window.RegisterDota2Loader();
      const load = (model) => B.ImportMeshAsync(model, stage.scene, { pluginExtension: ".gltf" });
      const errors = await Promise.all(models.map((model) => load(model).then(() => "", String)));
      // WebGL reports its refusal of the image only once it has caught up, which must not be in the next test.
      await stage.capture();
      return errors;
    },
    urls.map((url) => gltfSquare(material, { "elf_color.png": url })),
  );
  expect(result).toEqual(Array(2).fill(expect.stringContaining('"elf_color.png" is truncated or damaged')));
});

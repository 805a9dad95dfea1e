import { describe, expect, test } from "@jest/globals";
import { shadeHero, unit } from "../support/dota2Reference.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { dota2Chart } from "./test/support/page/dota2Chart.js"; window.dota2Chart = dota2Chart;`,
});

let seed = 7;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
/** A third of the masks are black or white. */
const byte = () => Math.round(255 * Math.min(Math.max(1.5 * random() - 0.3, 0), 1));
const four = () => [byte(), byte(), byte(), byte()];
const sun = { L: unit([0.5, 0.6, -0.62]), C: [1, 0.9, 0.7] };
const V = [0, 0, -1];
const cells = Array.from({ length: 64 }, (_, index) => {
  // A spiral from facing to grazing, and some normals beside the half vector, where the highlight is.
  const sine = Math.sin((index + 0.5) / 41);
  const spiral = [sine * Math.cos(2.4 * index), sine * Math.sin(2.4 * index), -Math.sqrt(1 - sine * sine)];
  const N = index % 5 ? spiral : unit(sun.L.map((value, axis) => value + V[axis] + 0.4 * (random() - 0.5)));
  const [masks1, masks2] = [four(), four()];
  // Full self-illumination would hide every other term.
  if (index % 4) masks1[3] = 0;
  return { N, b: [0.7, 0.35, 0.15], masks1, masks2 };
});

// prettier-ignore
const everything = {
  fresnelWarpTexture: [[[255, 220, 240], [120, 160, 90], [30, 40, 60]]],
  diffuseWarpTexture: [[[10, 20, 60], [90, 100, 140], [250, 250, 255]], [[60, 0, 0], [200, 90, 40], [255, 240, 200]]],
  colorWarpTexture: [[[[0, 0, 90], [0, 200, 90]], [[40, 0, 255], [40, 200, 255]]], [[[220, 30, 0], [220, 255, 0]], [[255, 30, 160], [255, 255, 160]]]],
  detailTexture: [[[200, 120, 60, 150]]],
  cubeMapTexture: [[255, 40, 40], [40, 255, 40], [40, 40, 255], [255, 255, 40], [40, 255, 255], [255, 40, 255]],
  cubeMapMaskTexture: [[[0, 200, 0]]],
  detailBlendFactor: 0.6, detailColor: [0.9, 0.7, 0.5], cubeMapScale: 0.8,
  specularExponent: 20, specularScale: 2.5, specularColor: [0.4, 0.8, 1], rimColor: [0.5, 0.7, 1], rimScale: 1.5,
  ambientScale: 0.8, ambientColor: [0.1, 0.2, 0.3], ambientDirection: [-2, 1, -1],
  shadowSkyColor: [0.1, 0.15, 0.3], shadowGroundColor: [0.2, 0.1, 0.05], objectTint: [0.9, 1, 0.8], illuminationScale: 0.9,
};
// prettier-ignore
const specularWarpTexture = [[[0, 0, 0], [40, 10, 80], [255, 200, 100]], [[0, 20, 0], [0, 90, 20], [90, 255, 255]]];
// prettier-ignore
const floors = {
  detailBlendToFull: 0.2, diffuseWarpBlendToFull: 0.3, metalnessBlendToFull: 0.25, selfIllumBlendToFull: 0.1,
  specularBlendToFull: 0.4, rimBlendToFull: 0.5, tintBlendToFull: 0.35, specularExponentBlendToFull: 0.15,
};
const fill = { L: unit([-0.8, -0.2, -0.1]), C: [0.1, 0.2, 0.4] };

/** The cells whose colour is over 1/255 from the equation's. */
function faults(picture, options, scene, view = "none") {
  return cells.flatMap((cell, index) => {
    const expected = shadeHero(cell, options, { V, ...scene })[view];
    const actual = picture.at(4 * (index % 8) + 2, 4 * (index >> 3) + 2);
    const isClose = actual.every((value, channel) => Math.abs(value - expected[channel]) <= 1 / 255);
    return isClose ? [] : { view, index, expected, actual };
  });
}

const small = { size: 32 };

describe.each(backends)("Dota2Plugin on %s", (backend) => {
  test.each([
    ["the defaults, under two lights", {}, { lights: [sun, fill] }],
    ["every texture, in a shadow", everything, { shadow: 0.6 }],
    [
      "a specular warp, glowing detail, floors and the other modes",
      {
        ...everything,
        ...floors,
        specularWarpTexture,
        detailMode: "addSelfIllum",
        diffuseWarpMode: "blend",
        shadowsAfterWarp: true,
        maskCubeMapByMetalness: true,
      },
      { shadow: 0.4 },
    ],
    [
      "Blinn-Phong and multiplied detail, right-handed",
      {
        ...everything,
        ambientDirection: [-2, 1, 0],
        highlightModel: "blinnPhong",
        detailMode: "multiply",
        specularShadowing: 0.7,
      },
      { shadow: 0.3, rightHanded: true },
    ],
  ])("equals the equation with %s", async (_, options, { lights = [sun], shadow, rightHanded }) => {
    const draw = (stage, input) => window.dota2Chart(stage, input) && stage.captureLinear();
    const picture = await renderer.run(backend, draw, { cells, options, lights, shadow }, { ...small, rightHanded });
    expect(faults(picture, options, { lights, σ: shadow })).toEqual([]);
  });

  test("shows each mask and each term alone", async () => {
    const options = { ...everything, ...floors };
    const all = Object.keys(shadeHero(cells[0], options, { V, lights: [sun] })).slice(1);
    // Each view is a shader to compile, so the back ends share them.
    const views = all.filter((_, index) => backend === backends[index % 2]);
    const pictures = await renderer.run(
      backend,
      async (stage, { views, ...input }) => {
        const plugin = window.dota2Chart(stage, input);
        const pictures = [];
        for (plugin.debugView of views) pictures.push(await stage.captureLinear());
        return pictures;
      },
      { cells, options, lights: [sun], views },
      small,
    );
    expect(all).toHaveLength(17);
    expect(views.flatMap((view, index) => faults(pictures[index], options, { lights: [sun] }, view))).toEqual([]);
  });

  test("takes the environment as its ambient light, and as its sun when there is no other", async () => {
    const [lit, unlit] = await renderer.run(
      backend,
      async (stage, input) => {
        window.dota2Chart(stage, input);
        stage.environment(0.3, [0, 0.2, 0]);
        const lit = await stage.captureLinear();
        stage.scene.lights[0].intensity = 0;
        return [lit, await stage.captureLinear()];
      },
      { cells, options: {}, lights: [sun] },
      small,
    );
    const environment = (normal) => 0.3 + 0.2 * normal[1];
    expect(faults(lit, {}, { lights: [sun], environment })).toEqual([]);
    cells.forEach((cell, index) => {
      const view = shadeHero(cell, {}, { V, lights: [{ L: [0, 1, 0], C: [0.5, 0.5, 0.5] }], environment });
      const diffuse = view.diffuse[0] * cell.b[0] * (1 - view.metalnessMask[0]) * (1 - view.selfIllumMask[0]);
      expect(unlit.at(4 * (index % 8) + 2, 4 * (index >> 3) + 2)[0]).toBeCloseTo(view.none[0] - diffuse, 2);
    });
  });

  test("is as bright as Lambert facing a directional, point or spot light", async () => {
    const [plain, hero] = await renderer.run(
      backend,
      async (stage) => {
        const { material } = stage.sphere({
          material: stage.material([0.5, 0.5, 0.5], { specularIntensity: 0, metallicF0Factor: 0 }),
        });
        stage.sun([0, 0, -1], 1);
        new B.PointLight("point", new B.Vector3(0, 0, -3), stage.scene).intensity = 5;
        new B.SpotLight("spot", new B.Vector3(0, 0, -4), new B.Vector3(0, 0, 1), 1, 2, stage.scene).intensity = 9;
        const plain = await stage.captureLinear();
        new CM.Dota2Plugin(material);
        return [plain, await stage.captureLinear()];
      },
      null,
      { size: 33 },
    );
    expect(plain.center[0]).toBeGreaterThan(0.4);
    expect(hero.center[0]).toBeCloseTo(plain.center[0], 2);
  });

  test("fades a shadow-casting light toward its terminator, and no other light", async () => {
    const input = { cells, options: {}, lights: [sun, fill], shadow: 0 };
    const picture = await renderer.run(
      backend,
      (stage, input) => {
        window.dota2Chart(stage, input).debugView = "diffuse";
        stage.scene.lights[0].getShadowGenerator().removeShadowCaster(stage.scene.meshes[0]);
        stage.scene.getMeshByName("roof").position.x = 100;
        return stage.captureLinear();
      },
      input,
      small,
    );
    cells.forEach(({ N }, index) => {
      const [toSun, toFill] = [sun, fill].map(({ L }) => L[0] * N[0] + L[1] * N[1] + L[2] * N[2]);
      const t = Math.min(Math.max(toSun / 0.4, 0), 1);
      const expected = (sun.C[2] * t * t * (3 - 2 * t) * (toSun + 1) + fill.C[2] * (toFill + 1)) / 2;
      expect(picture.at(4 * (index % 8) + 2, 4 * (index >> 3) + 2)[2]).toBeCloseTo(expected, 2);
    });
  });

  test("fits 16 samplers with everything on, and survives cloning and extreme values", async () => {
    const { samplers, first, cloned, extremes } = await renderer.run(
      backend,
      async (stage, input) => {
        const plugin = window.dota2Chart(stage, input);
        const { material } = plugin;
        for (const map of ["albedo", "bump", "opacity", "emissive", "ambient"]) {
          material[`${map}Texture`] = stage.texture([[[128, 128, 255]]]);
        }
        // WebGPU cannot blend into the float target.
        material.transparencyMode = B.Material.MATERIAL_ALPHATEST;
        stage.environment();
        const first = await stage.captureLinear();
        const samplers = new Set(material.getActiveTextures()).size + 2;
        stage.scene.meshes[0].material = material.clone("copy");
        const cloned = await stage.captureLinear();
        const extremes = [];
        const copy = stage.scene.meshes[0].material.pluginManager.getPlugin("Dota2Plugin");
        for (const end of [0, 1]) {
          for (const [name, { range }] of Object.entries(copy.parameters.table)) if (range) copy[name] = range[end];
          copy.ambientDirection.setAll(0);
          extremes.push(await stage.captureLinear());
        }
        return { samplers, first, cloned, extremes };
      },
      { cells, options: { ...everything, specularWarpTexture }, lights: [sun], shadow: 0.5 },
      small,
    );
    // Falling back to plain PBR would have logged an error.
    expect(samplers).toBe(16);
    expect(cloned.differences(first)).toBe(0);
    expect(extremes.map(({ isFinite }) => isFinite)).toEqual([true, true]);
  });

  test("scrolls and repeats the detail, and finds a warp's top row however it was loaded", async () => {
    const pictures = await renderer.run(
      backend,
      async (stage) => {
        const { scene } = stage;
        const material = stage.material([0, 0, 0]);
        B.CreatePlane("plane", { size: 2 }, scene).material = material;
        stage.orthographic(1);
        stage.sun([0, 0, -1]);
        const flipped = B.RawTexture.CreateRGBATexture(
          Uint8Array.of(255, 255, 255, 255, 0, 0, 0, 255),
          1,
          2,
          scene,
          false,
          true,
        );
        const plugin = new CM.Dota2Plugin(material, {
          detailTexture: stage.texture([[[255], [0], [0], [0]]], { nearest: true }),
          detailBlendToFull: 1,
          diffuseWarpTexture: flipped,
        });
        const pictures = [await stage.capture()];
        scene.useConstantAnimationDeltaTime = true;
        // Ten frames of 16 ms move it by a tile and a quarter.
        plugin.detailScroll.x = 1.25 / 0.16;
        for (let frame = 0; frame < 10; frame++) stage.render();
        return [...pictures, stage.readCanvas()];
      },
      null,
      small,
    );
    const quarters = (picture) => [4, 12, 20, 28].map((x) => picture.at(x, 16)[0]);
    expect(pictures.map(quarters)).toEqual([[255, 0, 0, 0], [0, 0, 0, 255]]); // prettier-ignore
  });
});

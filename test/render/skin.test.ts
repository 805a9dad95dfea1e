import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

// Lengths are millimetres. With no highlights and a sun of intensity π, a pixel is the share of light that it gets.
const setup = `
  window.measuredSkin = (material, options) => {
    // PBR takes its reflectance out of the albedo.
    material.metallicF0Factor = 0;
    return new CM.SkinPlugin(material, { metersPerUnit: 0.001, scatteringScale: 1, transmissionScale: 1, specularIntensity: 0, ...options });
  };
  window.slab = (stage, material, depth, x = 0, z = 0) => {
    const mesh = B.CreateBox("slab", { width: 40, height: 40, depth }, stage.scene);
    mesh.position.set(x, 0, z);
    return Object.assign(mesh, { material });
  };
  window.viewSlabs = (stage) => {
    stage.orthographic(10);
    Object.assign(stage.camera, { radius: 80, maxZ: 400 });
  };`;
const renderer = useRenderer({ setup });
/** Odd, so that a pixel lies in the middle. */
const small = { size: 33 };

/** Within 2%, or the last digit of the reference. */
function expectNear(color, reference) {
  const misses = reference.map((value, at) => !(Math.abs(color[at] - value) <= 0.02 * value + 1e-4));
  expect(reference.map((value, at) => (misses[at] ? color[at] : value))).toEqual(reference);
}

// d'Eon and Luebke's profile, integrated numerically: radius, N·L, colour.
const diffusion = [
  [2, 1, [0.7883, 0.9833, 0.9938]],
  [2, 0, [0.1281, 0.0406, 0.0264]],
  [5, 0, [0.0679, 0.0165, 0.0106]],
  [5, -0.2, [0.0252, 0.0003, 0]],
  [20, 0, [0.0178, 0.0041, 0.0026]],
];
const transmission = [
  [0.5, [0.5716, 0.1362, 0.0316]],
  [1, [0.4063, 0.0197, 0.0029]],
  [2, [0.1939, 0.0017, 0.0002]],
];

describe.each(backends)("SkinPlugin on %s", (backend) => {
  test("spheres of any scale scatter as the profile does", async () => {
    const pictures = await renderer.run(
      backend,
      async (stage, cases) => {
        const sphere = stage.sphere({ segments: 30 });
        // The middle pixel would lie on the sphere's seam or near it.
        sphere.rotation.y = Math.PI / 2;
        const skin = window.measuredSkin(sphere.material, { translucency: 0 });
        const sun = stage.sun();
        stage.orthographic(1e-3);
        const pictures = [];
        for (const [radius, facing] of cases) {
          sphere.scaling.setAll(radius / 10);
          skin.metersPerUnit = 0.01;
          sun.direction.set(-Math.sqrt(1 - facing ** 2), 0, facing);
          pictures.push(await stage.captureLinear());
        }
        return pictures;
      },
      diffusion,
      small,
    );
    diffusion.forEach(([, , color], at) => expectNear(pictures[at].center, color));
  });

  test("light crosses a slab by its baked or given thickness, out of its own shadow but not another's", async () => {
    const { baked, given, shadowed, masked } = await renderer.run(
      backend,
      async (stage, cases) => {
        window.viewSlabs(stage);
        const material = stage.material();
        const skin = window.measuredSkin(material, { scatteringScale: 0 });
        const sun = stage.sun([0, 0, 1]);
        sun.position.z = 100;
        const generator = stage.shadows(sun, { bias: 0.0005 });
        Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 1, shadowMaxZ: 200, shadowFrustumSize: 100 });
        const add = (...rest) => {
          const mesh = Object.assign(window.slab(stage, material, ...rest), { receiveShadows: true });
          generator.addShadowCaster(mesh);
          return mesh;
        };
        const baked = [];
        for (const [depth] of cases) {
          const mesh = add(depth);
          baked.push(await stage.captureLinear());
          mesh.dispose();
        }
        add(2);
        const head = add(10, 0, 30);
        const shadowed = await stage.captureLinear();
        head.dispose();
        Object.assign(skin, { thickness: 2, thicknessTexture: stage.texture([[[255]]]), transmissionScale: 2 });
        skin.maskTexture = stage.texture([[[255]]]);
        const given = await stage.captureLinear();
        skin.maskTexture = stage.texture([[[0]]]);
        return { baked, given, shadowed, masked: await stage.captureLinear() };
      },
      transmission,
      small,
    );
    transmission.forEach(([, color], at) => expectNear(baked[at].center, color));
    expectNear(given.center, transmission[1][1]);
    expectNear(shadowed.center, [0, 0, 0]);
    expectNear(masked.center, [0, 0, 0]);
  });

  test("a hard shadow edge takes the profile's blur, and full light and shade stay", async () => {
    const [plain, skin] = await renderer.run(
      backend,
      async (stage) => {
        window.viewSlabs(stage);
        const material = stage.material();
        const wall = B.CreatePlane("wall", { size: 40 }, stage.scene);
        wall.material = material;
        // The edge of a caster that the camera does not see.
        window.slab(stage, material, 1, 20, -90);
        const sun = stage.sun([0, 0, -1]);
        sun.position.z = -120;
        stage.shadows(sun).mapSize = 32;
        Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 1, shadowMaxZ: 200, shadowFrustumSize: 80 });
        const skin = window.measuredSkin(material, { shadowSharpness: 1, penumbraWidth: 20, scatteringScale: 0 });
        const plain = await stage.captureLinear();
        skin.scatteringScale = 1;
        return [plain, await stage.captureLinear()];
      },
      undefined,
      { width: 2048, height: 2 },
    );
    const row = (picture) => Array.from({ length: 2048 }, (_, x) => picture.at(x, 0));
    const [shadows, colors] = [row(plain).map(([red]) => red), row(skin)];
    /** The colour so far into the light, between the two pixels that lie round it. */
    function colorAt(millimetres) {
      const shadow = 0.5 + millimetres / 20;
      const x = shadows.findIndex((value) => value < shadow);
      const share = (shadow - shadows[x]) / (shadows[x - 1] - shadows[x]);
      return colors[x].map((value, channel) => value + share * (colors[x - 1][channel] - value));
    }
    expectNear(colorAt(0), [0.5, 0.5, 0.5]);
    // These references have three decimals.
    for (const [x, color] of [
      [-0.25, [0.278, 0.103, 0.047]],
      [-1, [0.125, 0.004, 0.001]],
    ]) {
      colorAt(x).forEach((value, at) => expect(Math.abs(value - color[at])).toBeLessThan(0.02 * color[at] + 5e-4));
    }
    expectNear(colors[0], [1, 1, 1]);
    expectNear(colors[2047], [0, 0, 0]);
  });

  test("even light keeps the albedo, a large surface is PBR, and the lobes blend PBR's own", async () => {
    const albedo = [0.2, 0.09, 0.05];
    const { even, stock, large, lobes } = await renderer.run(
      backend,
      async (stage, albedo) => {
        const { material } = stage.sphere({ material: stage.material(albedo, { roughness: 0.5 }) });
        stage.environment(1);
        const sun = stage.sun([1, 1, -1], 0);
        const skin = window.measuredSkin(material, { metersPerUnit: 0.002 });
        const even = await stage.captureLinear();
        sun.intensity = 3;
        material.metallicF0Factor = 1;
        const single = { metersPerUnit: 1, specularIntensity: 1, sharpRoughness: 1, broadRoughness: 1 };
        skin.parameters.assign(single);
        const large = await stage.captureLinear();
        skin.isEnabled = false;
        const stock = [await stage.captureLinear()];
        stage.scene.environmentIntensity = 0;
        for (const roughness of [0.35, 0.6]) {
          material.roughness = roughness;
          stock.push(await stage.captureLinear());
        }
        material.roughness = 0.5;
        skin.parameters.assign({ isEnabled: true, sharpRoughness: 0.7, broadRoughness: 1.2, broadShare: 0.75 });
        return { even, stock, large, lobes: await stage.captureLinear() };
      },
      albedo,
      small,
    );
    const isOff = (color) => color[0] > 0 && color.some((value, at) => Math.abs(value / albedo[at] - 1) > 0.01);
    expect([even.count(([red]) => red > 0) > 200, even.count(isOff)]).toEqual([true, 0]);
    expect(large.differences(stock[0], 0.002)).toBe(0);
    expect(stock[1].differences(stock[2], 0.05)).toBeGreaterThan(3);
    const blend = (x, y) => 0.25 * stock[1].at(x, y)[2] + 0.75 * stock[2].at(x, y)[2];
    expect(lobes.count(([, , blue], x, y) => !(Math.abs(blue - blend(x, y)) < 0.005))).toBe(0);
  });

  test("every option draws beside fur and a rim, under cascades and a point light's shadows", async () => {
    const [smooth, pitted, furred] = await renderer.run(
      backend,
      async (stage) => {
        const sphere = stage.sphere({ segments: 12, material: stage.material([0.6, 0.36, 0.27]) });
        const cascades = new B.CascadedShadowGenerator(64, stage.sun([1, 0.5, -1], 2));
        cascades.addShadowCaster(sphere).bias = 0.02;
        stage.shadows(new B.PointLight("lamp", new B.Vector3(-3, 0, -1), stage.scene), { bias: 0.02 });
        const options = { metersPerUnit: 0.003, poreStrength: 0, masksByColor: true, roughness: 0.5 };
        const scalpTexture = stage.texture([[[255]]]);
        const skin = new CM.SkinPlugin(sphere.material, {
          ...options,
          scalpTexture,
          cavityTexture: stage.texture([[[200]]]),
        });
        new CM.RimPlugin(sphere.material);
        const pictures = [await stage.capture()];
        skin.poreStrength = 2;
        pictures.push(await stage.capture());
        CM.CreateFur("coat", { source: sphere, length: 0.2, shellCount: 4 }, stage.scene);
        return [...pictures, await stage.capture()];
      },
      undefined,
      { size: 64 },
    );
    const isDrawn = ([red]) => red > 20;
    expect(pitted.differences(smooth, 4)).toBeGreaterThan(0.1 * smooth.count(isDrawn));
    expect(furred.count(isDrawn)).toBeGreaterThan(1.05 * smooth.count(isDrawn));
  });
});

import { describe, expect, test } from "@jest/globals";
import { add, clamp, closeTo, dot, expectSphere, mix, normalize, scale } from "../support/formulas.js";
import { backends, useRenderer } from "../support/useRenderer.js";

/** A sphere under an orthographic camera in a right-handed scene, where world space is the formulas' space. */
const setup = `
  window.toonSphere = (stage, options, albedo = [0.8, 0.6, 0.4]) => {
    stage.orthographic();
    const mesh = stage.sphere({ material: stage.material(albedo) });
    const plain = { threshold: 0, shadeColor: new B.Color3(0.25, 0.25, 0.5), shadeSaturation: 0 };
    return Object.assign(new CM.ToonPlugin(mesh.material, { ...plain, ...options }), { mesh });
  };`;
const renderer = useRenderer({ setup });
const albedo = [0.8, 0.6, 0.4];
const shade = scale(albedo, [0.25, 0.25, 0.5]);
const grey = (value) => [value, value, value];
const cel = (facing) => (facing > 0 ? albedo : shade);

describe.each(backends)("%s", (backend) => {
  const run = (scene, input) => renderer.run(backend, scene, input, { rightHanded: true });

  test("bands follow their count, threshold and softness, and the lit band is Lambert at N·L = 1", async () => {
    const { two, four, soft, deep, lambert } = await run(async (stage) => {
      stage.sun([1, 0, 0]);
      const toon = window.toonSphere(stage);
      const capture = (options) => (Object.assign(toon, options), stage.captureLinear());
      const pictures = {
        two: await capture({}),
        four: await capture({ bands: 4, threshold: -0.5 }),
        soft: await capture({ bands: 2, threshold: 0, softness: 1 }),
        deep: await capture({ softness: 0, shadeSaturation: 1 }),
      };
      stage.scene.lights[0].direction.set(0, 0, -1);
      toon.material.metallicF0Factor = 0;
      return { ...pictures, lambert: await capture({ isEnabled: false }) };
    });
    expectSphere(two, ([x]) => cel(x), 0.001);
    expect(two.at(96, 64)).toEqual(closeTo(lambert.center));
    expectSphere(four, ([x]) => mix(shade, albedo, [-0.5, 0, 0.5].filter((edge) => x > edge).length / 3));
    const smoothstep = (t) => t * t * (3 - 2 * t);
    expectSphere(soft, ([x]) => mix(shade, albedo, smoothstep(clamp(x + 0.5))));
    expect(deep.at(32, 64)).toEqual(closeTo(scale(shade, scale(albedo, 1 / 0.8))));
  });

  test("a hard edge is anti-aliased over one or two pixels", async () => {
    const picture = await run((stage) => (stage.sun([1, 0.3, 0]), window.toonSphere(stage), stage.captureLinear()));
    const between = picture.count(([red], _, y) => Math.abs(y - 63.5) < 20 && red > 0.21 && red < 0.79);
    expect(between / 40).toBeGreaterThan(0.9);
    expect(between / 40).toBeLessThan(2);
  });

  test("ramps run between texel centres, never wrap, and pick rows by a mask", async () => {
    const pictures = await run(async (stage) => {
      stage.sun([1, 0, 0]);
      const toon = window.toonSphere(stage, {}, [1, 1, 1]);
      const capture = (rampTexture) => (Object.assign(toon, { rampTexture }), stage.captureLinear());
      const linear = stage.texture([[[0], [255]]]);
      linear.wrapU = B.Texture.WRAP_ADDRESSMODE;
      const stop = (position, value) => ({ position, color: new B.Color3(value, value, value) });
      const rows = [[stop(0, 1)], [stop(0.25, 0.1), stop(0.5, 0.3), stop(0.5, 0.8)]];
      const result = {
        linear: await capture(linear),
        nearest: await capture(stage.texture([[[51], [102], [255]]], { nearest: true })),
      };
      toon.rampRowTexture = stage.texture([[[255]]]);
      return { ...result, stops: await capture(CM.CreateRampTexture("ramp", rows, stage.scene)) };
    });
    expectSphere(pictures.linear, ([x]) => grey(0.5 + 0.5 * x), 0.01);
    expectSphere(pictures.nearest, ([x]) => grey([0.2, 0.4, 1][Math.floor(1.5 * (x + 1))]));
    expectSphere(pictures.stops, ([x]) => grey(x > 0 ? 0.8 : 0.1 + 0.2 * clamp(2 * x + 1)));
  });

  test("shade texture, second shade, shift and brush maps, and the highlight", async () => {
    const { maps, highlight } = await run(async (stage) => {
      stage.sun([1, 0, 0]);
      const toon = window.toonSphere(stage, {
        shadeTexture: stage.texture([[[128, 255, 0]]], { gammaSpace: true }),
        secondShadeColor: new B.Color3(0.1, 0.1, 0.1),
        shiftTexture: stage.texture([[[255]]]),
        shiftStrength: 0.4,
        brushTexture: stage.texture([[[0]]]),
        brushStrength: 0.1,
        secondThreshold: -0.3,
      });
      const maps = await stage.captureLinear();
      toon.dispose();
      const highlightTexture = stage.texture([[[255, 0, 255]]]);
      new CM.ToonPlugin(toon.material, {
        threshold: -1,
        highlightColor: new B.Color3(0.5, 0.5, 0.2),
        highlightSize: 0.2,
        highlightTexture,
      });
      return { maps, highlight: await stage.captureLinear() };
    });
    const painted = [(128 / 255) ** 2.2, 1, 0];
    expectSphere(maps, ([x]) => (x > -0.3 ? albedo : scale(painted, x > -0.6 ? [0.25, 0.25, 0.5] : 0.1)));
    const half = normalize([1, 0, 1]);
    expectSphere(highlight, (normal) =>
      Math.acos(dot(normal, half)) < 0.1 * Math.PI ? add(albedo, [0.5, 0, 0.2]) : albedo,
    );
  });

  test("point, spot and clustered lights keep PBR's falloff; a projection texture tints", async () => {
    const pictures = await run(async (stage) => {
      window.toonSphere(stage);
      const position = new B.Vector3(4, 0, 0);
      const capture = async (light) => {
        light.intensity = 9 * Math.PI;
        const picture = await stage.captureLinear();
        light.dispose();
        // Babylon keeps the defines of one kind of light when another kind takes its place.
        stage.scene.resetDrawCache();
        return picture;
      };
      const spot = new B.SpotLight("spot", position, new B.Vector3(-1, 0, 0), 3, 1, stage.scene);
      Object.assign(spot, {
        falloffType: B.Light.FALLOFF_GLTF,
        innerAngle: 2,
        projectionTexture: stage.texture([[[255, 0, 255]]]),
      });
      const projected = await capture(spot);
      const point = await capture(new B.PointLight("point", position, stage.scene));
      // Clusters are cut for a perspective view.
      stage.camera.mode = B.Camera.PERSPECTIVE_CAMERA;
      const alone = await capture(new B.PointLight("point", position, stage.scene));
      const member = Object.assign(new B.PointLight("member", position, stage.scene), {
        intensity: 9 * Math.PI,
        range: 30,
      });
      new B.ClusteredLightContainer("cluster", [member], stage.scene);
      return { point, projected, alone, clustered: await stage.captureLinear() };
    });
    const lit = (normal) => {
      const offset = add([4, 0, 0], scale(normal, -1));
      return scale(cel(dot(normal, offset)), 9 / dot(offset, offset));
    };
    expectSphere(pictures.point, lit);
    expectSphere(pictures.projected, (normal) => scale(lit(normal), [1, 0, 1]));
    expect(pictures.clustered.at(85, 64)[0]).toBeGreaterThan(0.5);
    // Only the filtered terminator, one column, may differ.
    expect(pictures.clustered.differences(pictures.alone, 0.02)).toBeLessThan(128);
  });

  test("an area light gives the form factor of a facing surface", async () => {
    const picture = await run((stage) => {
      // Babylon downloads these tables, which only its specular term reads.
      stage.scene._ltcTextures = { LTC1: stage.texture([[[255, 0, 0]]]), LTC2: stage.texture([[[0]]]) };
      new B.RectAreaLight("panel", new B.Vector3(0, 0, 11), 1, 1, stage.scene).intensity = 100 * Math.PI;
      window.toonSphere(stage);
      return stage.captureLinear();
    });
    // A small panel of area A at distance d has the form factor A cos θ / (π d²).
    expectSphere(picture, (normal) => {
      const offset = add([0, 0, 11], scale(normal, -1));
      return scale(albedo, (100 * normalize(offset)[2]) / dot(offset, offset));
    });
  });

  test("hemispheric and environment light are banded alone, flat on request, and follow a key light", async () => {
    const pictures = await run(async (stage) => {
      const toon = window.toonSphere(stage);
      const sky = new B.HemisphericLight("sky", new B.Vector3(0, 1, 0), stage.scene);
      sky.groundColor.set(0.2, 0.2, 0.2);
      const hemispheric = await stage.captureLinear();
      sky.dispose();
      stage.environment(0.6, [0.4, 0, 0]).setReflectionTextureMatrix(B.Matrix.RotationZ(-Math.PI / 2));
      const environment = await stage.captureLinear();
      toon.environmentDirectionality = 0;
      const flat = await stage.captureLinear();
      toon.environmentDirectionality = 1;
      stage.sun([1, 0, 0]);
      const keyed = await stage.captureLinear();
      stage.scene.lights[0].dispose();
      Object.assign(toon, { isEnabled: false }).material.metallicF0Factor = 0;
      return { hemispheric, environment, flat, keyed, stock: await stage.captureLinear() };
    });
    const banded = ([, y]) => (y > 0 ? albedo : scale(shade, 0.6));
    expectSphere(pictures.stock, ([, y]) => scale(albedo, 0.6 + 0.4 * y));
    expectSphere(pictures.hemispheric, banded);
    expectSphere(pictures.environment, banded);
    expectSphere(pictures.flat, () => scale(albedo, 0.6));
    expectSphere(pictures.keyed, ([x]) => scale(cel(x), 1.6));
  });

  test("cast shadows take the shade colour under every filter", async () => {
    const pictures = await run(async (stage) => {
      const sun = stage.sun([1, 0, 1]);
      const toon = window.toonSphere(stage);
      toon.mesh.scaling.setAll(0.3);
      toon.mesh.position.set(0.6, 0, 1.2);
      const wall = Object.assign(B.CreatePlane("wall", { size: 3 }, stage.scene), { material: toon.material });
      wall.rotation.y = Math.PI;
      const generator = stage.shadows(sun);
      const pair = async () => {
        const cel = await stage.captureLinear();
        toon.isEnabled = false;
        const stock = await stage.captureLinear();
        toon.isEnabled = true;
        return { cel, stock };
      };
      generator.darkness = 0.6;
      const light = await stage.captureLinear();
      generator.darkness = 0;
      const filters = [await pair()];
      generator.removeShadowCaster(wall);
      Object.assign(sun, { autoCalcShadowZBounds: false, shadowMinZ: 5, shadowMaxZ: 15 });
      Object.assign(generator, { useContactHardeningShadow: true, contactHardeningLightSizeUVRatio: 0.05 });
      filters.push(await pair());
      generator.dispose();
      new B.CascadedShadowGenerator(512, sun).addShadowCaster(toon.mesh).shadowMaxZ = 6;
      return { light, filters: [...filters, await pair()] };
    });
    expect(pictures.light.at(64 - 0.6 * 51.2, 64)).toEqual(closeTo(mix(shade, albedo, 0.6)));
    for (const { cel, stock } of pictures.filters) {
      // Under a quarter of the open wall's 0.57, all round the pixel.
      const isShadowed = (_, x, y) => x < 64 && !stock.near(x, y, 1, ([red]) => red > 0.14);
      expect(stock.count(isShadowed)).toBeGreaterThan(50);
      expect(
        stock.count((color, x, y) => isShadowed(color, x, y) && Math.abs(cel.at(x, y)[0] - shade[0]) > 0.001),
      ).toBe(0);
      expect(cel.at(64, 20)).toEqual(closeTo(albedo));
    }
  });

  test("several lights keep their bands, in any order, and can be capped or untinted", async () => {
    const pictures = await run(async (stage) => {
      const toon = window.toonSphere(stage, { bands: 3 });
      const dark = await stage.captureLinear();
      const lights = [stage.sun([1, 0, 0]), stage.sun([0, 1, 0], 0), stage.sun([0, 0, 1], 0)];
      const one = await stage.captureLinear();
      lights[1].intensity = lights[2].intensity = 0.5 * Math.PI;
      const three = await stage.captureLinear();
      const [first, , last] = lights;
      [first.direction, last.direction, first.intensity, last.intensity] = [
        last.direction,
        first.direction,
        last.intensity,
        first.intensity,
      ];
      const swapped = await stage.captureLinear();
      for (const light of lights) light.diffuse = B.Color3.FromHexString("#FFF4D6");
      Object.assign(toon, { maxBrightness: 1, lightColorInfluence: 0 });
      return { dark, one, three, swapped, capped: await stage.captureLinear() };
    });
    const tone = (facing) => mix(shade, albedo, ((facing > 0) + (facing > 0.5)) / 2);
    const together = ([x, y, z]) => {
      const each = [tone(x), scale(tone(y), 0.5), scale(tone(z), 0.5)];
      return mix(
        [0, 1, 2].map((channel) => Math.max(...each.map((color) => color[channel]))),
        each.reduce(add),
        0.3,
      );
    };
    expectSphere(pictures.dark, () => grey(0), 0);
    expectSphere(pictures.one, ([x]) => tone(x));
    expectSphere(pictures.three, together, 0.005);
    expect(pictures.swapped.differences(pictures.three, 1e-5)).toBe(0);
    expectSphere(pictures.capped, (normal) => scale(together(normal), 1 / 1.3), 0.005);
  });

  test("pbrBlend moves continuously from flat cel to PBR's own specular and reflections", async () => {
    const { flat, zero, half, full, stock } = await run(async (stage) => {
      stage.sun([1, 1, 1]);
      stage.environment();
      const toon = window.toonSphere(stage);
      Object.assign(toon.material, { metallic: 1, roughness: 0.4 });
      const capture = (options) => (Object.assign(toon, options), stage.captureLinear());
      return {
        flat: await capture({}),
        zero: await capture({ pbrBlend: 0 }),
        half: await capture({ pbrBlend: 0.5 }),
        full: await capture({ pbrBlend: 1 }),
        stock: await capture({ isEnabled: false }),
      };
    });
    expect(flat.center).toEqual(closeTo(scale(albedo, 1.5)));
    expect(zero.differences(flat, 1e-4)).toBe(0);
    // A metal has no diffuse term, so all of it is PBR's.
    expect(full.differences(stock, 0.001)).toBe(0);
    expect(half.center).toEqual(closeTo(mix(flat.center, stock.center, 0.5)));
  });
});

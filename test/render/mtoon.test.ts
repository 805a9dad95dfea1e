import { describe, expect, test } from "@jest/globals";
import { ball, gltf, image, mtoon, quad, vrm0 } from "../support/mtoonFiles.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { showMToon } from "./test/support/page/mtoonStage.js"; window.showMToon = showMToon;`,
});
const size = 64;
const closeTo = (color) => color.map((value) => expect.closeTo(value, 1.9));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const sat = (x) => Math.min(Math.max(x, 0), 1);
const mix = (a, b, k) => a + (b - a) * k;
const encode = (x) => 255 * (x < 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);

/** Decodes to (u, v, 0), so that a pixel shows where it sampled. */
const uvImage = image((u, v) => [encode(u), encode(v), 0], 64);
const packedMask = image(() => [128, 64, 192]);

/** Compares the pixels for which `formula(x, y)`, from −1 to 1 with y up, gives a colour. */
function expectFormula(picture, formula, tolerance = 0.015) {
  const wrong = [];
  const compared = picture.count((color, column, row) => {
    const expected = formula((2 * column + 1) / size - 1, 1 - (2 * row + 1) / size);
    const differs = expected?.some((value, channel) => !(Math.abs(value - color[channel]) <= tolerance));
    if (differs) wrong.push(`(${column}, ${row}) is ${color}, not ${expected}`);
    return expected;
  });
  expect(compared).toBeGreaterThan(1500);
  expect(wrong.slice(0, 3)).toEqual([]);
}

const onBall = (formula) => (x, y) => (x * x + y * y < 0.8 ? formula([x, y, Math.sqrt(1 - x * x - y * y)]) : undefined);

describe.each(backends)("MToon on %s", (backend) => {
  const run = (scene, input, options?) => renderer.run(backend, scene, input, { size, ...options });

  test("shades by the specification's formula, at the limits of its parameters too", async () => {
    const [base, shade, rim, emission] = [[0.8, 0.5, 0.2], [0.1, 0.2, 0.4], [0.3, 0.1, 0.2], [0, 0.05, 0]]; // prettier-ignore
    const lights = [
      { to: [0.8, 0.6, 0], color: [1, 0.9, 0.8] },
      { to: [-0.6, 0, 0.8], color: [0.1, 0.2, 0.3] },
    ];
    const cases = [
      { toony: 0.5, shift: 0, scale: 1, q: 0.9, power: 2, lift: 0, lightingMix: 1 },
      { toony: 0, shift: -0.4, scale: -0.5, q: 0, power: 5, lift: 0.3, lightingMix: 0 },
      { toony: 1, shift: 0.2, scale: 0, q: 1, power: 0, lift: -0.7, lightingMix: 0.5 },
    ];
    const properties = {
      shadeColorFactor: shade,
      parametricRimColorFactor: rim,
      shadingShiftTexture: { index: 0 },
      rimMultiplyTexture: { index: 0 },
    };
    const painted = { ...ball(), COLOR_0: ball().NORMAL.map(() => 0.1) };
    const file = gltf([[painted, mtoon(properties, { color: [...base, 1], emissiveFactor: emission })]], [packedMask]);
    const pictures = await run(
      async (stage, { file, lights, cases }) => {
        for (const { to, color } of lights) stage.sun(to).diffuse.fromArray(color);
        new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene).intensity = 0.2;
        stage.environment(0.15, [0.1, 0, 0]);
        const [plugin] = (await window.showMToon(stage, file)).plugins;
        const pictures = [];
        for (const each of cases) {
          plugin.parameters.assign({
            shadingToonyFactor: each.toony,
            shadingShiftFactor: each.shift,
            shadingShiftTextureScale: each.scale,
            giEqualizationFactor: each.q,
            parametricRimFresnelPowerFactor: each.power,
            parametricRimLiftFactor: each.lift,
            rimLightingMixFactor: each.lightingMix,
          });
          pictures.push(await stage.captureLinear());
        }
        return pictures;
      },
      { file, lights, cases },
      { rightHanded: true },
    );
    // The packed mask as a colour; as a shift it is data, 128 / 255.
    const rimMask = [0.216, 0.051, 0.527];
    cases.forEach(({ toony, shift, scale, q, power, lift, lightingMix }, index) => {
      const formula = (normal) => {
        const xs = lights.map(({ to }) => dot(normal, to) + shift + (scale * 128) / 255);
        if (toony === 1 && xs.some((x) => Math.abs(x) < 0.01)) return undefined;
        const ambient = mix(0.25 + 0.1 * normal[0] + 0.1 * normal[1], 0.25, q);
        const fresnel = sat(1 - normal[2] + lift) ** Math.max(power, 1e-5);
        return base.map((lit, c) => {
          const direct = xs.map((x, at) => lights[at].color[c] * mix(shade[c], lit, sat(0.5 + x / (2 - 2 * toony))));
          const light = lights[0].color[c] + lights[1].color[c] + ambient;
          const glow = rim[c] * fresnel * rimMask[c] * mix(1, light, lightingMix);
          return direct[0] + direct[1] + lit * ambient + emission[c] + glow;
        });
      };
      expect(pictures[index].isFinite).toBe(true);
      expectFormula(pictures[index], onBall(formula));
    });
  });

  test.each([false, true])("keeps the matcap upright in the world (right-handed: %s)", async (rightHanded) => {
    const properties = { matcapTexture: { index: 0 }, matcapFactor: [1, 0.5, 1], rimLightingMixFactor: 0 };
    const [level, rolled, above] = await run(
      async (stage, file) => {
        await window.showMToon(stage, file);
        const pictures = [await stage.captureLinear()];
        const eye = new B.FreeCamera("eye", new B.Vector3(0, 0, 4), stage.scene);
        stage.camera = stage.scene.activeCamera = eye;
        stage.orthographic(1);
        for (const [from, up] of [
          [
            [0, 0, 4],
            [0, -1, 0],
          ],
          [
            [0, 4, 0],
            [0, 0, -1],
          ],
        ]) {
          const lookAt = stage.scene.useRightHandedSystem ? B.Matrix.LookAtRH : B.Matrix.LookAtLH;
          const view = lookAt(eye.position.fromArray(from), B.Vector3.Zero(), B.Vector3.FromArray(up));
          eye.rotationQuaternion = B.Quaternion.FromRotationMatrix(view.invert());
          eye.updateUpVectorFromRotation = true;
          pictures.push(await stage.captureLinear());
        }
        return pictures;
      },
      gltf([[ball(), mtoon(properties, { color: [0, 0, 0, 1] })]], [uvImage]),
      { rightHanded },
    );
    const matcap = (sign) => onBall(([x, y]) => [0.5 + sign * 0.495 * x, 0.5 * (0.5 - sign * 0.495 * y), 0]);
    expectFormula(level, matcap(1));
    expectFormula(rolled, matcap(-1));
    expectFormula(above, matcap(1));
  });

  test("shows the shade colour in a cast shadow", async () => {
    const material = mtoon({ shadeColorFactor: [0, 0, 0.5] }, { color: [1, 0, 0, 1] });
    const picture = await run(
      async (stage, file) => {
        const { sun } = await window.showMToon(stage, file, [0, 1, 1]);
        stage.shadows(sun, { bias: 0.01 });
        return stage.captureLinear();
      },
      gltf([[quad(), material], [quad(0.3, [0, 2, 2]), material]]), // prettier-ignore
    );
    expect(picture.center).toEqual(closeTo([0, 0, 0.5]));
    expect(picture.at(8, 8)).toEqual(closeTo([1, 0, 0]));
  });

  test("shows a fully lit or shaded texture as it was painted, dark tones included", async () => {
    const texture = { index: 0 };
    const material = mtoon({ shadeColorFactor: [1, 1, 1], shadeMultiplyTexture: texture }, { texture });
    const paint = (u, v) => [Math.floor(64 * u), 4 * Math.floor(64 * v), 255];
    const pictures = await run(
      async (stage, file) => {
        const { sun, meshes } = await window.showMToon(stage, file);
        const lit = await stage.capture();
        sun.direction.scaleInPlace(-1);
        meshes[0].material.albedoColor.setAll(0);
        return [lit, await stage.capture()];
      },
      gltf([[quad(), material]], [image(paint, 64)]),
    );
    for (const picture of pictures) expectFormula(picture, (x, y) => paint((1 + x) / 2, (1 - y) / 2), 1);
  });

  test("decodes colours of VRM 0.x but not of 1.0, and caps the shade only when asked", async () => {
    const vectors = { _Color: [0, 0, 0.5, 1], _ShadeColor: [1, 0, 0, 1], _EmissionColor: [0, 0.5, 0, 1] };
    const [old, shaded, capped, current] = await run(
      async (stage, [old, current]) => {
        const { sun, plugins, meshes } = await window.showMToon(stage, old);
        const pictures = [await stage.captureLinear()];
        sun.direction.scaleInPlace(-1);
        pictures.push(await stage.captureLinear());
        plugins[0].v0CompatShade = true;
        pictures.push(await stage.captureLinear());
        sun.direction.scaleInPlace(-1);
        meshes[0].setEnabled(false);
        await window.showMToon(stage, current);
        return [...pictures, await stage.captureLinear()];
      },
      [gltf([[quad(), vrm0({ vectors })]]), gltf([[quad(), mtoon({}, { color: [0, 0, 0.5, 1] })]])],
    );
    expect(old.center).toEqual(closeTo([0, 0.5, 0.214]));
    expect(current.center).toEqual(closeTo([0, 0, 0.5]));
    expect(shaded.center).toEqual(closeTo([1, 0.5, 0]));
    expect(capped.center).toEqual(closeTo([0, 0.5, 0]));
  });

  test.each([1, 192 / 255])("turns, then scrolls, then transforms UVs (mask %d)", async (mask) => {
    const [scale, offset] = [[0.5, 2], [0.25, 0.1]]; // prettier-ignore
    const texture = { index: 0, texCoord: 1, extensions: { KHR_texture_transform: { scale, offset } } };
    const properties = {
      shadeColorFactor: [1, 1, 1],
      shadeMultiplyTexture: { ...texture, index: 2 },
      uvAnimationScrollXSpeedFactor: 1,
      uvAnimationScrollYSpeedFactor: 0.25,
      uvAnimationRotationSpeedFactor: Math.PI / 2,
      uvAnimationMaskTexture: mask < 1 ? { index: 1 } : undefined,
    };
    const shape = { ...quad(), TEXCOORD_0: Array(8).fill(0), TEXCOORD_1: quad().TEXCOORD_0 };
    const times = [0, 1, 101, 0.3];
    const pictures = await run(
      async (stage, { file, times }) => {
        const { plugins, sun } = await window.showMToon(stage, file);
        const pictures = [];
        for (const time of times) {
          plugins[0].uvAnimationTime = time;
          // The last picture shows the shade texture.
          if (time === times.at(-1)) sun.direction.scaleInPlace(-1);
          pictures.push(await stage.captureLinear());
        }
        return pictures;
      },
      { file: gltf([[shape, mtoon(properties, { texture })]], [uvImage, packedMask, uvImage]), times },
    );
    times.forEach((time, index) => {
      const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((Math.PI / 2) * time * mask));
      expectFormula(pictures[index], (x, y) => {
        const [a, b] = [x / 2, -y / 2];
        const moved = [0.5 + a * cos + b * sin + time * mask, 0.5 - a * sin + b * cos + 0.25 * time * mask];
        const uv = moved.map((value, axis) => (value * scale[axis] + offset[axis] + 10) % 1);
        return uv.every((value) => Math.abs(value - 0.5) < 0.47) ? [...uv, 0] : undefined;
      });
    });
  });

  test("runs the UV animation with the scene's animations", async () => {
    const moves = await run(
      async (stage, file) => {
        const { scene } = stage;
        Object.assign(scene, { useConstantAnimationDeltaTime: true, animationsEnabled: false });
        await window.showMToon(stage, file);
        const pictures = [await stage.captureLinear()];
        for (const animationTimeScale of [1, 0.5]) {
          Object.assign(scene, { animationsEnabled: true, animationTimeScale });
          for (let frame = 0; frame < 10; frame++) stage.render();
          scene.animationsEnabled = false;
          pictures.push(await stage.captureLinear());
        }
        return pictures;
      },
      gltf([[quad(), mtoon({ uvAnimationScrollXSpeedFactor: 1 }, { texture: { index: 0 } })]], [uvImage]),
    );
    // Constant frames last 16 ms.
    expect(moves.map((picture) => picture.center[0] - 32.5 / size)).toEqual(closeTo([0, 0.16, 0.24]));
  });

  test("draws outlines of the specified width and colour", async () => {
    const outlined = (outlineWidthMode, outlineWidthFactor, index) => {
      const properties = {
        outlineWidthMode,
        outlineWidthFactor,
        outlineColorFactor: [0, 1, 0],
        outlineLightingMixFactor: 0.5,
        outlineWidthMultiplyTexture: { index },
        shadeColorFactor: [1, 0.5, 0],
        uvAnimationScrollXSpeedFactor: 0.5,
      };
      const shape = { ...ball(0.5), TEXCOORD_0: ball().TEXCOORD_0.map(() => 0.25) };
      const halves = image((u) => [0, u < 0.5 ? 255 : 51, 0], 2, 1);
      return gltf([[shape, mtoon(properties, { color: [1, 0.5, 0, 1] })]], [packedMask, halves]);
    };
    const cases = [
      { file: outlined("worldCoordinates", 1, 0), time: 0, width: 0.251 },
      // The view is 2 units high.
      { file: outlined("screenCoordinates", 0.2, 1), time: 0, width: 0.4 },
      { file: outlined("screenCoordinates", 0.2, 1), time: 1, width: 0.08 },
    ];
    const pictures = await run(async (stage, cases) => {
      const pictures = [];
      for (const { file, time } of cases) {
        const { plugins, meshes } = await window.showMToon(stage, file);
        plugins[0].uvAnimationTime = time;
        pictures.push(await stage.captureLinear());
        meshes[0].setEnabled(false);
      }
      return pictures;
    }, cases);
    cases.forEach(({ width }, index) => {
      const radius = Math.sqrt(pictures[index].count(([, green]) => green > 0) / Math.PI) / (size / 2);
      expect(radius - 0.5).toBeCloseTo(width, 1.7);
      expect(pictures[index].at(49, 32)).toEqual(closeTo([0, 0.75, 0]));
      expect(pictures[index].center).toEqual(closeTo([1, 0.5, 0]));
    });
  });
});

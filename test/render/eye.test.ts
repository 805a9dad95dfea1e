import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

// A flat eye from −1 to 1, without tangents: a blue iris of radius 0.8 around a red pupil of radius 0.2.
const setup = `
  window.flatEye = (stage, options, scale = 1) => {
    stage.orthographic(scale);
    const texel = (x, y) => {
      const radius = Math.hypot(x - 63.5, y - 63.5) / 64;
      return radius < 0.2 ? [255, 0, 0] : radius < 0.8 ? [0, 0, 255] : [255, 255, 255];
    };
    const albedoTexture = stage.texture(Array.from({ length: 128 }, (_, y) => Array.from({ length: 128 }, (_, x) => texel(x, y))));
    const mesh = B.CreatePlane("eye", { size: 2 * scale }, stage.scene);
    mesh.material = stage.material([1, 1, 1], { albedoTexture, unlit: true });
    return { mesh, eye: new CM.EyePlugin(mesh.material, { pupilRadius: 0.25, catchLightColor: B.Color3.Black(), ...options }) };
  };`;
const renderer = useRenderer({ setup });

/** The centre and radius, in the eye's units, of the pixels that pass a test. */
function disc(picture, test) {
  const sum = [0, 0];
  const count = picture.count((color, x, y) => test(color) && ((sum[0] += x + 0.5), (sum[1] += y + 0.5)));
  return { x: sum[0] / count / 64 - 1, y: 1 - sum[1] / count / 64, radius: Math.sqrt(count / Math.PI) / 64 };
}
const isPupil = ([red, green, blue]) => red > blue && green < 128;
const isIris = ([red, green, blue]) => red + blue > 200 && green < 186;

/** Where the middle of the pupil shows, in iris radii: the ray through x must land on 0, by Snell's law. */
function apparentCenter(angle, depth, index) {
  const slope = depth * Math.tan(Math.asin(Math.sin(angle) / index));
  return (Math.sqrt(1 + 4 * slope ** 2) - 1) / (2 * slope);
}

describe.each(backends)("EyePlugin on %s", (backend) => {
  test("the pupil sinks by Snell's law at any scale, with mirrored UVs, and the iris's edge stays", async () => {
    const views = [
      { turn: 0.6, irisDepth: 0.35, indexOfRefraction: 1.376 },
      { turn: -1.1, irisDepth: 0.2, indexOfRefraction: 1.2, isMirrored: true },
      { turn: 0.9, irisDepth: 0.4, indexOfRefraction: 2, scale: 0.005 },
    ];
    for (const view of views) {
      const picture = await renderer.run(
        backend,
        (stage, { turn, isMirrored, scale, ...options }) => {
          const { mesh } = window.flatEye(stage, options, scale);
          if (isMirrored) mesh.setVerticesData("uv", [1, 0, 0, 0, 0, 1, 1, 1]);
          stage.camera.alpha += turn;
          return stage.capture();
        },
        view,
      );
      const { turn, irisDepth, indexOfRefraction } = view;
      const expected = 0.8 * apparentCenter(turn, irisDepth, indexOfRefraction) * Math.cos(turn);
      expect(Math.abs(disc(picture, isPupil).x - expected)).toBeLessThan(0.02);
      expect(disc(picture, isIris)).toEqual({
        x: expect.closeTo(0, 1.7),
        y: expect.closeTo(0, 1.7),
        radius: expect.closeTo(0.8 * Math.sqrt(Math.cos(turn)), 1.5),
      });
    }
  });

  test("the lids shade the top of the eye, and tears reflect a light as a GGX lobe does", async () => {
    const [bare, dry, wet] = await renderer.run(backend, async (stage) => {
      const { mesh, eye } = window.flatEye(stage, { irisCenter: new B.Vector2(0.5, 0.5), irisRadius: 0.4 });
      mesh.material.unlit = false;
      stage.sun([0, 0, -1], 1);
      const bare = await stage.captureLinear();
      eye.parameters.assign({ lidShadow: 0.6, wetness: 0 });
      const dry = await stage.captureLinear();
      eye.wetness = 1;
      return [bare, dry, await stage.captureLinear()];
    });
    const ratioAt = (x, y) => dry.at(x, y)[1] / bare.at(x, y)[1];
    expect([ratioAt(64, 4), ratioAt(64, 124)]).toEqual([expect.closeTo(0.4, 2), expect.closeTo(1, 2)]);
    // At its peak the lobe is F0 / (4π α²). The middle of the picture lies half a pixel from it.
    expect((wet.center[1] - dry.center[1]) / (0.021 / (4 * Math.PI * 0.04 ** 2))).toBeCloseTo(0.97, 1);
  });

  test("the pupil scales about a scrolled iris, and the catch-light follows the light", async () => {
    const [wide, narrow, right, left] = await renderer.run(backend, async (stage) => {
      const { mesh, eye } = window.flatEye(stage, {
        pupilScale: 2,
        irisCenter: new B.Vector2(0.5, 0.5),
        irisRadius: 0.4,
      });
      mesh.material.albedoTexture.uOffset = -0.05;
      new CM.ToonPlugin(mesh.material, { threshold: -1 });
      const sun = stage.sun([1, 0, -0.5]);
      const pictures = [await stage.capture()];
      eye.pupilScale = 0.5;
      pictures.push(await stage.capture());
      eye.catchLightColor = B.Color3.Green();
      pictures.push(await stage.capture());
      sun.direction.x *= -1;
      return [...pictures, await stage.capture()];
    });
    const pupil = (radius) => ({
      x: expect.closeTo(0.1, 1.7),
      y: expect.closeTo(0, 1.7),
      radius: expect.closeTo(radius, 1.7),
    });
    expect([disc(wide, isPupil), disc(narrow, isPupil)]).toEqual([pupil(0.4), pupil(0.1)]);
    const [toRight, toLeft] = [right, left].map((picture) => disc(picture, ([red, green]) => red < 50 && green > 186));
    expect(toRight.radius).toBeCloseTo(0.18 * 0.8, 1.7);
    expect(toRight.x - 0.1).toBeGreaterThan(0.25);
    expect(toLeft.x - 0.1).toBeCloseTo(0.1 - toRight.x, 1.7);
  });
});

import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const closeTo = (color) => color.map((value) => expect.closeTo(value, 1.7));

/** Nine black balls under a picture whose quarters are red, green (top), blue and white (bottom). */
async function nineBalls(stage, views) {
  const { camera, scene } = stage;
  const material = stage.material([0, 0, 0], { unlit: true });
  const quarters = [
    [[255, 0, 0], [0, 255, 0]], // prettier-ignore
    [[0, 0, 255], [255, 255, 255]], // prettier-ignore
  ];
  const matcap = new CM.MatcapPlugin(material, { texture: stage.texture(quarters, { nearest: true }) });
  const balls = Array.from({ length: 9 }, () => stage.sphere({ material, diameter: 1.8, segments: 12 }));
  const eye = (stage.camera = scene.activeCamera = new B.FreeCamera("eye", B.Vector3.Zero(), scene));
  Object.assign(eye, { fov: (100 * Math.PI) / 180, minZ: camera.minZ, updateUpVectorFromRotation: true });
  const results = [];
  for (const { pitch = 0, roll = 0, up = "world", isOrthographic } of views) {
    matcap.up = up;
    eye.rotationQuaternion = B.Quaternion.RotationYawPitchRoll(0, pitch, roll);
    Object.assign(eye, { mode: +!!isOrthographic, orthoLeft: -4, orthoRight: 4, orthoBottom: -4, orthoTop: 4 });
    const toWorld = eye.getViewMatrix(true).clone().invert();
    const centers = balls.map((ball, index) => {
      const depth = scene.useRightHandedSystem ? -4 : 4;
      const local = new B.Vector3(2.6 * ((index % 3) - 1), 2.6 * (Math.floor(index / 3) - 1), depth);
      ball.position = B.Vector3.TransformCoordinates(local, toWorld);
      const { x, y } = B.Vector3.TransformCoordinates(local, eye.getProjectionMatrix(true));
      return [64 + 64 * x, 64 - 64 * y];
    });
    results.push({ centers, picture: await stage.captureLinear() });
  }
  return results;
}

/** The colours just beside a point: top left, top right, bottom left, bottom right. */
const around = (picture, [x, y]) =>
  [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(([dx, dy]) => picture.at(x + 3 * dx, y + 3 * dy).map(Math.round).join("")); // prettier-ignore
const upright = ["100", "010", "001", "111"];

describe.each(backends)("MatcapPlugin on %s", (backend) => {
  test.each([false, true])("is centred where N = V, upright and unmirrored (right-handed: %s)", async (rightHanded) => {
    const views = [
      {},
      { isOrthographic: true },
      { pitch: Math.PI / 2 },
      { pitch: -Math.PI / 2, isOrthographic: true },
      { pitch: 1.2 },
      { roll: Math.PI, up: "camera" },
      { roll: Math.PI },
    ];
    const results = await renderer.run(backend, nineBalls, views, { rightHanded });
    results.forEach(({ picture, centers }, index) => {
      expect(picture.isFinite).toBe(true);
      // An upside-down camera sees the world's up at the bottom.
      const expected = index === 6 ? upright.toReversed() : upright;
      expect(centers.map((center) => around(picture, center))).toEqual(Array(9).fill(expected));
    });
  });

  test("adds, multiplies and mixes, under the mask, the alpha and the light", async () => {
    const pictures = await renderer.run(backend, async (stage) => {
      const material = stage.material([0.4, 0.4, 0.4]);
      stage.sphere({ material });
      stage.sun([0, 0, -1], Math.PI / 2);
      new CM.ToonPlugin(material);
      const matcap = new CM.MatcapPlugin(material, {
        texture: stage.texture([[[255, 51, 0, 204]]]),
        maskTexture: stage.texture([[[128]]]),
      });
      const pictures = [];
      for (const options of [
        {},
        { lightInfluence: 1 },
        { blendMode: "multiply" },
        { blendMode: "mix", lightInfluence: 0 },
      ]) {
        matcap.parameters.assign(options);
        pictures.push(await stage.captureLinear());
      }
      return pictures;
    });
    const [base, amount, picture] = [0.2, 0.4, [1, 0.2, 0]];
    expect(pictures.map(({ center }) => center)).toEqual([
      closeTo(picture.map((value) => base + amount * value)),
      closeTo(picture.map((value) => base + 0.5 * amount * value)),
      closeTo(picture.map((value) => base * (1 - amount + amount * value))),
      closeTo(picture.map((value) => base * (1 - amount) + amount * value)),
    ]);
  });

  test("follows the normal map by normalStrength, and turns its top to the light", async () => {
    const [flat, bent, lit] = await renderer.run(backend, async (stage) => {
      const material = stage.material([0, 0, 0], {
        metallicF0Factor: 0,
        bumpTexture: stage.texture([[[128, 204, 230]]]),
      });
      stage.sphere({ material });
      stage.orthographic(1);
      stage.sun([1, 0, 0], 0.001);
      // Red is the height in the picture.
      const rows = Array.from({ length: 64 }, (_, row) => [[Math.round(255 * (1 - (row + 0.5) / 64))]]);
      const matcap = new CM.MatcapPlugin(material, { texture: stage.texture(rows), normalStrength: 0 });
      const flat = await stage.captureLinear();
      matcap.normalStrength = 1;
      const bent = await stage.captureLinear();
      matcap.parameters.assign({ normalStrength: 0, up: "light" });
      return [flat, bent, await stage.captureLinear()];
    });
    expect(flat.at(64, 32)[0]).toBeCloseTo(0.5 + 0.495 * 0.5, 1.7);
    expect(Math.abs(bent.center[0] - flat.center[0])).toBeCloseTo(0.495 * 0.6, 1.5);
    expect(lit.at(96, 64)[0]).toBeCloseTo(0.5 + 0.495 * 0.5, 1.7);
    expect(lit.at(64, 32)[0]).toBeCloseTo(0.5, 1.7);
  });
});

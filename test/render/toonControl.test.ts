import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
/** Where the lit part of the middle row begins, for a picture from −1 to 1. */
const edgeOf = (picture) => Array.from({ length: 128 }).findIndex((_, x) => picture.at(x, 64)[0] > 0.25) / 64 - 1;

describe.each(backends)("ToonPlugin's painted controls on %s", (backend) => {
  test("the control map, vertex colours and the character's light move the shade and the highlight", async () => {
    const pictures = await renderer.run(backend, async (stage) => {
      stage.orthographic(1);
      stage.sun([0, 1, 0]);
      const mesh = stage.sphere({ material: stage.material([0.5, 0.5, 0.5]) });
      const paint = (red) => mesh.setVerticesData("color", new Float32Array(4 * mesh.getTotalVertices()).fill(red));
      mesh.useVertexColors = false;
      paint(1);
      const toon = new CM.ToonPlugin(mesh.material, {
        threshold: 0,
        shadeColor: B.Color3.Black(),
        highlightColor: B.Color3.White(),
        highlightSize: 0.2,
        vertexShift: 2,
        albedoLift: 0,
        lightDirection: new B.Vector3(5, 0, 0),
        controlTexture: stage.texture([[[0, 0, 0, 0]]]),
      });
      const shoot = (...texel) => (toon.controlTexture.update(new Uint8Array(texel)), stage.captureLinear());
      const pictures = { neutral: await shoot(0, 128, 0, 255), biased: await shoot(0, 191, 0, 255) };
      pictures.line = await shoot(0, 128, 0, 0);
      toon.albedoLift = 1;
      pictures.lifted = await shoot(0, 128, 0, 255);
      toon.albedoLift = 0;
      paint(0.75);
      pictures.painted = await shoot(0, 128, 0, 255);
      toon.lightDirection.set(0, 0, -1);
      return { ...pictures, full: await shoot(255, 128, 255, 255), half: await shoot(51, 128, 128, 255) };
    });
    expect([pictures.neutral, pictures.biased, pictures.painted].map(edgeOf)).toEqual(
      [0, -0.5, 0.5].map((x) => expect.closeTo(x, 1.4)),
    );
    expect(pictures.lifted.at(100, 64)[0]).toBeCloseTo(1 - 0.5 ** 2, 3);
    expect(pictures.line.at(100, 64)[0]).toBeCloseTo(0.5 * 0.05, 3);
    expect([pictures.full.center[0], pictures.half.center[0]]).toEqual([expect.closeTo(1.5), expect.closeTo(0.7)]);
    const radius = (picture, above) => Math.sqrt(picture.count(([red]) => red > above) / Math.PI) / 64;
    expect(radius(pictures.full, 1)).toBeCloseTo(Math.sin(0.1 * Math.PI), 1.7);
    expect(radius(pictures.half, 0.6)).toBeCloseTo(Math.sin(0.05 * Math.PI), 1.7);
  });

  test("a line on the second UV set keeps a sharp edge at any zoom", async () => {
    const [near, nearer] = await renderer.run(backend, async (stage) => {
      stage.sun([0, 0, -1]);
      const mesh = Object.assign(B.CreatePlane("plane", { size: 2 }, stage.scene), { material: stage.material() });
      mesh.setVerticesData("uv2", mesh.getVerticesData("uv").slice());
      mesh.setVerticesData("uv", new Float32Array(8));
      const lineTexture = Object.assign(stage.texture([[[255], [0], [255], [255]]]), { coordinatesIndex: 1 });
      new CM.ToonPlugin(mesh.material, { lineTexture, lineColor: B.Color3.Black() });
      const shoot = (half) => (stage.orthographic(half), stage.captureLinear());
      return [await shoot(1), await shoot(0.25)];
    });
    const inRow = (picture, test) => picture.count(([red], _, y) => y === 64 && test(red));
    expect([inRow(near, (red) => red < 0.5), inRow(nearer, (red) => red < 0.5)]).toEqual([32, 64]);
    expect(inRow(nearer, (red) => red > 0.02 && red < 0.98)).toBeLessThanOrEqual(2);
  });
});

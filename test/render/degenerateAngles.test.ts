// Light and eye exactly along a face's normal, on UVs with no extent. One NaN there would flood the bloom.
import { expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();

const scene = async (stage) => {
  const { scene, camera } = stage;
  const sun = stage.sun();
  new B.HemisphericLight("sky", B.Vector3.Backward(), scene).intensity = 0.3;
  const pipeline = new B.DefaultRenderingPipeline("bloom", true, scene, [camera]);
  Object.assign(pipeline, { imageProcessingEnabled: false, bloomEnabled: true, bloomThreshold: 0.1, bloomKernel: 8 });
  const looks = {
    anime({ material }) {
      new CM.ToonPlugin(material, { highlightColor: B.Color3.Gray() });
      material.albedoTexture = stage.texture([[[200]]]);
      new CM.MatcapPlugin(material, { texture: material.albedoTexture });
      new CM.EyePlugin(material, { irisCenter: B.Vector2.Zero(), irisRadius: 0.3 });
      for (const name of ["RimPlugin", "FacePlugin", "StrokesPlugin"]) new CM[name](material);
    },
    dota2: ({ material }) => new CM.Dota2Plugin(material),
    mtoon: ({ material }) => new CM.MToonPlugin(material),
    dEon: ({ material }) => new CM.HairPlugin(material),
    scheuermann: ({ material }) => new CM.HairPlugin(material, { model: "scheuermann" }),
    fur: (source) => CM.CreateFur("coat", { source, inertia: 0 }, scene),
  };
  const pairs = {};
  for (const [name, dress] of Object.entries(looks)) {
    const cube = B.CreateBox("cube", { size: 1.5 }, scene).setVerticesData("uv", new Float32Array(48));
    cube.material = stage.material([0.8, 0.5, 0.3], { roughness: 0.4 });
    dress(cube);
    for (const side of [1, -1]) {
      sun.direction.set(0, 0, side);
      const pair = (pairs[`${name}, lit from ${side > 0 ? "the front" : "behind"}`] = []);
      for (const degrees of [0, 0.01]) {
        cube.rotation.setAll(B.Tools.ToRadians(degrees));
        pair.push(await stage.captureLinear({ half: true }));
      }
    }
    cube.dispose();
  }
  return pairs;
};

const brightness = ({ data }) => data.reduce((sum, value, at) => sum + (at % 4 < 3 ? value : 0), 0) / data.length;

test.each(backends)("on %s, pixels are finite and a turn of 0.01° keeps the brightness", async (backend) => {
  // An odd size puts a pixel's centre on the axis.
  const pairs = Object.entries(await renderer.run(backend, scene, null, { size: 33 }));
  const failing = (holds) => pairs.filter(([, pair]) => !holds(...pair)).map(([name]) => name);
  expect(failing((square, turned) => square.isFinite && turned.isFinite)).toEqual([]);
  expect(failing((square) => brightness(square) > 0.005)).toEqual([]);
  expect(failing((square, turned) => Math.abs(brightness(turned) / brightness(square) - 1) < 0.02)).toEqual([]);
});

import { describe, expect, test } from "@jest/globals";
import { disagreement, setup } from "../support/mtoonParity.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup });

const files = {
  "vrm0/Godette.vrm": { facesBack: true },
  "vrm0/DinoKid.vrm": { facesBack: true },
  "vrm0/cool_loops.vrm": { facesBack: true },
  "mtoon/Godette_mtoon1_DERIVED.glb": { facesBack: true },
  "mtoon/UV_Animation_Test.vrm": { time: 0.7 },
  "mtoon/EmissionMigration_v0.106.0.vrm": {},
  "mtoon/EmissionMigration_v0.107.0.vrm": {},
  "mtoon/three-vrm/cube.gltf": { zoom: 0.7 },
  "mtoon/three-vrm/khr-materials-emissive-strength-test.gltf": {},
};

/** These two have the most features. */
const onBothBackends = /Godette.vrm|cube/;

describe.each(backends)("MToon files on %s", (backend) => {
  const chosen = Object.entries(files).filter(([path]) => backend === "webgl2" || onBothBackends.test(path));
  test.each(chosen)("%s looks as it does in three-vrm", async (path, view) => {
    const input = { source: `/assets/${path}`, ...view };
    const rigs = await renderer.run(backend, (stage, input) => window.compareWithThree(stage, input), input, {
      size: 256,
    });
    const results = Object.values(rigs).map(disagreement);
    const worst = Math.max(...results.map(({ share }) => share));
    process.stdout.write(`${path}, ${backend}: ${(100 * worst).toFixed(2)}% of ${results[0].pixels} pixels differ\n`);
    expect(results[0].pixels).toBeGreaterThan(3000);
    expect(worst).toBeLessThanOrEqual(0.02);
  });

  test("an avatar without MToon looks as it does in plain Babylon", async () => {
    const [ours, stock] = await renderer.run(backend, async (stage) => {
      CM.RegisterMToonLoader();
      stage.sun([1, 1, -1]);
      const pictures = [];
      for (const enabled of [true, false]) {
        const pluginOptions = { gltf: { extensionOptions: { VRMC_materials_mtoon: { enabled } } } };
        const { meshes } = await B.ImportMeshAsync("/assets/vrm0/cryptovoxels.vrm", stage.scene, { pluginOptions });
        stage.frame(meshes[0]);
        pictures.push(await stage.capture());
        meshes[0].dispose();
      }
      return pictures;
    });
    expect(ours.count((color) => color.some(Boolean))).toBeGreaterThan(500);
    expect(ours.differences(stock)).toBe(0);
  });
});

import { expect, test } from "@jest/globals";
import { useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import { sitter } from "./test/support/page/sitter.js"; window.sitter = sitter;`,
});

test.each([
  ["godette", "webgl2", { Face: ["Face"], Body: [] }],
  ["short", "webgpu", { body: ["Face"], eyes: ["Face", "Eye"], hair: ["Hair"] }],
  ["scan", "webgl2", { head: ["Face"] }],
])(
  "the anime look finds the parts of %s, whose face darkens evenly as the light goes round",
  async (name, backend, parts) => {
    const { found, sweep } = await renderer.run(
      backend,
      async (stage, name) => {
        const { root, materials, aim } = await window.sitter(stage, name, 0);
        // Black shade and no sky, so that a pixel is plainly lit or not.
        stage.scene.lights[1].dispose();
        CM.ApplyLook(root, "anime", {
          parts: [{ roles: ["face", "body"], toon: { shadeColor: [0, 0, 0] } }],
        });
        const sweep = [];
        for (const azimuth of [0, 1.2, 1.8, Math.PI, -1.2]) sweep.push(await (aim(azimuth), stage.capture()));
        const pluginsOf = (material) =>
          ["Face", "Eye", "Hair"].filter((kind) => material.pluginManager.getPlugin(`${kind}Plugin`));
        return { sweep, found: Object.fromEntries(materials.map((material) => [material.name, pluginsOf(material)])) };
      },
      name,
      { size: 96 },
    );
    expect(found).toMatchObject(parts);
    const lit = (picture, from = 36, to = 60) =>
      picture.count(([red], x, y) => red > 100 && x >= from && x < to && y >= 46 && y < 60) / (14 * (to - from));
    const [front, side, behindSide, behind, otherSide] = sweep;
    expect(lit(front)).toBeGreaterThan(0.6);
    expect(lit(side)).toBeLessThan(lit(front));
    expect(lit(behindSide)).toBeLessThan(lit(side));
    expect(lit(behind)).toBeLessThan(0.05);
    expect(Math.abs(lit(side, 48, 60) - lit(otherSide, 36, 48))).toBeLessThan(0.2);
  },
);

test.each([
  ["characters/Mage.glb", { Mage_Head: "face" }],
  ["vrm0/Godette.vrm", { Face: "face" }],
  ["fur/Fox.glb", {}],
])("the roles of %s are the same with its names and without", async (path, expected) => {
  const found = await renderer.run(
    "webgl2",
    async (stage, path) => {
      const { root, meshes } = await stage.load(path);
      const names = new Map(meshes.map((mesh) => [mesh, mesh.name]));
      const find = () =>
        Object.fromEntries(
          CM.ApplyLook(root, {}).roles.flatMap(({ mesh, role }) => (role ? [[names.get(mesh), role]] : [])),
        );
      const named = find();
      meshes.slice(1).forEach((mesh, index) => (mesh.name = mesh.material.name = `Object.${index}`));
      return [named, find()];
    },
    path,
  );
  expect(found).toEqual([expected, expected]);
});

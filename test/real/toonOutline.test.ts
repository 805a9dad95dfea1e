import { describe, expect, test } from "@jest/globals";
import { countGaps, countStrays, inkSetup, isInk, isSurface } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: inkSetup });
const models = ["vrm0/Godette.vrm", "outline/alien.glb", "fur/Fox.glb", "morph/MorphStressTest.gltf"];

const scene = async (stage, path) => {
  const { root, meshes, materials, animationGroups } = await stage.load(path);
  if (animationGroups.length) stage.pose(animationGroups.at(-1), 0.4);
  stage.frame(root, { turn: 0.7, tilt: 0.3, zoom: 0.85 });
  stage.sun([1, 1, -1]);
  for (const material of materials) {
    new CM.ToonPlugin(material);
    new CM.RimPlugin(material);
  }
  window.outline(stage, root, { width: 3 });
  const shaded = await stage.capture();

  const drawn = meshes.filter((mesh) => mesh.getTotalVertices());
  const green = window.green(stage, { backFaceCulling: false });
  for (const mesh of drawn) Object.assign(mesh, { material: green, useVertexColors: false });
  const posed = await stage.capture();
  const copies = new B.TransformNode("copies", stage.scene);
  for (const mesh of drawn) stage.bakePose(mesh).parent = copies;
  root.setEnabled(false);
  window.outline(stage, copies, { width: 3 });
  return { shaded, posed, baked: await stage.capture() };
};

describe.each(models)("%s", (path) => {
  test("has a closed outline that follows its pose, alike on both back ends", async () => {
    const results = [];
    for (const backend of backends) results.push(await renderer.run(backend, scene, path, { size: 192 }));
    for (const { posed, baked } of results) {
      expect(posed.count(isSurface)).toBeGreaterThan(1500);
      // Godette's hair and clothes are open sheets, whose free borders a hull cannot line.
      expect(countGaps(posed)).toBeLessThanOrEqual(path.includes("Godette") ? 0.01 * posed.count(isInk) : 0);
      expect(countStrays(posed, baked, (color) => color[0] + color[1] > 0)).toBe(0);
    }
    const [first, second] = results.map((result) => result.shaded);
    expect(first.interiorDifferences(second, 2)).toBe(0);
  });
});

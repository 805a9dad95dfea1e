import { describe, expect, test } from "@jest/globals";
import { countGaps, countStrays, inkSetup, isInk } from "../support/ink.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: inkSetup });

const scene = async (stage, path) => {
  const { root, meshes, animationGroups, transformNodes } = await stage.load(path);
  if (animationGroups.length) stage.pose(animationGroups.at(-1), 0.4);
  // Only the Fox comes with clips.
  else
    for (const node of transformNodes.filter(({ name }) => /arm(?!ature)|leg|head/i.test(name)))
      node.rotate(B.Axis.X, 0.4);
  const drawn = meshes.filter((mesh) => mesh.getTotalVertices());
  const green = window.green(stage);
  for (const mesh of drawn) {
    Object.assign(mesh, { material: green, useVertexColors: false });
    if (mesh.morphTargetManager) mesh.morphTargetManager.getTarget(0).influence = 1;
  }
  stage.frame(root, { turn: 0.7, tilt: 0.3, zoom: 0.85 });
  const capture = async (node) => {
    const pictures = [];
    for (const method of ["edges", "screen"]) {
      window.outline(stage, node, { method, width: 2, creaseAngle: Math.PI / 4 });
      pictures.push(await stage.capture());
    }
    return pictures;
  };
  const posed = await capture(root);
  const copies = new B.TransformNode("copies", stage.scene);
  // Siblings are welded into one surface, so the copies keep their families.
  const families = new Map(drawn.map(({ parent }) => [parent, new B.TransformNode("family").setParent(copies)]));
  for (const mesh of drawn) stage.bakePose(mesh).parent = families.get(mesh.parent);
  root.setEnabled(false);
  return { posed, baked: await capture(copies) };
};

describe.each(["outline/alien.glb", "fur/Fox.glb", "vrm0/Godette.vrm"])("%s", (path) => {
  test.each(backends)("a pose has the lines of that pose baked, within 1 px, on %s", async (backend) => {
    const { posed, baked } = await renderer.run(backend, scene, path, { size: 192 });
    posed.forEach((picture, method) => {
      expect(picture.count(isInk)).toBeGreaterThan(700);
      expect(countGaps(picture)).toBe(0);
      expect([method, countStrays(picture, baked[method])]).toEqual([method, 0]);
    });
  });
});

import { describe, expect, test } from "@jest/globals";
import { countGaps, countStrays, isInk, isSurface } from "../support/ink.js";
import { inkAcross, inkCentre, linesSetup, range } from "../support/lines.js";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({ setup: linesSetup });
const spread = (values) => Math.max(...values) - Math.min(...values);

describe.each(backends)("%s", (backend) => {
  const run = (scene, input, options) => renderer.run(backend, scene, input, options);

  test("creases have the asked width from either side, hide behind surfaces, taper, and survive cloning and saving", async () => {
    const pictures = await run(async (stage) => {
      stage.orthographic();
      const mesh = window.box(stage);
      const line = window.outline(stage, mesh, { width: 3 });
      const result = { hull: await stage.capture() };
      line.creaseAngle = Math.PI / 4;
      result.convex = await stage.capture();
      result.reloaded = await stage.captureReloaded();
      line.innerWidth = 0.1;
      result.thin = await stage.capture();
      Object.assign(line, { innerWidth: 1, taper: 1 });
      result.tapered = await stage.capture();
      Object.assign(line, { taper: 0, creaseAngle: 2 });
      stage.render();
      result.blunt = stage.readCanvas();
      line.creaseAngle = 1;
      const copy = mesh.clone("copy");
      mesh.dispose();
      result.cloned = await stage.capture();
      copy.rotation.y = 0.5;
      copy.material.backFaceCulling = false;
      result.turned = await stage.capture();
      copy.rotation.y = Math.PI / 4;
      copy.flipFaces(true).material.backFaceCulling = true;
      line.method = "edges";
      result.concave = await stage.capture();
      CM.ToonOutlineRenderer.Get(stage.scene).removeMesh(copy);
      return { ...result, removed: await stage.capture() };
    });
    const widths = (name) => range(34, 94).map((y) => inkAcross(pictures[name], y, 50, 78));
    for (const width of [...widths("convex"), ...widths("concave")]) expect(width).toBeCloseTo(3, 1);
    for (const width of widths("thin")) expect(width).toBeCloseTo(0.3, 1);
    expect(Math.max(...widths("hull"), ...widths("blunt"))).toBe(0);
    expect(widths("tapered")[30]).toBeCloseTo(3, 1);
    expect(widths("tapered")[0]).toBeLessThan(1.5);
    // The near edge is 0.7 (cos 0.5 − sin 0.5) to the right of the centre, and the hidden one as far to the left.
    expect(inkCentre(pictures.turned, 64, 30, 98)).toBeCloseTo(64 + 51.2 * 0.7 * (Math.cos(0.5) - Math.sin(0.5)), 1);
    expect(countGaps(pictures.convex)).toBe(0);
    expect(pictures.reloaded.differences(pictures.convex)).toBe(0);
    expect(pictures.cloned.differences(pictures.convex)).toBe(0);
    expect(pictures.removed.count(([red]) => red > 0)).toBe(0);
  });

  test("silhouettes from edges follow skinning, morphs, displacement and rewritten vertices", async () => {
    const { posed, baked, moved } = await run(
      async (stage) => {
        const options = { method: "edges", creaseAngle: 0.6, width: 3 };
        const limb = stage.bentCylinder({ material: window.green(stage) });
        limb.scaling.x = -1;
        window.shift(limb.material);
        window.outline(stage, limb, options);
        const posed = await stage.capture();
        const copy = stage.bakePose(limb);
        copy.markVerticesDataAsUpdatable("position");
        window.outline(stage, copy, options);
        limb.dispose();
        const baked = await stage.capture();
        copy.updateVerticesData(
          "position",
          copy.getVerticesData("position").map((value) => 0.6 * value),
        );
        stage.render();
        return { posed, baked, moved: stage.readCanvas() };
      },
      null,
      { rightHanded: true },
    );
    for (const picture of [posed, moved]) {
      expect(picture.count(isSurface)).toBeGreaterThan(300);
      expect(countGaps(picture)).toBe(0);
    }
    expect(countStrays(posed, baked)).toBe(0);
    expect(moved.count(isInk)).toBeLessThan(0.7 * baked.count(isInk));
  });

  test("one draw lines a mesh's submeshes and instances, and a translucent wall behind leaves the ink alone", async () => {
    const { bare, draws, picture, walled } = await run(async (stage) => {
      stage.orthographic(2);
      const [source, thin] = [1, -1].map((y) => window.box(stage, { size: 0.6 }).translate(B.Axis.Y, y));
      source.material = Object.assign(new B.MultiMaterial("multi"), { subMaterials: [source.material, thin.material] });
      source.subMeshes = [];
      for (const index of [0, 1]) B.SubMesh.CreateFromIndices(index, 18 * index, 18, source);
      for (const x of [-1, 1]) source.createInstance("instance").position.x = x;
      thin.rotation.y = 0;
      for (const x of [-1, 0, 1])
        thin.thinInstanceAdd(B.Matrix.RotationY(Math.PI / 4).multiply(B.Matrix.Translation(x, 0, 0)));
      const bare = await stage.countDraws();
      for (const mesh of [source, thin]) window.outline(stage, mesh, { method: "edges", creaseAngle: 1, width: 2 });
      const result = { bare, draws: await stage.countDraws(), picture: await stage.capture() };
      const material = stage.material([0, 0, 1], { unlit: true, alpha: 0.8 });
      Object.assign(B.CreatePlane("wall", { size: 5 }), { material }).position.z = 2;
      return { ...result, walled: await stage.capture() };
    });
    expect(draws).toBe(bare + 2);
    expect(countGaps(picture)).toBe(0);
    for (const y of [32, 96])
      for (const x of [32, 64, 96]) expect(inkAcross(picture, y, x - 6, x + 6)).toBeCloseTo(2, 1);
    expect(countStrays(picture, walled)).toBe(0);
  });

  test("borders and boundaries between sibling meshes, also when an edge passes behind the camera", async () => {
    const { plain, bounded, road } = await run(async (stage) => {
      const root = new B.TransformNode("root");
      const halves = [-0.5, 0.5].map((x) => {
        const half = Object.assign(B.CreatePlane("half", { width: 1, height: 2 }), { material: window.green(stage) });
        return half.bakeTransformIntoVertices(B.Matrix.Translation(x, 0, 0)).setParent(root);
      });
      const line = window.outline(stage, root, { method: "edges", width: 3 });
      const plain = await stage.capture();
      line.materialBoundaries = true;
      const bounded = await stage.capture();
      for (const half of halves) half.alwaysSelectAsActiveMesh = true;
      root.scaling.y = 20;
      root.rotation.x = Math.PI / 2;
      root.position.y = -0.5;
      return { plain, bounded, road: await stage.capture() };
    });
    expect(countGaps(plain)).toBe(0);
    expect(inkAcross(plain, 64, 50, 78)).toBe(0);
    expect(inkAcross(bounded, 64, 50, 78)).toBeCloseTo(3, 1);
    for (const y of range(90, 128)) expect(inkAcross(road, y, 50, 78)).toBeCloseTo(3, 1);
  });

  test("wobble and width variation keep within their amounts, and move with the surface", async () => {
    const { wobbly, varied, moved } = await run(async (stage) => {
      stage.orthographic();
      const mesh = window.box(stage);
      const options = { method: "edges", creaseAngle: 1, wobble: 2, widthVariation: 0, noiseFrequency: 10 };
      const line = window.outline(stage, mesh, options);
      const wobbly = await stage.capture();
      Object.assign(line, { wobble: 0, widthVariation: 0.5 });
      const varied = await stage.capture();
      mesh.position.y = -10 / 51.2;
      return { wobbly, varied, moved: await stage.capture() };
    });
    const rows = range(34, 94);
    const centres = rows.map((y) => inkCentre(wobbly, y, 50, 78) - 64);
    expect(Math.max(...centres.map(Math.abs))).toBeLessThan(2.05);
    expect(spread(centres)).toBeGreaterThan(2);
    const widths = rows.map((y) => inkAcross(varied, y, 50, 78));
    expect(Math.max(...widths.map((width) => Math.abs(width - 4)))).toBeLessThan(2.05);
    expect(spread(widths)).toBeGreaterThan(2);
    rows.forEach((y, index) => expect(inkAcross(moved, y + 10, 50, 78)).toBeCloseTo(widths[index], 1));
  });

  test("the mesh of extracted edges follows the pose", async () => {
    const { lines, surface } = await run(async (stage) => {
      const source = stage.bentCylinder({ material: window.green(stage) });
      const surface = await stage.capture();
      CM.CreateEdgeLines("rims", { source }).material.albedoColor = B.Color3.Red();
      source.isVisible = false;
      return { surface, lines: await stage.capture() };
    });
    expect(lines.count(isInk)).toBeGreaterThan(60);
    expect(lines.count((color, x, y) => isInk(color) && !surface.near(x, y, 1, isSurface))).toBe(0);
  });

  test("the N·V edge adds no draw, has its width, spares flat faces, and is per mesh on a shared frozen material", async () => {
    const { bare, draws, before, lined, removed } = await run(async (stage) => {
      stage.orthographic(2);
      const material = window.green(stage);
      const places = [
        [-1, 1, 0],
        [1, 1, 0],
        [-1, -1, 0],
      ];
      const balls = places.map((position) => stage.sphere({ material, position, diameter: 1.8 }));
      const box = Object.assign(window.box(stage, { size: 1 }), { material, position: new B.Vector3(1, -1, 0) });
      box.rotation.y = 0.1;
      material.freeze();
      const result = { bare: await stage.countDraws(), before: await stage.capture() };
      window.outline(stage, balls[0], { method: "facing", width: 2 });
      for (const mesh of [balls[1], box]) window.outline(stage, mesh, { method: "facing", width: 4 });
      Object.assign(result, { draws: await stage.countDraws(), lined: await stage.capture() });
      CM.ToonOutlineRenderer.Get(stage.scene).dispose();
      return { ...result, removed: await stage.capture() };
    });
    expect(draws).toBe(bare);
    const ring = (column, row) =>
      28.8 -
      Math.sqrt(28.8 ** 2 - lined.count(([r, g], x, y) => r > g && x >> 6 === column && y >> 6 === row) / Math.PI);
    expect(Math.abs(ring(0, 0) - 2)).toBeLessThan(0.5);
    expect(Math.abs(ring(1, 0) - 4)).toBeLessThan(0.5);
    expect([ring(0, 1), ring(1, 1)]).toEqual([0, 0]);
    expect(removed.differences(before)).toBe(0);
  });
});

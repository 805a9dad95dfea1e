import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { expect, test } from "@jest/globals";
import { noisePixels, noiseSize } from "../../plugins/fur/noise.js";
import { distancesToSeams } from "../../plugins/fur/seams.js";
import { computeShapes, roomOf, shapeSize } from "../../plugins/fur/shape.js";
import { CreateFur, CreateFurShellMesh, Fur } from "../../plugins/fur/index.js";
import { nullScene } from "../support/nullScene.js";

test.each([
  [{ length: 0 }, /length must be a number/],
  [{ length: -1 }, /length must be/],
  [{ length: NaN }, /length must be/],
  [{ shellCount: 257 }, /shellCount must be a whole number from 1 to 256, not 257/],
  [{ shellCount: 2.5 }, /shellCount must be/],
  [{ shells: 8 }, /unknown option "shells"/],
  [{ source: undefined }, /options must be \{ source/],
  [{ source: "fox" }, /needs a mesh or another node/],
])("%j is refused by name and changes nothing", (options, message) => {
  const { scene, mesh } = nullScene();
  for (const create of [CreateFur, CreateFurShellMesh]) {
    expect(() => create("coat", { source: mesh, ...options }, scene)).toThrow(message);
    expect(() => create("coat", { source: mesh, ...options }, scene)).toThrow(`${create.name}: `);
  }
  expect(Fur.Get(mesh)).toBeNull();
  expect(scene.meshes).toHaveLength(1);
});

test("an empty node, a flattened mesh, another scene, a second coat and an oversized bake are refused", () => {
  const { scene, mesh } = nullScene();
  expect(() => CreateFur("a", { source: new TransformNode("empty", scene) })).toThrow(/"empty" holds no geometry/);
  expect(() => CreateFur("a", { source: mesh }, nullScene().scene)).toThrow(/another scene/);
  const dense = CreateSphere("dense", { segments: 100 }, scene);
  expect(() => CreateFurShellMesh("a", { source: dense, shellCount: 256 })).toThrow(/Lower shellCount/);
  dense.scaling.setAll(0);
  expect(() => CreateFur("a", { source: dense })).toThrow(/"dense" has no area/);
  const fur = CreateFur("first", { source: mesh });
  expect(() => CreateFur("second", { source: mesh })).toThrow(/"ball" already has the fur "first"/);
  expect(() => (fur.shellCount = 300)).toThrow(/shellCount/);
  expect(fur.shellCount).toBe(32);
});

test("bounds hold the fur at any scaling, through a refresh, and are restored with all else", () => {
  const { scene, mesh, material, defines } = nullScene();
  const top = () => (mesh.computeWorldMatrix(true), mesh.getBoundingInfo().boundingBox.maximumWorld.y);
  const frame = () => scene.onBeforeRenderObservable.notifyObservers(scene);
  const state = () => [
    mesh.getVerticesDataKinds(),
    scene.meshes.length,
    scene.textures.length,
    scene.materials.length,
    scene._afterRenderingMeshStage.length,
  ];
  const before = state();
  const fur = CreateFur("coat", { source: mesh, length: 0.25 });
  expect(top()).toBeCloseTo(0.75);
  mesh.scaling.setAll(4);
  mesh.computeWorldMatrix(true);
  mesh.refreshBoundingInfo();
  frame();
  frame();
  expect(top()).toBeCloseTo(2.25);
  // The automatic length is 0.056 of the root of the area: a fifth of a ball's radius.
  fur.length = null;
  frame();
  expect(top()).toBeCloseTo(2.4, 1);
  fur.dispose();
  fur.dispose();
  expect(top()).toBeCloseTo(2);
  expect(state()).toEqual(before);
  expect(mesh.material).toBe(material);
  expect(defines().FUR_ATTACHED).toBeFalsy();
});

test("clones share the fur, and disposed meshes leave it", () => {
  const { mesh } = nullScene();
  const fur = CreateFur("coat", { source: mesh });
  const clone = mesh.clone("clone");
  mesh.dispose();
  expect(fur.meshes.map(({ name }) => name)).toEqual(["clone"]);
  expect(Fur.Get(clone)).toBe(fur);
});

test("a fur whose last mesh is disposed frees what it held", () => {
  const { scene, mesh } = nullScene();
  const before = scene._afterRenderingMeshStage.length;
  CreateFur("coat", { source: mesh });
  mesh.dispose();
  scene.onBeforeRenderObservable.notifyObservers(scene);
  expect(scene._afterRenderingMeshStage).toHaveLength(before);
});

test("the distance to a seam is never overstated, also on a mesh whose triangles share no vertices", () => {
  const mesh = CreateGround("pelt", { width: 8, height: 8, subdivisions: 8 }, nullScene().scene);
  for (let pass = 0; pass < 2; pass++) {
    const positions = mesh.getVerticesData("position");
    distancesToSeams(mesh).forEach((distance, vertex) => {
      const exact = 4 - Math.max(Math.abs(positions[3 * vertex]), Math.abs(positions[3 * vertex + 2]));
      expect(distance).toBeLessThanOrEqual(exact);
      expect(distance).toBeGreaterThanOrEqual(exact / 2);
    });
    mesh.convertToFlatShadedMesh();
  }
});

test("morphs turn the fur's normal only where the mesh is smooth, so that a hard edge cannot tear the coat", () => {
  const { scene } = nullScene();
  const [smooth, faceted] = [0, 1].map(() => CreateSphere("ball", { segments: 4 }, scene));
  faceted.convertToFlatShadedMesh();
  const turns = (mesh) => new Set(computeShapes([mesh])[0].filter((_, index) => index % shapeSize === 3));
  expect([turns(smooth), turns(faceted)]).toEqual([new Set([1]), new Set([0])]);
});

test("a ball's radius of curvature is its radius, with or without normals", () => {
  const mesh = CreateSphere("ball", { diameter: 6, segments: 12 }, nullScene().scene);
  for (let pass = 0; pass < 2; pass++) {
    const radii = computeShapes([mesh])[0].filter((_, index) => index % shapeSize === 4);
    expect(Math.max(...radii.map((radius) => Math.abs(radius - 3)))).toBeLessThan(0.15);
    mesh.removeVerticesData("normal");
  }
});

test("a hollow leaves little room for fur, as a bulge does, and level ground far from it leaves much", () => {
  for (const height of [-0.5, 0.5]) {
    const mesh = CreateGround("pelt", { width: 8, height: 8, subdivisions: 40 }, nullScene().scene);
    const positions = mesh.getVerticesData("position");
    for (let at = 0; at < positions.length; at += 3)
      positions[at + 1] = height * Math.exp(-4 * (positions[at] ** 2 + positions[at + 2] ** 2));
    mesh.setVerticesData("position", positions);
    mesh.removeVerticesData("normal");
    const [shape] = computeShapes([mesh]);
    expect(roomOf(shape, 20 * 41 + 20)).toBeLessThan(0.7);
    expect(roomOf(shape, 0)).toBeGreaterThan(4);
  }
});

test("the noise is evenly spread and tiles", () => {
  const pixels = noisePixels();
  for (const channel of [0, 1, 2]) {
    const values = pixels.filter((_, index) => index % 4 === channel);
    for (const share of [0.25, 0.5, 0.75]) {
      expect(values.filter((value) => value < 256 * share).length / values.length).toBeCloseTo(share, 1);
    }
    const step = (a, b) =>
      values
        .subarray(a * noiseSize, (a + 1) * noiseSize)
        .reduce((sum, value, x) => sum + Math.abs(value - values[b * noiseSize + x]), 0);
    expect(step(0, noiseSize - 1)).toBeLessThan(1.5 * Math.max(step(0, 1), step(noiseSize - 2, noiseSize - 1)));
  }
});

test("baked shells lie at even heights and keep the morphs", () => {
  const { scene, mesh } = nullScene();
  const grown = new MorphTarget("grown", 0.5, scene);
  grown.setPositions(mesh.getVerticesData("position").map((value) => 2 * value));
  (mesh.morphTargetManager = new MorphTargetManager(scene)).addTarget(grown);
  const shells = CreateFurShellMesh("shells", { source: mesh, shellCount: 4, length: 0.4, gravityStrength: 0 });
  const radii = (data) => [
    ...new Set(
      Array.from(
        { length: data.length / 3 },
        (_, index) => +Math.hypot(...data.slice(3 * index, 3 * index + 3)).toFixed(3),
      ),
    ),
  ];
  expect(radii(shells.getVerticesData("position"))).toEqual([0.6, 0.7, 0.8, 0.9]);
  expect(radii(shells.morphTargetManager.getTarget(0).getPositions())).toEqual([1.1, 1.2, 1.3, 1.4]);
  expect(shells.getTotalIndices()).toBe(4 * mesh.getTotalIndices());
});

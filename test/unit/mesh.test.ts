import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { expect, test } from "@jest/globals";
import { inflationRecipe } from "../../plugins/outline/hull/inflation.js";
import { measureFlatness } from "../../src/mesh/flatness.js";
import { GeometryCache } from "../../src/passes/geometryCache.js";
import fc from "fast-check";
import { computeSmoothNormals } from "../../src/mesh/smoothNormals.js";
import { groupSurfaces } from "../../src/mesh/surfaces.js";
import { readTriangles } from "../../src/mesh/triangles.js";
import { weldPositions } from "../../src/mesh/weld.js";
import { nullScene } from "../support/nullScene.js";

/** A cube's corner directions are its diagonals. The mitre of √3 is capped at 1.5. */
function expectDiagonals(mesh, directions = computeSmoothNormals([readTriangles(mesh)])) {
  const expected = Array.from(mesh.getVerticesData("position"), (value) =>
    expect.closeTo((Math.sign(value) * 1.5) / Math.sqrt(3), 5),
  );
  expect(Array.from(directions)).toEqual(expected);
}

const directionsOf = (cache, mesh) =>
  cache.get(mesh).table.data.filter((_, at) => at % 4 < 3 && at < 4 * mesh.getTotalVertices());

test("welding agrees with comparing every pair", () => {
  const point = fc.tuple(...Array(3).fill(fc.integer({ min: -2, max: 2 })));
  const property = fc.property(
    fc.array(point, { maxLength: 200 }),
    fc.constantFrom(1e-4, 0.3, 1e4),
    (points, scale) => {
      const expected = points.map((each) => points.findIndex((other) => `${other}` === `${each}`));
      expect([...weldPositions(points.flat().map((value) => value * scale))]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([false, true])(
  "a cube inflates along its diagonals, with or without normals and indices (right-handed: %p)",
  (rightHanded) => {
    const { scene } = nullScene();
    scene.useRightHandedSystem = rightHanded;
    const cube = CreateBox("cube", {}, scene);
    expectDiagonals(cube);
    cube.removeVerticesData("normal");
    expectDiagonals(cube);
    expectDiagonals(cube.convertToUnIndexedMesh());
  },
);

test("quantised positions are read as floats", () => {
  const { scene } = nullScene();
  const cube = CreateBox("cube", { size: 2 }, scene);
  const shorts = Int16Array.from(cube.getVerticesData("position"), (value) => value * 32767);
  const options = { size: 3, stride: 6, useBytes: true, type: VertexBuffer.SHORT, normalized: true };
  cube.setVerticesBuffer(new VertexBuffer(scene.getEngine(), shorts, "position", options));
  expect(Math.max(...readTriangles(cube).positions)).toBe(1);
  expectDiagonals(cube);
});

test("the parts of one glTF mesh are welded to each other", () => {
  const { scene } = nullScene();
  const parent = new Mesh("parent", scene);
  const halves = [0, 18].map((start) => {
    const half = Object.assign(CreateBox("half", {}, scene), { parent });
    return half.setIndices(half.getIndices().slice(start, start + 18));
  });
  const cache = new GeometryCache(inflationRecipe);
  cache.prepare(halves);
  for (const half of halves) expectDiagonals(half, directionsOf(cache, half));
});

test("a level of detail is not welded to its master", () => {
  const { scene } = nullScene();
  const parent = new Mesh("parent", scene);
  const [master, sibling, level] = ["master", "sibling", "level"].map((name) => new Mesh(name, scene, parent));
  master.addLODLevel(10, level);
  const names = groupSurfaces([master, sibling, level]).map((group) => group.map(({ name }) => name));
  expect(names).toEqual([["master", "sibling"], ["level"]]);
});

test("a hull leaves the geometry alone, needs no table on a smooth mesh, and frees it with its last mesh", () => {
  const { scene, mesh } = nullScene();
  const cube = CreateBox("cube", { sideOrientation: Mesh.DOUBLESIDE }, scene);
  const clone = cube.clone("clone");
  const normals = [...cube.getVerticesData("normal")];
  const cache = new GeometryCache(inflationRecipe);
  cache.prepare([mesh, cube, clone]);
  expect([...cube.getVerticesData("normal")]).toEqual(normals);
  expect(cube.getVerticesDataKinds()).toEqual(["position", "normal", "uv"]);
  expect(cache.get(mesh).table).toBeUndefined();
  expectDiagonals(cube, directionsOf(cache, cube));
  const { texture } = cache.get(clone).table;
  const remains = [cube, clone].map((user) => (user.dispose(), !!texture.getInternalTexture()));
  expect(remains).toEqual([true, false]);
});

test("flatness is 1 for a plane, a half for a hemisphere and 0 for a closed surface, piece by piece", () => {
  const { scene, mesh } = nullScene();
  const parts = [CreatePlane("plane", { size: 9 }, scene), CreateSphere("dome", { slice: 0.5 }, scene), mesh].map(
    readTriangles,
  );
  expect(parts.map((part) => measureFlatness([part]).whole)).toEqual(
    [1, 0.5, 0].map((each) => expect.closeTo(each, 2)),
  );
  const { pieces } = measureFlatness([parts[0], parts[2]]);
  expect([pieces[0], pieces.at(-1)]).toEqual([1, expect.closeTo(0, 4)]);
});

test("degenerate and cancelling triangles give finite directions", () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 2, 2];
  const directions = computeSmoothNormals([
    { positions, indices: [0, 1, 2, 0, 2, 1, 3, 3, 3], normals: null, winding: 1 },
  ]);
  expect([...directions].filter(Number.isFinite)).toHaveLength(12);
  expect([...directions.slice(9)]).toEqual([0, 0, 0]);
});

import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { addSmoothNormals, releaseSmoothNormals } from "../../src/mesh/smoothNormalAttribute.js";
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
  addSmoothNormals(halves, {});
  for (const half of halves) expectDiagonals(half, half.getVerticesData("cmSmoothNormal"));
});

test("a level of detail is not welded to its master", () => {
  const { scene } = nullScene();
  const parent = new Mesh("parent", scene);
  const [master, sibling, level] = ["master", "sibling", "level"].map((name) => new Mesh(name, scene, parent));
  master.addLODLevel(10, level);
  const names = groupSurfaces([master, sibling, level]).map((group) => group.map(({ name }) => name));
  expect(names).toEqual([["master", "sibling"], ["level"]]);
});

test("shading normals stay, a smooth mesh gets no attribute, and the last user removes it", () => {
  const { scene, mesh } = nullScene();
  const cube = CreateBox("cube", { sideOrientation: Mesh.DOUBLESIDE }, scene);
  const normals = [...cube.getVerticesData("normal")];
  const users = [{}, {}];
  for (const user of users) addSmoothNormals([mesh, cube], user);
  expect([...cube.getVerticesData("normal")]).toEqual(normals);
  expect(mesh.isVerticesDataPresent("cmSmoothNormal")).toBe(false);
  expectDiagonals(cube, cube.getVerticesData("cmSmoothNormal"));
  const remains = users.map(
    (user) => (releaseSmoothNormals(cube.geometry, user), cube.isVerticesDataPresent("cmSmoothNormal")),
  );
  expect(remains).toEqual([true, false]);
});

test("degenerate and cancelling triangles give finite directions", () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 2, 2];
  const directions = computeSmoothNormals([
    { positions, indices: [0, 1, 2, 0, 2, 1, 3, 3, 3], normals: null, winding: 1 },
  ]);
  expect([...directions].filter(Number.isFinite)).toHaveLength(12);
  expect([...directions.slice(9)]).toEqual([0, 0, 0]);
});

import { CreateCylinderVertexData } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGroundVertexData } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphereVertexData } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { expect, test } from "@jest/globals";
import { bakeShapes, shapeSize } from "../../plugins/skin/bake/shapes.js";

const partOf = ({ positions, indices, normals }) => ({ positions, indices, normals, winding: 1 });
const column = (shapes, index) => [...shapes].filter((_, at) => at % shapeSize === index);
const ball = (diameter, options = {}) => partOf(CreateSphereVertexData({ diameter, segments: 24, ...options }));
const spread = (values, expected) => Math.max(...values.map((value) => Math.abs(value / expected - 1)));

test.each([0.004, 2, 3000])("a sphere %d across has one curvature, also at its seam and poles", (diameter) => {
  expect(spread(column(bakeShapes([ball(diameter)])[0], 0), 2 / diameter)).toBeLessThan(0.001);
});

test("a plane is flat and opaque, and a cylinder has about half the curvature of its circle", () => {
  const [plane] = bakeShapes([partOf(CreateGroundVertexData({ subdivisions: 4 }))]);
  expect(Math.max(...column(plane, 0), ...column(plane, 1))).toBe(0);
  const tube = CreateCylinderVertexData({ diameter: 2, height: 20, tessellation: 32, subdivisions: 100, cap: 0 });
  const [shapes] = bakeShapes([partOf(tube)]);
  expect(spread(column(shapes, 0).slice(330, -330), 0.5)).toBeLessThan(0.05);
  expect(spread(column(shapes, 1), 1 / 2)).toBeLessThan(0.01);
});

test("a wall between two meshes is measured, and is closed to light from behind", () => {
  const inner = ball(1.9);
  inner.normals = inner.normals.map((value) => -value);
  const [outer] = bakeShapes([ball(2), inner]);
  expect(spread(column(outer, 1), 1 / 0.05)).toBeLessThan(0.01);
  // The mean share of open directions: a slab's is 5 of 14.
  expect(Math.max(...column(outer, 7))).toBeLessThan(0.1);
});

test("broken and empty geometry gives finite numbers", () => {
  const broken = ball(2);
  broken.positions[300] = NaN;
  broken.positions[600] = Infinity;
  const point = { positions: [1, 1, 1, 1, 1, 1, 1, 1, 1], indices: [0, 1, 2, 0], normals: null, winding: 1 };
  const empty = { ...point, positions: [], indices: [] };
  for (const part of [broken, point, empty]) expect(bakeShapes([part])[0].every(Number.isFinite)).toBe(true);
});

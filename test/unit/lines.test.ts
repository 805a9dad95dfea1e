import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { describe, expect, test } from "@jest/globals";
import { CreateEdgeLines, ToonOutlineRenderer } from "../../plugins/outline/index.js";
import { selectEdges } from "../../plugins/outline/edges/selectEdges.js";
import { traceStrokes } from "../../plugins/outline/edges/strokes.js";
import { readSurface } from "../../plugins/outline/edges/surface.js";
import { nullScene } from "../support/nullScene.js";

const scene = new Scene(new NullEngine());
const count = (source, options) => CreateEdgeLines("lines", { source, ...options }).getTotalIndices() / 2;
const degrees = (angle) => (angle * Math.PI) / 180;
const grid = () => CreateGround("grid", { width: 4, height: 4, subdivisions: 4 }, scene);

function custom(positions, indices) {
  const mesh = new Mesh("custom", scene);
  mesh.setVerticesData("position", positions);
  return mesh.setIndices(indices);
}

describe("edge extraction", () => {
  test("a box has 12 creases: indexed or not, two-sided, and at any scale", () => {
    const boxes = [1e-4, 1, 1e5].map((size) => CreateBox("box", { size }, scene));
    const unindexed = CreateBox("box", {}, scene).convertToUnIndexedMesh();
    expect([...boxes, unindexed].map((box) => count(box))).toEqual([12, 12, 12, 12]);
    // One set for each side.
    expect(count(CreateBox("box", { sideOrientation: Mesh.DOUBLESIDE }, scene))).toBe(24);
    expect(count(boxes[1], { creaseAngle: degrees(92) })).toBe(0);
  });

  test("an octagonal prism has 16 rim edges, and 8 smooth side edges of exactly 45°", () => {
    const prism = CreateCylinder("prism", { tessellation: 8 }, scene);
    expect([44, 45, 46].map((angle) => count(prism, { creaseAngle: degrees(angle) }))).toEqual([24, 24, 16]);
    expect(count(prism, { hardEdgesOnly: true })).toBe(16);
    expect(count(prism.convertToFlatShadedMesh(), { hardEdgesOnly: true })).toBe(24);
  });

  test("a 4 × 4 grid has 16 border edges, and 4 edges on a boundary across it", () => {
    const inner = { openBorders: "never", materialBoundaries: true, colorBoundaries: true };
    expect([count(grid()), count(grid(), inner)]).toEqual([16, 0]);

    const split = Object.assign(grid(), { material: new MultiMaterial("multi", scene), subMeshes: [] });
    split.material.subMaterials = [0, 1].map(() => new StandardMaterial("part", scene));
    [0, 0, 1, 1].forEach((material, row) => SubMesh.CreateFromIndices(material, 24 * row, 24, split));
    expect(count(split, inner)).toBe(4);

    // Colours on shared vertices: the boundary zigzags through the row of mixed triangles, along 7 of their edges.
    const painted = grid();
    const colors = Array.from({ length: 25 }, (_, vertex) => (vertex < 10 ? [1, 0, 0.3, 1] : [0, 1, 0.3, 1]));
    expect(count(painted.setVerticesData("color", colors.flat()), inner)).toBe(7);
  });

  test("degenerate, repeated, flipped and broken triangles add no lines", () => {
    const square = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, Infinity, NaN, 0];
    const extras = [[], [0, 0, 1], [0, 1, 2], [0, 1, 4], [0, 1, 99], [0, 1]];
    expect(extras.map((extra) => count(custom(square, [0, 1, 2, 0, 2, 3, ...extra])))).toEqual(Array(6).fill(4));
    expect(count(custom(square, [0, 1, 2, 0, 3, 2]))).toBe(4);
  });

  test("the spine of a book with many pages is lined", () => {
    for (const pages of [3, 5000]) {
      const tips = Array.from({ length: pages }, (_, page) => [Math.cos(page), 0.5, Math.sin(page)]);
      const book = custom(
        [0, 0, 0, 0, 1, 0, ...tips.flat()],
        tips.flatMap((_, page) => [0, 1, page + 2]),
      );
      const ends = CreateEdgeLines("lines", { source: book }).getIndices();
      expect(ends.some((end, at) => at % 2 === 0 && end + ends[at + 1] === 1)).toBe(true);
    }
  });

  test("strokes run from corner to corner, and loops have no ends", () => {
    const fractionsOf = (mesh) => {
      const surface = readSurface([mesh]);
      const edges = selectEdges(surface, { creaseAngle: 1, borders: true });
      return [...new Set(traceStrokes(surface, edges))].sort();
    };
    expect(fractionsOf(grid())).toEqual([0, 0.25, 0.5, 0.75, 1]);
    expect(fractionsOf(CreateCylinder("can", {}, scene))).toEqual([0.5]);
  });
});

test("clones share their edges, which are freed with the last of them", () => {
  const { scene, mesh } = nullScene();
  const renderer = new ToonOutlineRenderer(scene);
  const outline = renderer.addMesh(mesh, { method: "edges" });
  const clone = mesh.clone("clone");
  const update = () => scene.onBeforeRenderObservable.notifyObservers(scene);
  update();
  const [own, shared] = [mesh, clone].map((each) => outline.ribbons.find(each, outline).table.texture);
  expect(own === shared).toBe(true);
  const remains = [() => mesh.dispose(), () => renderer.removeMesh(clone)].map((remove) => {
    remove();
    update();
    return !!own.getInternalTexture();
  });
  expect(remains).toEqual([true, false]);
});

test("what cannot be drawn is refused by name, and the earlier outline stays", () => {
  const { scene, mesh } = nullScene();
  const renderer = new ToonOutlineRenderer(scene);
  const outline = renderer.addMesh(mesh);
  expect(() => renderer.addMesh(mesh, { creaseAngle: 45 })).toThrow("creaseAngle must be a number from 0 to 3.14");
  expect(() => renderer.addMesh(mesh, { colorBoundaries: true })).toThrow('"ball" has no vertex colours');
  mesh.removeVerticesData("normal");
  expect(() => renderer.addMesh(mesh, { method: "facing" })).toThrow("needs smooth normals");
  mesh.material = new StandardMaterial("standard", scene);
  expect(() => renderer.addMesh(mesh, { method: "facing" })).toThrow("needs a PBRMaterial");
  mesh.getTotalIndices = () => 9e6;
  expect(() => renderer.addMesh(mesh, { method: "edges" })).toThrow("too large for edge lines");
  expect(renderer.getOutline(mesh)).toBe(outline);
  expect(() => CreateEdgeLines("lines", {})).toThrow("CreateEdgeLines: source must be a Mesh");
  expect(() => CreateEdgeLines("lines", { source: mesh, width: 2 })).toThrow('unknown option "width"');
  expect(() => count(grid(), { creaseAngle: -1 })).toThrow("creaseAngle must be");
});

import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isBuiltDoubleSided } from "../../../src/babylon/meshes.js";
import { measureFlatness } from "../../../src/mesh/flatness.js";
import { computeSmoothNormals } from "../../../src/mesh/smoothNormals.js";
import { outerSide } from "../../../src/mesh/surfaces.js";
import { VertexTable } from "../../../src/mesh/vertexTable.js";
import type { GeometryRecipe } from "../../../src/passes/geometryCache.js";

// A hull has no line to give a flat sheet, and from behind it shows as solid ink. A surface flatter than the first value
// is lined along its edges instead. Within any other surface, pieces flatter than the second are left out of the hull.
const sheetFlatness = 0.75;
const loosePieceFlatness = 0.9;

/** How the hull of one geometry departs from moving each vertex along its own normal. */
export class Inflation {
  /** A texel a vertex: the direction, or zero for its own normal, and 1 if it is left out. Absent while all are zero. */
  table?: VertexTable;

  constructor(readonly isSheet: boolean) {}

  /** The table's numbers. Asking for them makes the table. */
  dataFor(mesh: Mesh): Float32Array {
    return (this.table ??= new VertexTable(`${mesh.name} hull`, mesh.getScene(), mesh.getTotalVertices())).data;
  }

  dispose(): void {
    this.table?.dispose();
  }
}

/** The hull moves the vertices as they are drawn, so skinning on the CPU counts. */
const drawnSide = (mesh: Mesh) => ({
  ...outerSide(mesh),
  positions: mesh.getVerticesData("position")!,
  normals: mesh.getVerticesData("normal"),
});

function refresh(group: readonly Mesh[], inflations: readonly Inflation[]): void {
  const directions = computeSmoothNormals(group.map(drawnSide));
  let end = 0;
  group.forEach((mesh, part) => {
    const own = directions.subarray(end, (end += 3 * mesh.getTotalVertices()));
    if (!inflations[part].table && !own.some(Boolean)) return;
    const data = inflations[part].dataFor(mesh);
    for (let at = 0; at < own.length; at++) data[at + Math.floor(at / 3)] = own[at] || 0;
    inflations[part].table!.upload();
  });
}

function create(group: readonly Mesh[]): Inflation[] {
  const { whole, pieces } = measureFlatness(group.map(outerSide));
  let offset = 0;
  const inflations = group.map((mesh) => {
    const inflation = new Inflation(whole > sheetFlatness);
    const count = mesh.getTotalVertices();
    // The faces of a builder's inner side would show in front of the outer one.
    const outerCount = isBuiltDoubleSided(mesh) ? count / 2 : count;
    for (let vertex = 0; vertex < count && !inflation.isSheet; vertex++) {
      if (vertex >= outerCount || pieces[offset + vertex] > loosePieceFlatness)
        inflation.dataFor(mesh)[4 * vertex + 3] = 1;
    }
    offset += count;
    return inflation;
  });
  refresh(group, inflations);
  return inflations;
}

export const inflationRecipe: GeometryRecipe<Inflation> = { create, refresh };

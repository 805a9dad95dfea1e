import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { isSkinnedOnCpu } from "../../src/babylon/meshes.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import type { Triangles } from "../../src/mesh/triangles.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";
import { weldPositions } from "../../src/mesh/weld.js";
import { RepeatedGeometry } from "../../src/babylon/repeatedGeometry.js";
import type { GeometryRecipe } from "../../src/passes/geometryCache.js";
import { computeShapes, shapeSize, writeNormals } from "./shape.js";

/** The diagonal of a quad needs no fin if the cosine between its two triangles is above this. */
const flatCosine = 0.98;

/** Where the indices of one submesh lie: its hull, then its fins. */
export interface LayerRange {
  readonly sourceStart: number;
  readonly sourceCount: number;
  readonly start: number;
  readonly hullCount: number;
  readonly finCount: number;
}

/** The ends of each edge that gets a fin, once however many triangles share it. */
function finEdges({ positions, indices }: Triangles, start: number, end: number): number[] {
  const first = weldPositions(positions);
  const points = [new Vector3(), new Vector3(), new Vector3()];
  const sides = [new Vector3(), new Vector3(), new Vector3()];
  // For each edge: its ends, and the triangle's normal if it is that triangle's longest side.
  const edges = new Map<number, { a: number; b: number; diagonalOf: Vector3 | null }>();
  for (let triangle = start; triangle < end; triangle += 3) {
    points.forEach((point, corner) => point.fromArray(positions, 3 * indices[triangle + corner]));
    const lengths = sides.map((side, corner) => points[(corner + 1) % 3].subtractToRef(points[corner], side).length());
    const longest = lengths.indexOf(Math.max(...lengths));
    for (let corner = 0; corner < 3; corner++) {
      const a = indices[triangle + corner];
      const b = indices[triangle + ((corner + 1) % 3)];
      if (first[a] === first[b]) continue;
      const key = Math.min(first[a], first[b]) * first.length + Math.max(first[a], first[b]);
      const diagonalOf = corner === longest ? sides[0].cross(sides[1]).normalize() : null;
      const known = edges.get(key);
      if (!known) edges.set(key, { a, b, diagonalOf });
      else if (diagonalOf && known.diagonalOf && diagonalOf.dot(known.diagonalOf) > flatCosine) edges.delete(key);
    }
  }
  const ends: number[] = [];
  for (const { a, b } of edges.values()) ends.push(a, b);
  return ends;
}

/**
 * What the fur of one geometry is drawn from. Copy 0 of the vertices makes the hull and the feet of the fins, which
 * stand on the edges; copy 1 makes their tops. None of it depends on the number of shells.
 */
export class Layers {
  readonly geometry: RepeatedGeometry;
  readonly shapes: VertexTable;
  private readonly ranges: LayerRange[] = [];
  private indices = new Uint32Array();

  constructor(mesh: Mesh, shape: Float32Array) {
    this.geometry = new RepeatedGeometry(mesh.geometry!, 2);
    this.shapes = new VertexTable(`${mesh.name} fur`, mesh.getScene(), mesh.getTotalVertices(), shapeSize / 4);
    this.shapes.data.set(shape);
  }

  dispose(): void {
    this.geometry.dispose();
    this.shapes.dispose();
  }

  rangeOf(subMesh: SubMesh): LayerRange {
    const mesh = subMesh.getRenderingMesh();
    const start = mesh.isUnIndexed ? subMesh.verticesStart : subMesh.indexStart;
    const count = mesh.isUnIndexed ? subMesh.verticesCount : subMesh.indexCount;
    for (let index = 0; index < this.ranges.length; index++) {
      const range = this.ranges[index];
      if (range.sourceStart === start && range.sourceCount === count) return range;
    }
    return this.addRange(mesh, start, count);
  }

  private addRange(mesh: Mesh, sourceStart: number, sourceCount: number): LayerRange {
    const triangles = outerSide(mesh);
    const available = Math.max(Math.min(sourceCount, triangles.indices.length - sourceStart), 0);
    const end = sourceStart + available - (available % 3);
    const edges = finEdges(triangles, sourceStart, end);
    const start = this.indices.length;
    const range = { sourceStart, sourceCount, start, hullCount: end - sourceStart, finCount: 3 * edges.length };

    const indices = new Uint32Array(start + range.hullCount + range.finCount);
    indices.set(this.indices);
    indices.set(triangles.indices.slice(sourceStart, end), start);
    const top = this.geometry.vertexCount;
    for (let edge = 0; edge < edges.length; edge += 2) {
      const a = edges[edge];
      const b = edges[edge + 1];
      indices.set([a, b, b + top, a, b + top, a + top], start + range.hullCount + 3 * edge);
    }
    this.geometry.setIndices((this.indices = indices));
    this.ranges.push(range);
    return range;
  }
}

export const layersRecipe: GeometryRecipe<Layers> = {
  create: (group) => computeShapes(group).map((shape, index) => new Layers(group[index], shape)),
  refresh(group, layers) {
    // Such fur is drawn from the rest pose.
    if (group.every(isSkinnedOnCpu)) return;
    writeNormals(
      group.map(outerSide),
      layers.map(({ shapes }) => shapes.data),
    );
    for (const { shapes } of layers) shapes.upload();
  },
};

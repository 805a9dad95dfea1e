import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { releaseIndexBuffer } from "../../../src/babylon/bufferlessDraw.js";
import { versionsOf } from "../../../src/babylon/geometryVersions.js";
import { apexCorner, nextCorner } from "../../../src/mesh/triangles.js";
import { maxTableTexels, VertexTable } from "../../../src/mesh/vertexTable.js";
import { pulledKinds } from "../../../src/shading/passInputs.js";
import { morphedDataOf, morphStateOf } from "./morphs.js";
import type { Edges } from "./selectEdges.js";
import type { Surface } from "./surface.js";

/** The attributes that a vertex of this mesh needs a texel for. */
const kindsOf = (mesh: Mesh): string[] => pulledKinds.filter((kind) => mesh.isVerticesDataPresent(kind));

/** Whether the texture would hold the mesh even if no two triangles shared an edge. */
export const fitsTexture = (mesh: Mesh): boolean =>
  2 * (mesh.getTotalIndices() || mesh.getTotalVertices()) + kindsOf(mesh).length * mesh.getTotalVertices() <=
  maxTableTexels(mesh.getScene());

function quadIndices(count: number): Uint32Array {
  const indices = new Uint32Array(6 * count);
  for (let at = 0, corner = 0; at < indices.length; at += 6, corner += 4) {
    indices[at] = corner;
    indices[at + 1] = indices[at + 4] = corner + 1;
    indices[at + 2] = indices[at + 3] = corner + 2;
    indices[at + 5] = corner + 3;
  }
  return indices;
}

/** The apex of a face in a neighbouring mesh. */
interface Guest {
  readonly record: number;
  readonly anchorCorner: number;
  readonly apexCorner: number;
}

/**
 * The edges of one mesh on the GPU. A float texture holds two texels an edge, (A, B, C, D or C again) and (weight, stroke fraction
 * at A and at B, whether the faces agree in winding), and then a record for each vertex that an edge uses: a texel for
 * each attribute, the position's with the vertex's index as its fourth number.
 */
export class RibbonData {
  readonly table: VertexTable;
  readonly layout: Vector4;
  readonly slots: [Vector4, Vector4];
  /** The first edge of each submesh, and then the number of edges. */
  readonly firstEdge: number[];
  indexBuffer!: DataBuffer;
  readonly dispose: () => void;
  private readonly kinds: string[];
  /** The mesh's vertex for each record, or −1 for a guest. */
  private readonly vertices: number[] = [];
  private readonly geometry: Geometry;
  private readonly morphs: MorphTargetManager | null;
  private revision: number;
  private morphState = 0;

  /** The edges from `from` to `to` are those of mesh `part`. There must be some. */
  constructor(surface: Surface, edges: Edges, fractions: Float32Array, part: number, from: number, to: number) {
    const { meshes, firstVertex, corners, welded, partOf, subMeshOf } = surface;
    const mesh = meshes[part];
    const count = to - from;
    const { vertices } = this;
    const records = new Int32Array(mesh.getTotalVertices()).fill(-1);
    const recordOf = (corner: number) => {
      const vertex = corners[corner] - firstVertex[part];
      return records[vertex] < 0 ? (records[vertex] = vertices.push(vertex) - 1) : records[vertex];
    };

    const table = new Float32Array(8 * count);
    const guests: Guest[] = [];
    const firstEdge = (this.firstEdge = Array<number>(mesh.subMeshes.length + 1).fill(0));
    for (let edge = from, at = 0; edge < to; edge++, at += 8) {
      const h = edges.halfEdges[edge];
      const twin = edges.twins[h] < 0 ? h : edges.twins[h];
      const isOwn = partOf[(twin / 3) | 0] === part;
      table[at] = recordOf(h);
      table[at + 1] = recordOf(nextCorner(h));
      table[at + 2] = recordOf(apexCorner(h));
      table[at + 3] = isOwn ? recordOf(apexCorner(twin)) : vertices.push(-1) - 1;
      if (!isOwn) guests.push({ record: table[at + 3], anchorCorner: h, apexCorner: apexCorner(twin) });
      table[at + 4] = edges.weights[edge];
      table[at + 5] = fractions[2 * edge];
      table[at + 6] = fractions[2 * edge + 1];
      table[at + 7] = +(twin === h || welded[h] !== welded[twin]);
      firstEdge[subMeshOf[(h / 3) | 0] + 1]++;
    }
    for (let index = 1; index < firstEdge.length; index++) firstEdge[index] += firstEdge[index - 1];

    const kinds = (this.kinds = kindsOf(mesh));
    const size = 2 * count + kinds.length * vertices.length;
    this.table = new VertexTable(`${mesh.name} edges`, mesh.getScene(), size);
    this.layout = new Vector4(this.table.shape.x, this.table.shape.y, 2 * count, kinds.length);
    const slots = pulledKinds.map((kind) => Math.max(kinds.indexOf(kind), 0));
    this.slots = [Vector4.FromArray(slots, 1), Vector4.FromArray(slots, 5)];
    this.table.data.set(table);
    this.geometry = mesh.geometry!;
    this.morphs = mesh.morphTargetManager;
    this.revision = versionsOf(this.geometry).vertices;
    this.copyVertices();
    this.copyGuests(surface, mesh, guests, recordOf);

    const engine = mesh.getEngine();
    const createIndices = () => void (this.indexBuffer = engine.createIndexBuffer(quadIndices(count)));
    createIndices();
    const restored = engine.onContextRestoredObservable.add(createIndices);
    this.dispose = () => {
      restored.remove();
      releaseIndexBuffer(engine, this.indexBuffer);
      this.table.dispose();
    };
  }

  /** Shaders can read the morphs of other vertices only from a texture. Targets in attributes are applied here. */
  get holdsMorphs(): boolean {
    return !!this.morphs && !this.morphs.isUsingTextureForTargets;
  }

  /** Follows those morphs, and vertices that the application, or skinning on the CPU, has rewritten. */
  refresh(): void {
    const revision = versionsOf(this.geometry).vertices;
    const morphState = this.holdsMorphs ? morphStateOf(this.morphs!) : 0;
    if (revision === this.revision && morphState === this.morphState) return;
    this.morphState = morphState;
    this.revision = revision;
    this.copyVertices();
    this.table.upload();
  }

  private offsetOf(record: number, slot = 0): number {
    return 4 * (this.layout.z + record * this.layout.w + slot);
  }

  private copyVertices(): void {
    const { vertices, geometry } = this;
    const texels = this.table.data;
    this.kinds.forEach((kind, slot) => {
      const data = geometry.getVerticesData(kind);
      const size = geometry.getVertexBuffer(kind)?.getSize() ?? 0;
      const stride = 4 * this.kinds.length;
      for (let record = 0, at = this.offsetOf(0, slot) | 0; data && record < vertices.length; record++, at += stride) {
        const vertex = vertices[record];
        if (vertex < 0) continue;
        // An opaque alpha for colours that have none.
        texels[at + 3] = slot ? 1 : vertex;
        for (let axis = 0; axis < size; axis++) texels[at + axis] = data[size * vertex + axis];
      }
      if (data && this.holdsMorphs) this.addMorphs(kind, slot, data, size);
    });
  }

  private addMorphs(kind: string, slot: number, rest: FloatArray, size: number): void {
    const { vertices, morphs } = this;
    for (let index = 0; index < morphs!.numTargets; index++) {
      const target = morphs!.getTarget(index);
      const data = target.influence ? morphedDataOf(target, kind) : null;
      for (let record = 0; data && record < vertices.length; record++) {
        for (let axis = 0, from = size * vertices[record]; from >= 0 && axis < size; axis++) {
          this.table.data[this.offsetOf(record, slot) + axis] +=
            (data[from + axis] - rest[from + axis]) * target.influence;
        }
      }
    }
  }

  /** A guest is a copy of A with the step from A as its position, and its own bones if the skeleton is shared. */
  private copyGuests(surface: Surface, mesh: Mesh, guests: Guest[], recordOf: (corner: number) => number): void {
    if (!guests.length) return;
    const { meshes, firstVertex, corners, positions, partOf } = surface;
    const texels = this.table.data;
    const skins = new Map<Mesh, (ArrayLike<number> | null)[]>();
    for (const { record, anchorCorner, apexCorner } of guests) {
      const at = this.offsetOf(record);
      const anchor = recordOf(anchorCorner);
      texels.copyWithin(at, this.offsetOf(anchor), this.offsetOf(anchor + 1));
      for (let axis = 0; axis < 3; axis++)
        texels[at + axis] = positions[3 * corners[apexCorner] + axis] - positions[3 * corners[anchorCorner] + axis];
      texels[at + 3] = -1;

      const part = partOf[(apexCorner / 3) | 0];
      const other = meshes[part];
      if (other.skeleton !== mesh.skeleton) continue;
      const skin =
        skins.get(other) ??
        this.kinds.map((kind) => (kind.startsWith("matrices") ? other.getVerticesData(kind) : null));
      skins.set(other, skin);
      const vertex = corners[apexCorner] - firstVertex[part];
      skin.forEach((data, slot) => {
        for (let axis = 0; data && axis < 4; axis++) texels[at + 4 * slot + axis] = data[4 * vertex + axis];
      });
    }
  }
}

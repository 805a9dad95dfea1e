import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { apexCorner, nextCorner } from "../../../src/mesh/triangles.js";
import { pulledKinds } from "../../../src/shading/passInputs.js";
import type { Edges } from "./selectEdges.js";
import type { Surface } from "./surface.js";

/** The texture's largest side. Shaders count its texels in floats, which are exact up to the square of this. */
const maxSide = 4096;

/** The attributes that a vertex of this mesh needs a texel for. */
const kindsOf = (mesh: Mesh): string[] => pulledKinds.filter((kind) => mesh.isVerticesDataPresent(kind));

/** Whether the texture would hold the mesh even if no two triangles shared an edge. */
export const fitsTexture = (mesh: Mesh): boolean =>
  2 * (mesh.getTotalIndices() || mesh.getTotalVertices()) + kindsOf(mesh).length * mesh.getTotalVertices() <=
  maxSide ** 2;

interface Revisions {
  vertices: number;
  indices: number;
}

const revisions = /* @__PURE__ */ new WeakMap<Geometry, Revisions>();

/** Counts the changes to a geometry. Babylon offers one callback for them, which is passed on. */
export function revisionsOf(geometry: Geometry): Revisions {
  let counts = revisions.get(geometry);
  if (counts) return counts;
  revisions.set(geometry, (counts = { vertices: 0, indices: 0 }));
  const previous = geometry.onGeometryUpdated as Geometry["onGeometryUpdated"] | undefined;
  geometry.onGeometryUpdated = (_, kind) => {
    if (!kind) counts.indices++;
    else if (pulledKinds.includes(kind)) counts.vertices++;
    previous?.(geometry, kind);
  };
  return counts;
}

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
  readonly texture: RawTexture;
  readonly layout: Vector4;
  readonly slots: [Vector4, Vector4];
  /** The first edge of each submesh, and then the number of edges. */
  readonly firstEdge: number[];
  indexBuffer!: DataBuffer;
  readonly dispose: () => void;
  private readonly texels: Float32Array;
  private readonly kinds: string[];
  /** The mesh's vertex for each record, or −1 for a guest. */
  private readonly vertices: number[] = [];
  private readonly geometry: Geometry;
  private revision: number;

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
    // Dividing by a power of two is exact.
    const width = 2 ** Math.ceil(Math.log2(size) / 2);
    const height = Math.ceil(size / width);
    this.layout = new Vector4(width, height, 2 * count, kinds.length);
    const slots = pulledKinds.map((kind) => Math.max(kinds.indexOf(kind), 0));
    this.slots = [Vector4.FromArray(slots, 1), Vector4.FromArray(slots, 5)];
    const texels = (this.texels = new Float32Array(4 * width * height));
    texels.set(table);
    this.geometry = mesh.geometry!;
    this.revision = revisionsOf(this.geometry).vertices;
    this.copyVertices();
    this.copyGuests(surface, mesh, guests, recordOf);

    const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
    this.texture = RawTexture.CreateRGBATexture(texels, width, height, mesh.getScene(), false, false, nearest, float);
    this.texture.name = `${mesh.name} edges`;
    const engine = mesh.getEngine();
    const createIndices = () => void (this.indexBuffer = engine.createIndexBuffer(quadIndices(count)));
    createIndices();
    const restored = engine.onContextRestoredObservable.add(createIndices);
    this.dispose = () => {
      restored.remove();
      engine._releaseBuffer(this.indexBuffer);
      this.texture.dispose();
    };
  }

  /** Follows vertices that the application, or skinning on the CPU, has rewritten. */
  refresh(): void {
    const revision = revisionsOf(this.geometry).vertices;
    if (revision === this.revision) return;
    this.revision = revision;
    this.copyVertices();
    this.texture.update(this.texels);
  }

  private offsetOf(record: number, slot = 0): number {
    return 4 * (this.layout.z + record * this.layout.w + slot);
  }

  private copyVertices(): void {
    const { texels, vertices, geometry } = this;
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
    });
  }

  /** A guest is a copy of A with the step from A as its position, and its own bones if the skeleton is shared. */
  private copyGuests(surface: Surface, mesh: Mesh, guests: Guest[], recordOf: (corner: number) => number): void {
    if (!guests.length) return;
    const { meshes, firstVertex, corners, positions, partOf } = surface;
    const { texels } = this;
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

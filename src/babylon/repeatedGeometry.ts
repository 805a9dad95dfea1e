import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { isSkinnedOnCpu, restDataOf, skinInShaders } from "./meshes.js";
import { fitVertexBuffers } from "./vertexBuffers.js";

/** One attribute, repeated. */
interface Copy {
  readonly buffer: VertexBuffer;
  readonly data: Float32Array;
}

/** The members of a Geometry that drawing reads. */
interface View {
  _totalVertices: number;
  onGeometryUpdated: undefined;
  _vertexBuffers: Record<string, VertexBuffer>;
  _indexBuffer: DataBuffer | null;
  _vertexArrayObjects: Record<string, WebGLVertexArrayObject> | undefined;
}

/**
 * The vertices of a geometry several times over, with other indices, to stand in for it during a pass. The mesh is
 * drawn as ever, with its bones, lights and instances, and its own geometry is never changed. A mesh that is skinned on
 * the CPU is drawn from its rest pose and skinned in the shader. That needs the input `repeatedVertices` for morphs.
 */
export class RepeatedGeometry {
  readonly vertexCount: number;
  private readonly view: View;
  private readonly copies = new Map<string, Copy>();
  /** The buffers of the source that the view was made from. */
  private readonly seen = new Map<string, VertexBuffer>();
  private readonly saved = { indexStart: 0, indexCount: 0, isUnIndexed: false, isSkinnedOnCpu: false };
  private renderId = -1;

  constructor(
    private readonly source: Geometry,
    private readonly count: number,
  ) {
    this.vertexCount = source.getTotalVertices();
    const own: View = {
      _totalVertices: this.vertexCount * count,
      onGeometryUpdated: undefined,
      _vertexBuffers: {},
      _indexBuffer: null,
      _vertexArrayObjects: undefined,
    };
    this.view = Object.assign(Object.create(source) as object, own);
    this.forgetBindings();
  }

  /** Gives every copy of the vertices an attribute, in place of any of that kind. */
  private setAttribute(kind: string, values: ArrayLike<number>, size: number, updatable: boolean): void {
    const data = new Float32Array(size * this.vertexCount * this.count);
    data.set(values.length > size * this.vertexCount ? Array.from(values).slice(0, size * this.vertexCount) : values);
    this.repeat(data);
    this.releaseAttribute(kind);
    const buffer = new VertexBuffer(this.source.getEngine(), data, kind, { size, stride: size, updatable });
    this.copies.set(kind, { buffer, data });
    this.view._vertexBuffers[kind] = buffer;
    this.forgetBindings();
  }

  setIndices(indices: Uint32Array): void {
    this.releaseIndices();
    this.view._indexBuffer = this.source.getEngine().createIndexBuffer(indices);
    this.forgetBindings();
  }

  /** Follows the source's vertex buffers: new and removed ones, and new contents of updatable ones. */
  private update(mesh: Mesh): void {
    const buffers = this.source.getVertexBuffers();
    if (!buffers) return;
    // Comparing every value is dear, so it is done once for all the passes and meshes of a render.
    const renderId = this.source.getScene().getRenderId();
    const isNewRender = renderId !== this.renderId;
    this.renderId = renderId;
    let count = 0;
    let isRenewed = false;
    for (const kind in buffers) {
      const buffer = buffers[kind];
      if (!buffer) continue;
      count++;
      if (this.seen.get(kind) === buffer) {
        if (isNewRender && buffer.isUpdatable() && !buffer.getIsInstanced()) this.refresh(mesh, kind);
        continue;
      }
      this.seen.set(kind, buffer);
      isRenewed = true;
      if (buffer.getIsInstanced()) {
        this.view._vertexBuffers[kind] = buffer;
        this.forgetBindings();
      } else this.setAttribute(kind, restDataOf(mesh, kind) ?? [], buffer.getSize(), buffer.isUpdatable());
    }
    if (count < this.seen.size) for (const kind of this.seen.keys()) if (!buffers[kind]) this.removeAttribute(kind);
    // Each copy has a buffer of its own, even where the source interleaves them.
    if (isRenewed) fitVertexBuffers(this.view as unknown as Geometry, true);
  }

  /** Has the submesh draw a range of these indices until `end`. */
  begin(subMesh: SubMesh, indexStart: number, indexCount: number): void {
    const mesh = subMesh.getRenderingMesh();
    this.update(mesh);
    this.saved.isSkinnedOnCpu = isSkinnedOnCpu(mesh);
    if (this.saved.isSkinnedOnCpu) skinInShaders(mesh, true);
    this.saved.indexStart = subMesh.indexStart;
    this.saved.indexCount = subMesh.indexCount;
    this.saved.isUnIndexed = mesh._unIndexed;
    subMesh.indexStart = indexStart;
    subMesh.indexCount = indexCount;
    mesh._unIndexed = false;
    mesh._geometry = this.view as unknown as Geometry;
  }

  end(subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    subMesh.indexStart = this.saved.indexStart;
    subMesh.indexCount = this.saved.indexCount;
    mesh._unIndexed = this.saved.isUnIndexed;
    mesh._geometry = this.source;
    if (this.saved.isSkinnedOnCpu) skinInShaders(mesh, false);
  }

  dispose(): void {
    for (const kind of this.copies.keys()) this.releaseAttribute(kind);
    this.releaseIndices();
    this.forgetBindings();
  }

  /** The view's buffer, which may have been packed with others since it was copied. */
  private releaseAttribute(kind: string): void {
    if (this.copies.has(kind)) this.view._vertexBuffers[kind].dispose();
  }

  private removeAttribute(kind: string): void {
    this.releaseAttribute(kind);
    this.copies.delete(kind);
    this.seen.delete(kind);
    delete this.view._vertexBuffers[kind];
    this.forgetBindings();
  }

  private repeat(data: Float32Array): void {
    const length = data.length / this.count;
    for (let copy = 1; copy < this.count; copy++) data.copyWithin(copy * length, 0, length);
  }

  /** Babylon does not announce an update, so the values are compared. */
  private refresh(mesh: Mesh, kind: string): void {
    const { buffer, data } = this.copies.get(kind)!;
    const values = restDataOf(mesh, kind);
    if (!values) return;
    let isChanged = false;
    for (let index = 0; index < data.length / this.count; index++) {
      isChanged ||= data[index] !== Math.fround(values[index]);
      data[index] = values[index];
    }
    if (!isChanged) return;
    this.repeat(data);
    buffer.update(data);
  }

  private releaseIndices(): void {
    if (this.view._indexBuffer) this.source.getEngine()._releaseBuffer(this.view._indexBuffer);
    this.view._indexBuffer = null;
  }

  /** WebGL records which buffers each shader reads, in the geometry or, for instances, in the mesh. */
  private forgetBindings(): void {
    const { view, source } = this;
    (view as unknown as { _disposeVertexArrayObjects(): void })._disposeVertexArrayObjects();
    view._vertexArrayObjects = source.getEngine().getCaps().vertexArrayObject ? {} : undefined;
  }
}

import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";

type Buffers = Record<string, VertexBuffer | null>;

export const releaseIndexBuffer = (engine: AbstractEngine, buffer: DataBuffer): void =>
  void engine._releaseBuffer(buffer);

/**
 * Has a mesh draw other triangles than its own, for a shader that finds its vertices by their indices. Only the last
 * step of a draw is replaced, so Babylon still gathers and uploads the instances.
 */
export class BufferlessDraw {
  private readonly buffers = new WeakMap<Effect, Buffers>();
  private zeros?: VertexBuffer;
  private mesh!: Mesh;
  private indices!: DataBuffer;
  private original!: Mesh["_draw"];
  private start = 0;
  private count = 0;
  private readonly lost: Observer<AbstractEngine>;

  constructor(private readonly engine: AbstractEngine) {
    // Babylon restores only the buffers of geometries.
    this.lost = engine.onContextLostObservable.add(() => (this.zeros = undefined));
  }

  /** Until `end`, the mesh draws this range of indices. */
  begin(mesh: Mesh, indices: DataBuffer, start: number, count: number): void {
    this.mesh = mesh;
    this.indices = indices;
    this.start = start;
    this.count = count;
    // eslint-disable-next-line @typescript-eslint/unbound-method
    this.original = mesh._draw;
    mesh._draw = this.draw;
  }

  end(): void {
    this.mesh._draw = this.original;
  }

  dispose(): void {
    this.lost.remove();
    this.zeros?.dispose();
  }

  private readonly draw = (subMesh: SubMesh, _fillMode: number, instances?: number): Mesh => {
    const { engine, mesh } = this;
    const effect = subMesh.effect!;
    let buffers = this.buffers.get(effect);
    if (!buffers) this.buffers.set(effect, (buffers = {}));
    // The indices may run past the mesh's vertices, so only the buffers of instances stay bound.
    const ofInstances = instances && !mesh.hasThinInstances ? mesh._userInstancedBuffersStorage?.vertexBuffers : null;
    for (const kind of effect.getAttributesNames()) {
      const own = ofInstances?.[kind] ?? mesh.geometry!.getVertexBuffer(kind);
      buffers[kind] = own?.getIsInstanced() ? own : this.standIn();
    }
    engine.bindBuffers(buffers, this.indices, effect);
    engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, this.start, this.count, instances);
    return mesh;
  };

  /** WebGL reads a constant for an attribute without a buffer. WebGPU needs a buffer, and repeats one of stride 0. */
  private standIn(): VertexBuffer | null {
    if (!this.zeros && this.engine.isWebGPU) {
      this.zeros = Object.assign(new VertexBuffer(this.engine, [0, 0, 0, 0], "zeros", { size: 4 }), { byteStride: 0 });
    }
    return this.zeros ?? null;
  }
}

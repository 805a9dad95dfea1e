import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";

/** Instances may add a matrix, the last frame's matrix and a colour, which are not the geometry's. */
const instanceBuffers = 3;

/** Attributes share a slot only if they are interleaved, not if they follow one another in a buffer. */
const count = (parts: VertexBuffer[]) =>
  new Set(parts.map((part) => (part.byteOffset < part.byteStride ? part.getWrapperBuffer() : part))).size;

/**
 * WebGPU offers a draw eight vertex buffers, and one draw with more blanks the whole canvas. Where a geometry could
 * need more, this has its fixed attributes share one. Their values stay as they are.
 */
export function fitVertexBuffers(geometry: Geometry, isInstanced: boolean): void {
  const engine = geometry.getEngine();
  if (!engine.isWebGPU) return;
  const all = Object.values(geometry.getVertexBuffers() ?? {}).filter((part) => part && !part.getIsInstanced());
  if (count(all) + (isInstanced ? instanceBuffers : 0) <= (engine as WebGPUEngine).currentLimits.maxVertexBuffers)
    return;
  // New positions would make Babylon replace the mesh's submeshes.
  const parts = all.filter((part) => !part.isUpdatable() && part.getKind() !== "position");
  if (count(parts) < 2) return;

  const vertices = geometry.getTotalVertices();
  const stride = parts.reduce((sum, part) => sum + part.getSize(), 0);
  const data = new Float32Array(vertices * stride);
  let end = 0;
  const layouts = parts.map((part) => {
    const size = part.getSize();
    const offset = (end += size) - size;
    part.forEach(vertices * size, (value, at) => (data[Math.floor(at / size) * stride + offset + (at % size)] = value));
    return { offset, size, stride, takeBufferOwnership: true };
  });
  const buffer = new Buffer(engine, data, false, stride);
  parts.forEach((part, at) =>
    geometry.setVerticesBuffer(new VertexBuffer(engine, buffer, part.getKind(), layouts[at])),
  );
}

import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** In the order in which the shader asks for them, since Babylon joins only neighbours. */
const kinds = ["normal", "tangent", "uv", "uv2"];

/** Has a mesh's fixed attributes share a buffer. WebGPU offers eight, and skinned, instanced cards would need more. */
export function interleave(mesh: Mesh): void {
  const parts = kinds.flatMap((kind) => mesh.getVertexBuffer(kind) ?? []).filter((part) => !part.isUpdatable());
  if (new Set(parts.map((part) => part.getWrapperBuffer())).size < 2) return;
  const count = mesh.getTotalVertices();
  const stride = parts.reduce((sum, part) => sum + part.getSize(), 0);
  const data = new Float32Array(count * stride);
  const starts = parts.map((_, index) => parts.slice(0, index).reduce((sum, part) => sum + part.getSize(), 0));
  parts.forEach((part, index) => {
    const size = part.getSize();
    part.forEach(
      count * size,
      (value, at) => (data[Math.floor(at / size) * stride + starts[index] + (at % size)] = value),
    );
  });
  const buffer = new Buffer(mesh.getEngine(), data, false, stride);
  parts.forEach((part, index) => {
    const layout = { offset: starts[index], size: part.getSize(), stride, takeBufferOwnership: true };
    mesh.setVerticesBuffer(new VertexBuffer(mesh.getEngine(), buffer, part.getKind(), layout));
  });
}

// Helps a geometry whose vertices are stored in a form that only a plugin's shader can read.
import type { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { FloatArray } from "@babylonjs/core/types.js";

export interface PackedPositions {
  /** Must own its buffer. */
  readonly view: VertexBuffer;
  readonly count: number;
  readonly bounds: { min: Vector3; size: Vector3 };
  /** The true positions, for bounds, saving and users. */
  unpack(vertices: number): FloatArray;
  /** Receives what `updateVerticesData` is given. */
  onUpdate(positions: FloatArray): void;
}

/** Gives a geometry its first positions, or replaces them by a packed form of the same points. */
export function setPackedPositions(geometry: Geometry, packed: PackedPositions): void {
  const { view, count, bounds } = packed;
  view.getFloatData = (vertices) => packed.unpack(vertices);
  view.update = (positions) => packed.onUpdate(positions as FloatArray);
  const previous = geometry.getVertexBuffer("position");
  if (previous) {
    // This happens within a frame, where Babylon's setter would replace the submesh that is being drawn.
    previous.dispose();
    view.getWrapperBuffer()._increaseReferences();
    geometry.getVertexBuffers()!.position = view;
    return;
  }
  // Babylon would otherwise unpack every vertex to measure them.
  geometry._boundingInfo = new BoundingInfo(bounds.min, bounds.min.add(bounds.size));
  geometry.useBoundingInfoFromGeometry = true;
  geometry.setVerticesBuffer(view, count);
  geometry.useBoundingInfoFromGeometry = false;
}

/** A geometry has no observable for this. */
export function beforeGeometryIsDisposed(geometry: Geometry, callback: () => void): void {
  const dispose = geometry.dispose.bind(geometry);
  geometry.dispose = () => (callback(), dispose());
}

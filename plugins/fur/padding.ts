import type { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Vector3, type Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { axisLength, meanScale, type Fit } from "./fit.js";

/** A box that the fur has enlarged. */
interface Padding {
  margin: number;
  readonly min: Vector3;
  readonly max: Vector3;
}

const paddings = /* @__PURE__ */ new WeakMap<BoundingInfo, Padding>();

/** Keeps a box `margin` larger than Babylon or the user last made it. */
function pad(info: BoundingInfo, margin: number, world: Matrix): void {
  if (info.isLocked) return;
  let padding = paddings.get(info);
  if (!padding) paddings.set(info, (padding = { margin: 0, min: new Vector3(), max: new Vector3() }));
  const isOurs = padding.min.equals(info.minimum) && padding.max.equals(info.maximum);
  const growth = margin - (isOurs ? padding.margin : 0);
  // Rounding makes the scale of a turning mesh waver.
  if (Math.abs(growth) <= 1e-4 * margin) return;
  padding.margin = margin;
  padding.min.copyFrom(info.minimum).addInPlaceFromFloats(-growth, -growth, -growth);
  padding.max.copyFrom(info.maximum).addInPlaceFromFloats(growth, growth, growth);
  info.reConstruct(padding.min, padding.max, world);
}

/**
 * Grows the bounds of a mesh by its fur's length or, without a fit, restores them.
 * @param length in world units, or null for the automatic one
 */
export function padBounds(mesh: AbstractMesh, fit: Fit | null, length: number | null): void {
  const world = mesh.getWorldMatrix();
  const scale = Math.min(axisLength(world, 0), axisLength(world, 1), axisLength(world, 2));
  const margin = fit && scale ? (length ?? fit.localLength * meanScale(world)) / scale : 0;
  pad(mesh.getBoundingInfo(), margin, world);
  if (mesh.subMeshes?.length > 1) for (const subMesh of mesh.subMeshes) pad(subMesh.getBoundingInfo(), margin, world);
}

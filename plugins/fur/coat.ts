import type { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { axisLength, meanScale, type Fit } from "./fit.js";
import type { Fur } from "./fur.js";

/** The spring that pulls strands after their roots: its stiffness as radians a second, and its damping ratio. */
const stiffness = 16;
const damping = 0.4;

/** A box that the fur has enlarged. */
interface Padding {
  margin: number;
  readonly min: Vector3;
  readonly max: Vector3;
}

/** The trail of a mesh at rest. Babylon uploads a material's uniforms again for any other matrix, even an equal one. */
export const still = /* @__PURE__ */ Matrix.Zero();

const paddings = /* @__PURE__ */ new WeakMap<BoundingInfo, Padding>();
const inverse = /* @__PURE__ */ new Matrix();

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

/** The fur on one mesh or instance, and what follows that mesh from frame to frame. */
export class Coat {
  private readonly offsets = Matrix.Zero();
  private readonly follower: Float64Array;
  private readonly velocity = new Float64Array(16);
  private isMoving = false;
  private hasMoved = false;

  constructor(
    readonly mesh: AbstractMesh,
    readonly fur: Fur,
    readonly fit: Fit,
  ) {
    this.follower = Float64Array.from(mesh.getWorldMatrix().m);
  }

  /** From a world position to where that point of the mesh was a moment ago, relative to it. */
  get trail(): Matrix {
    return this.isMoving ? this.offsets : still;
  }

  /** Grows the bounds of the mesh by the fur's length, or with `isOn` false restores them. */
  padBounds(isOn = this.fur.isEnabled): void {
    const { mesh } = this;
    const world = mesh.getWorldMatrix();
    const { length } = this.fur.parameters.values;
    const scale = Math.min(axisLength(world, 0), axisLength(world, 1), axisLength(world, 2));
    const margin = isOn && scale ? (length ?? this.fit.localLength * meanScale(world)) / scale : 0;
    pad(mesh.getBoundingInfo(), margin, world);
    if (mesh.subMeshes?.length > 1) for (const subMesh of mesh.subMeshes) pad(subMesh.getBoundingInfo(), margin, world);
  }

  /** Moves a damped spring after the world matrix, by the exact solution, which is stable at any frame rate. */
  follow(seconds: number): void {
    const { follower, velocity, offsets: trail } = this;
    const world = this.mesh.getWorldMatrix();
    const target = world.m;
    // Wherever the mesh is put before its first frame, it did not travel there.
    if (!this.hasMoved) follower.set(target);
    this.hasMoved = true;
    let isMoving = this.isMoving;
    for (let index = 0; index < 15 && !isMoving; index++) isMoving = follower[index] !== target[index];
    if (!isMoving) return;

    const frequency = stiffness * Math.sqrt(1 - damping ** 2);
    const decay = Math.exp(-damping * stiffness * seconds);
    const cos = decay * Math.cos(frequency * seconds);
    const sin = (decay * Math.sin(frequency * seconds)) / frequency;
    const offsets = trail.asArray();
    let energy = 0;
    for (let index = 0; index < 16; index++) {
      const offset = follower[index] - target[index];
      offsets[index] = offset * cos + (velocity[index] + damping * stiffness * offset) * sin;
      velocity[index] = velocity[index] * cos - stiffness * (stiffness * offset + damping * velocity[index]) * sin;
      follower[index] = target[index] + offsets[index];
      energy += Math.abs(offsets[index]) + Math.abs(velocity[index]);
    }
    this.isMoving = energy > 1e-6 * axisLength(world, 0);
    if (!this.isMoving) {
      follower.set(target);
      velocity.fill(0);
      return;
    }
    trail.markAsUpdated();
    world.invertToRef(inverse).multiplyToRef(trail, trail);
  }
}

// Where the roots of the fur were a moment ago, which its tips trail toward.
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";

/** The spring that pulls strands after their roots: its stiffness as radians a second, and its damping ratio. */
const stiffness = 16;
const damping = 0.4;
/** A step is a teleport if it is this many times as long as the one before, and longer than `reach`. */
const suddenness = 4;

/** Matrices that follow others on damped springs. */
export class Follower {
  /** The followers less their targets. All zero at rest. */
  readonly offsets: Float32Array;
  isMoving = false;
  private readonly targets: Float64Array;
  private readonly velocities: Float64Array;
  private frame = NaN;
  private lastStep = 0;

  constructor(length: number, offsets: Float32Array = new Float32Array(length)) {
    this.offsets = offsets;
    this.targets = new Float64Array(length);
    this.velocities = new Float64Array(length);
  }

  /**
   * Moves on to the scene's frame, by the exact solution, which is stable at any frame rate.
   * @param reach the longest sudden step of a translation that is still a movement
   * @returns whether the offsets have changed
   */
  follow(scene: Scene, now: ArrayLike<number>, reach: number): boolean {
    const { offsets, targets, velocities } = this;
    const frame = scene.getFrameId();
    if (frame === this.frame) return false;
    // Wherever the mesh was put while its fur was not drawn, it did not travel there.
    const wasDrawn = frame === this.frame + 1;
    this.frame = frame;
    let step = 0;
    let isChanged = this.isMoving;
    for (let index = 0; index < targets.length; index++) {
      const distance = Math.abs(now[index] - targets[index]);
      isChanged ||= distance !== 0;
      if (index % 16 >= 12) step = Math.max(step, distance);
    }
    const isTravel = wasDrawn && step <= Math.max(reach, suddenness * this.lastStep);
    this.lastStep = isTravel ? step : 0;
    if (!isChanged) return false;

    const seconds = scene.getAnimationRatio() / 60;
    const frequency = stiffness * Math.sqrt(1 - damping ** 2);
    const decay = Math.exp(-damping * stiffness * seconds);
    const cos = decay * Math.cos(frequency * seconds);
    const sin = (decay * Math.sin(frequency * seconds)) / frequency;
    let energy = 0;
    for (let index = 0; index < targets.length; index++) {
      const offset = offsets[index] + targets[index] - now[index];
      offsets[index] = offset * cos + (velocities[index] + damping * stiffness * offset) * sin;
      velocities[index] =
        velocities[index] * cos - stiffness * (stiffness * offset + damping * velocities[index]) * sin;
      targets[index] = now[index];
      energy += Math.abs(offsets[index]) + Math.abs(velocities[index]);
    }
    this.isMoving = isTravel && energy > 1e-6 * reach;
    if (!this.isMoving) {
      offsets.fill(0);
      velocities.fill(0);
    }
    return true;
  }
}

/** The trail of a mesh at rest. Equal matrices are sent to the shader only once if they are the same object. */
export const still = /* @__PURE__ */ Matrix.Zero();

const inverse = /* @__PURE__ */ new Matrix();

/** Follows a scene's meshes and skeletons while their fur is drawn. */
export class Inertia {
  private readonly meshes = new WeakMap<AbstractMesh, { follower: Follower; trail: Matrix }>();
  private readonly skeletons = new Map<Skeleton, { follower: Follower; table: VertexTable; count: number }>();

  constructor(private readonly scene: Scene) {}

  /**
   * From a world position to where that point of the mesh was a moment ago, relative to it.
   * @param reach about half the model's size, in world units
   */
  trailOf(placed: AbstractMesh, reach: number): Matrix {
    let known = this.meshes.get(placed);
    if (!known) this.meshes.set(placed, (known = { follower: new Follower(16), trail: new Matrix() }));
    const { follower, trail } = known;
    const world = placed.getWorldMatrix();
    if (follower.follow(this.scene, world.m, reach) && follower.isMoving) {
      world.invertToRef(inverse).multiplyToRef(Matrix.FromArrayToRef(follower.offsets, 0, trail), trail);
    }
    return follower.isMoving ? trail : still;
  }

  /** Four texels a bone: the matrix from a rest position to where that bone had it a moment ago, relative to now. */
  boneTrailsOf(mesh: AbstractMesh, skeleton: Skeleton): VertexTable {
    const matrices = skeleton.getTransformMatrices(mesh);
    const count = skeleton.bones.length;
    let known = this.skeletons.get(skeleton);
    if (known?.count !== count) {
      known?.table.dispose();
      const table = new VertexTable(`${skeleton.name} fur trails`, this.scene, count, 4);
      this.skeletons.set(skeleton, (known = { follower: new Follower(16 * count, table.data), table, count }));
    }
    // A bone's translation also grows with its turn about a distant origin, so only a step of twice the mesh is a teleport.
    const reach = 4 * mesh.getBoundingInfo().boundingSphere.radius;
    if (known.follower.follow(this.scene, matrices, reach)) known.table.upload();
    return known.table;
  }

  /** Frees the tables of all skeletons but these. */
  keepOnly(skeletons: ReadonlySet<Skeleton | null>): void {
    for (const [skeleton, { table }] of this.skeletons) {
      if (!skeletons.has(skeleton) && this.skeletons.delete(skeleton)) table.dispose();
    }
  }
}

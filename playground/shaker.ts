import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

/** How quickly the model follows the pointer and returns, each second. */
const followRate = 12;
/** A gallery head looks to each side by this many radians, once in `swayPeriod` seconds. */
const swayAngle = 0.45;
const swayPeriod = 3.5;

/** Turns a model about its centre, so that its hair swings. The pose is the page's alone, and is never saved. */
export class Shaker {
  /** Where the pointer wants the model, as turns about x, y and z in radians. */
  wanted: Vector3 | null = null;
  private readonly angles = Vector3.Zero();
  private readonly goal = Vector3.Zero();
  private readonly turn = Quaternion.Identity();
  private readonly restOffset: Vector3;
  private readonly restRotation: Quaternion;
  private seconds = 0;

  /** @param sways whether it turns to and fro by itself */
  constructor(
    private readonly root: TransformNode,
    private readonly center: Vector3,
    private readonly sways: boolean,
  ) {
    this.restOffset = root.position.subtract(center);
    this.restRotation = root.rotationQuaternion?.clone() ?? Quaternion.FromEulerVector(root.rotation);
  }

  advance(seconds: number): void {
    const { angles, wanted } = this;
    if (!wanted && !this.sways && !angles.lengthSquared()) return;
    this.seconds += seconds;
    const sway = this.sways ? swayAngle * Math.sin((2 * Math.PI * this.seconds) / swayPeriod) : 0;
    const goal = wanted ?? this.goal.set(0, sway, 0);
    Vector3.LerpToRef(angles, goal, 1 - Math.exp(-followRate * seconds), angles);
    this.pose();
  }

  copy({ angles }: Shaker): void {
    if (angles.equals(this.angles)) return;
    this.angles.copyFrom(angles);
    this.pose();
  }

  reset(): void {
    this.seconds = 0;
    if (!this.angles.lengthSquared()) return;
    this.angles.setAll(0);
    this.pose();
  }

  private pose(): void {
    const { root, turn } = this;
    Quaternion.FromEulerVectorToRef(this.angles, turn);
    turn.multiplyToRef(this.restRotation, (root.rotationQuaternion ??= new Quaternion()));
    this.restOffset.applyRotationQuaternionToRef(turn, root.position).addInPlace(this.center);
  }
}

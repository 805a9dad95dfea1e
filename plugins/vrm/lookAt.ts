import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { frameSize, invertFrame, pointToWorld } from "../../src/motion/frames.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import { avatarName, type LookAt, type RangeMap } from "./description.js";
import { overridable } from "./expressionNames.js";
import type { ExpressionInput, VrmExpressions } from "./expressions.js";
import type { HumanBone, VrmHumanoid } from "./humanoid.js";
import type { Model } from "./model.js";

const degrees = 180 / Math.PI;

const toHead = /* @__PURE__ */ new Float64Array(frameSize);
const point = /* @__PURE__ */ new Float64Array(3);
const direction = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** What a range map gives for an angle. Angles on the other side of 0 give nothing. */
const mapped = (map: RangeMap, angle: number) =>
  angle > 0 ? (map[1] * Math.min(angle, map[0])) / Math.max(map[0], 0.001) : 0;

/** Where an avatar looks. Its file says how far the eyes follow, and whether by bones or by expressions. */
export class VrmLookAt {
  /** In degrees from straight ahead, toward the avatar's left. Set it yourself while there is no `target`. */
  yaw = 0;
  /** In degrees, downward. */
  pitch = 0;
  private readonly settings: LookAt;
  private readonly head: HumanBone;
  private readonly root: Node;
  /** Up, down, left and right. */
  private readonly inputs: ExpressionInput[];
  private readonly gaze = new Quaternion();
  private watched: Node | Vector3 | null = null;
  /** The head, and the target if that is a node. */
  private tracked!: TrackedNodes;
  private shownYaw = 0;
  private shownPitch = 0;

  /** @internal */
  constructor(
    model: Model,
    private readonly humanoid: VrmHumanoid,
    expressions: VrmExpressions,
  ) {
    this.settings = model.description.lookAt;
    this.root = model.root;
    this.head = humanoid.bones.get("head")!;
    this.inputs = overridable.overrideLookAt.map((name) => expressions.inputs.get(name)!);
    this.target = null;
  }

  /** A camera, another node or a point in the world that the eyes follow, in place of any clip's gaze. Or null. */
  get target(): Node | Vector3 | null {
    return this.watched;
  }

  set target(target: Node | Vector3 | null) {
    if (target !== null && !(target instanceof Node) && !(target instanceof Vector3)) {
      const problem = `lookAt.target must be a camera, a node, a Vector3 or null, not ${describeValue(target)}.`;
      throw new CharacterMaterialError(avatarName, problem);
    }
    if (this.tracked && target === this.watched) return;
    if (!target) this.yaw = this.pitch = 0;
    this.watched = target;
    this.tracked = new TrackedNodes(target instanceof Node ? [this.head.node, target] : [this.head.node], this.root);
  }

  /** Yaw and pitch as one normalised rotation, which is what clips animate and blend. */
  get rotationQuaternion(): Quaternion {
    return Quaternion.RotationYawPitchRollToRef(this.yaw / degrees, this.pitch / degrees, 0, this.gaze);
  }

  set rotationQuaternion(gaze: Quaternion) {
    this.face(direction.set(0, 0, 1).applyRotationQuaternionInPlace(gaze));
  }

  /** The point between the eyes, in the world: the place for a first-person camera. */
  getOrigin(result = new Vector3()): Vector3 {
    this.tracked.read();
    pointToWorld(this.tracked.current, 0, this.settings.offset, 0, point, 0);
    return result.set(point[0], point[1], point[2]);
  }

  /** @internal */
  update(): void {
    const { watched, tracked } = this;
    if (watched) {
      tracked.read();
      invertFrame(tracked.current, 0, toHead, 0);
      if (watched instanceof Vector3) {
        point[0] = watched.x;
        point[1] = watched.y;
        point[2] = watched.z;
        pointToWorld(toHead, 0, point, 0, point, 0);
      } else pointToWorld(toHead, 0, tracked.current, frameSize + 9, point, 0);
      const { offset } = this.settings;
      direction.set(point[0] - offset[0], point[1] - offset[1], point[2] - offset[2]);
      this.face(direction.applyRotationQuaternionInPlace(this.head.after));
    }
    // Eyes that look ahead are left to the application.
    if (this.yaw || this.pitch || this.shownYaw || this.shownPitch) this.show();
  }

  private face({ x, y, z }: Vector3): void {
    this.yaw = degrees * Math.atan2(x, z);
    this.pitch = degrees * Math.atan2(-y, Math.sqrt(x * x + z * z));
  }

  private show(): void {
    const { yaw, pitch, inputs } = this;
    const { type, inner, outer, up, down } = this.settings;
    this.shownYaw = yaw;
    this.shownPitch = pitch;
    if (type === "expression") {
      inputs[0].weight = mapped(up, -pitch);
      inputs[1].weight = mapped(down, pitch);
      inputs[2].weight = mapped(outer, yaw);
      inputs[3].weight = mapped(outer, -yaw);
      return;
    }
    if (!this.humanoid.bones.has("leftEye") && !this.humanoid.bones.has("rightEye")) return;
    const tilt = (mapped(down, pitch) - mapped(up, -pitch)) / degrees;
    const left = (mapped(outer, yaw) - mapped(inner, -yaw)) / degrees;
    const right = (mapped(inner, yaw) - mapped(outer, -yaw)) / degrees;
    this.humanoid.setRotation("leftEye", Quaternion.RotationYawPitchRollToRef(left, tilt, 0, rotation));
    this.humanoid.setRotation("rightEye", Quaternion.RotationYawPitchRollToRef(right, tilt, 0, rotation));
  }
}

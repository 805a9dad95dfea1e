// The formulas of VRMC_node_constraint 1.0, https://github.com/vrm-c/vrm-specification.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { frameSize, invertFrame, pointToWorld, rotationOf } from "../../src/motion/frames.js";
import { setRotation } from "../../src/motion/rig.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import type { Constraint } from "./description.js";
import type { Model } from "./model.js";

const toParent = /* @__PURE__ */ new Float64Array(frameSize);
const point = /* @__PURE__ */ new Float64Array(3);
const direction = /* @__PURE__ */ new Vector3();
const turned = /* @__PURE__ */ new Quaternion();
const arc = /* @__PURE__ */ new Quaternion();
const goal = /* @__PURE__ */ new Quaternion();

/** Babylon's default treats directions within 2.6° of opposite as opposite. */
const arcBetween = (from: Vector3, to: Vector3) => Quaternion.FromUnitVectorsToRef(from, to, arc, 1e-12);

/** Turns one node after another. */
export class NodeConstraint {
  private readonly rest: Quaternion;
  private readonly fromSourceRest: Quaternion;
  /** The axis at rest, in the parent's space. */
  private readonly axis: Vector3;
  /** For an aim: the parent and the source. */
  private readonly tracked?: TrackedNodes;

  /** The model must be at rest. */
  constructor(
    private readonly settings: Constraint,
    private readonly node: TransformNode,
    private readonly source: TransformNode,
  ) {
    this.rest = rotationOf(node).clone();
    this.fromSourceRest = rotationOf(source).conjugate();
    this.axis = Vector3.FromArray(settings.axis).applyRotationQuaternionInPlace(this.rest);
    if (settings.type === "aim") this.tracked = new TrackedNodes([node.parent!, source], node);
  }

  update(): void {
    const { node, rest, axis, tracked } = this;
    if (tracked) {
      // In the parent's space, which a mirrored root does not affect.
      tracked.read();
      invertFrame(tracked.current, 0, toParent, 0);
      pointToWorld(toParent, 0, tracked.current, frameSize + 9, point, 0);
      direction.set(point[0], point[1], point[2]).subtractInPlace(node.position).normalize();
      arcBetween(axis, direction).multiplyToRef(rest, goal);
    } else if (this.settings.type === "roll") {
      // What is left of the source's turn once the swing of the axis is taken out.
      rotationOf(this.source).multiplyToRef(this.fromSourceRest, turned);
      axis.applyRotationQuaternionToRef(turned, direction);
      arcBetween(direction, axis).multiplyToRef(turned, goal).multiplyInPlace(rest);
    } else {
      rest.multiplyToRef(this.fromSourceRest, goal).multiplyInPlace(rotationOf(this.source));
    }
    setRotation(node, Quaternion.SlerpToRef(rest, goal, this.settings.weight, goal));
  }
}

export function createConstraints({ nodes, description }: Model): NodeConstraint[] {
  return description.constraints.flatMap((settings) => {
    const [node, source] = [nodes[settings.node], nodes[settings.source]];
    return node && source ? new NodeConstraint(settings, node, source) : [];
  });
}

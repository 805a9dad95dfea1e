// Reads a group that animates a Mixamo rig, or another with the same names, such as Ready Player Me's.
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { childrenOf, isRigNode, type RigNode } from "../../../src/motion/rig.js";
import { avatarName } from "../description.js";
import { isRequired, parentRoles, sides, type VrmBoneName } from "../roles.js";
import { normalize, rotationIn } from "./normalize.js";
import { readRests } from "./readRests.js";
import type { VrmAnimation } from "./vrmAnimation.js";

const renamed: Record<string, string> = {
  chest: "Spine1",
  upperChest: "Spine2",
  UpperArm: "Arm",
  LowerArm: "ForeArm",
  UpperLeg: "UpLeg",
  LowerLeg: "Leg",
  Toes: "ToeBase",
};

function mixamoNameOf(role: VrmBoneName): string {
  const [, side, part, joint] = /^(left|right|)(.+?)(Metacarpal|Proximal|Intermediate|Distal|)$/.exec(role)!;
  if (!joint) return side + (renamed[part] ?? part);
  const number = joint === "Distal" ? 3 : joint === (part === "Thumb" ? "Metacarpal" : "Proximal") ? 1 : 2;
  return `${side}Hand${part === "Little" ? "Pinky" : part}${number}`;
}

/** Without the rig's prefix, what Babylon puts before a copy's name, and the number that some converters add. */
const bareNameOf = ({ name }: Node) => name.replace(/^.*(mixamorig\d*_?|[:| ])|[._]\d+$/gi, "").toLowerCase();

function findRoles(group: AnimationGroup): Map<VrmBoneName, RigNode> {
  const targets = group.targetedAnimations.map(({ target }): unknown => target).filter(isRigNode);
  const isHips = (node: Node) => bareNameOf(node) === "hips";
  const hipsAbove = (node: Node | null): Node | null => node && (isHips(node) ? node : hipsAbove(node.parent));
  const family = targets.flatMap((target) => (hipsAbove(target) as RigNode | null) ?? []).slice(0, 1);
  for (const node of family) family.push(...childrenOf(node));

  const nodes = new Map<VrmBoneName, RigNode>();
  for (const role of parentRoles.keys()) {
    const name = mixamoNameOf(role);
    const node = family.find((node) => bareNameOf(node) === name.toLowerCase());
    if (node) nodes.set(role, node);
    else if (isRequired(role)) {
      const bone = `mixamorig:${name[0].toUpperCase()}${name.slice(1)}`;
      const remedy = "Pass a group of a Mixamo rig, or a clip from LoadVrmAnimationAsync.";
      throw new CharacterMaterialError(avatarName, `the rig that "${group.name}" animates has no ${bone}. ${remedy}`);
    }
  }
  return nodes;
}

function nearestAxis(vector: Vector3): Vector3 {
  const sizes = vector.asArray().map(Math.abs);
  const longest = sizes.indexOf(Math.max(...sizes));
  return Vector3.FromArray(vector.asArray().map((value, axis) => (axis === longest ? Math.sign(value) : 0)));
}

export function readMixamo(group: AnimationGroup): VrmAnimation {
  const nodes = findRoles(group);
  const rests = readRests(nodes.get("hips")!);
  const at = (role: VrmBoneName) => rests.get(nodes.get(role)!)!.getTranslation();

  // Converters turn, scale and mirror the armature in many ways, so its axes are read from the body itself.
  const feet = Vector3.Center(at("leftFoot"), at("rightFoot"));
  const up = nearestAxis(at("head").subtract(feet));
  const left = nearestAxis(at("leftUpperLeg").subtract(at("rightUpperLeg")));
  const front = left.cross(up);
  if (nodes.has("leftToes") && at("leftToes").subtract(at("leftFoot")).dot(front) < 0) front.negateInPlace();
  const toNormal = Matrix.FromXYZAxesToRef(left, up, front, new Matrix()).transpose();

  // An A-pose is raised to a T: each part of an arm, with all below it, turns until it points straight out.
  const raises = new Map<Node, Quaternion>();
  for (const side of sides) {
    const out = side === "left" ? left : left.negate();
    const arm = (["UpperArm", "LowerArm", "Hand", "MiddleProximal"] as const).map((part) => `${side}${part}` as const);
    let raise = Quaternion.Identity();
    for (let index = 1; index < arm.length && nodes.has(arm[index]); index++) {
      const along = at(arm[index])
        .subtract(at(arm[index - 1]))
        .normalize()
        .applyRotationQuaternion(raise);
      raise = Quaternion.FromUnitVectorsToRef(along, out, new Quaternion()).multiply(raise);
      raises.set(nodes.get(arm[index - 1])!, raise);
    }
  }
  const raiseOf = (node: Node | null): Quaternion =>
    node && rests.has(node) ? (raises.get(node) ?? raiseOf(node.parent)) : Quaternion.Identity();
  const rotationOf = (node: Node | null) => raiseOf(node).multiply(rotationIn(rests.get(node!) ?? Matrix.Identity()));

  const height = at("hips")
    .subtract(at(nodes.has("leftToes") ? "leftToes" : "leftFoot"))
    .dot(up);
  // The floor is at the origin, unless the rig is centred on its hips.
  const floor = at("hips").length() < height / 100 ? -height : 0;
  const scale = 1 / height;
  return normalize(group.name, group, {
    nodes,
    restOf: (role) => ({ own: rotationOf(nodes.get(role)!), parent: rotationOf(nodes.get(role)!.parent) }),
    toNormal,
    fromHipsParent: toNormal.multiply(Matrix.Translation(0, -floor, 0)).multiply(Matrix.Scaling(scale, scale, scale)),
  });
}

// From the chains that a user lists to one description of each joint.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { checkRigNode, readColliders, type Collider, type FullCollider } from "../../src/motion/collider.js";
import { rotationOf } from "../../src/motion/frames.js";
import { childrenOf, driverOf, isRigNode, offsetOf, spaceOf, type RigNode } from "../../src/motion/rig.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import { vector3 } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { springParameters, type SpringSettings } from "./parameters.js";

export const springsName = "SpringBones";

/** A joint with settings of its own. */
export interface SpringJoint extends SpringSettings {
  node: TransformNode | Bone;
  /** Where the joint ends, in its own space. By default at the next joint. */
  tail?: Vector3;
}

/** A chain with settings of its own. Give it either `node` or `joints`. */
export interface SpringChain extends SpringSettings {
  /** This node swings, and so does everything below it. */
  node?: TransformNode | Bone;
  /** Only these swing. Each is an ancestor of the next, and the last is only an end, unless it has a `tail`. */
  joints?: readonly (TransformNode | Bone | SpringJoint)[];
  /** Shapes that the ends of joints stay out of. */
  colliders?: readonly Collider[];
  /** The motion of this node causes no swing: a vehicle, for instance, or the character's root. */
  center?: TransformNode | Bone | null;
}

export interface SpringBonesOptions extends Omit<SpringChain, "node" | "joints"> {
  /** The first node or bone of each chain, or a chain with options in place of those given here. */
  chains: readonly (TransformNode | Bone | SpringChain)[];
}

export interface Joint {
  readonly node: RigNode;
  readonly tail: Vector3;
  /** The local rotation that the joint returns to. */
  readonly rest: Quaternion;
  /** The world's down as the springs were made, in the space that the joint's chain hangs from. */
  readonly down: Vector3;
  /** In the root's units. */
  readonly chainLength: number;
  /** Those that the joint or its chain sets. */
  settings: SpringSettings;
  colliders: readonly FullCollider[];
  center: RigNode | null;
}

/** A joint before its chain is measured. */
type Part = Pick<Joint, "node" | "tail" | "settings">;

const isMesh = (node: Node) => "getTotalVertices" in node;

function refuse(problem: string): never {
  throw new CharacterMaterialError(springsName, problem);
}

export function readSettings(name: string, options: SpringSettings): SpringSettings {
  const values = new ParameterSet(`${springsName}: ${name}`, springParameters, options).copy();
  const given = Object.entries(values).filter(([key]) => options[key as keyof SpringSettings] !== undefined);
  return Object.fromEntries(given);
}

/** Each node of a tree aims at its first child, and a leaf goes on as the bone before it came. */
function partsOfTree(top: RigNode): Part[] {
  const nodes = [top];
  const parts: Part[] = [];
  for (const node of nodes) {
    const all = childrenOf(node).map(driverOf);
    // A mesh on a joint is something that the joint carries, unless the chain is made of meshes.
    const children = all.filter((child) => !isMesh(child) || isMesh(node));
    nodes.push(...children);
    const onward = node.position.applyRotationQuaternion(rotationOf(node).conjugate());
    const ends = [...children.map((child) => child.position), onward, ...all.map((child) => child.position)];
    const tail = ends.find((end) => end.lengthSquared());
    if (tail) parts.push({ node, tail: tail.clone(), settings: {} });
  }
  return parts;
}

function partsOfList(name: string, joints: SpringChain["joints"], root: Node): Part[] {
  if (!(joints instanceof Array)) refuse(`${name} must be an array, not ${describeValue(joints)}.`);
  const listed = joints.map((joint, index) => {
    const { node, tail, ...settings }: SpringJoint = isRigNode(joint) ? { node: joint } : { ...joint };
    checkRigNode(springsName, `${name}[${index}]`, node, root.getScene());
    const end =
      tail && new ParameterSet(`${springsName}: ${name}[${index}]`, { tail: vector3() }, { tail }).copy().tail;
    return { node: driverOf(node), tail: end, settings: readSettings(`${name}[${index}]`, settings) };
  });
  return listed.flatMap(({ node, tail, settings }, index) => {
    const next = listed.at(index + 1)?.node;
    const offset = next ? offsetOf(next, node, root) : Vector3.Zero();
    if (!offset) refuse(`in ${name}, "${next!.name}" is not below "${node.name}". List joints from the top.`);
    return (tail ?? offset).lengthSquared() ? { node, tail: tail ?? offset, settings } : [];
  });
}

/** The nodes above `node`, nearest first. */
export function ancestorsOf(node: Node, root: Node): Node[] {
  const above: Node[] = [];
  for (let at = spaceOf(node, root); at; at = spaceOf(at, root)) above.push(at);
  return above;
}

/** Adds what depends on where the joints are in the world. */
function measure(chains: Omit<Joint, "chainLength" | "down" | "rest">[][], root: Node): Joint[] {
  const nodes = new Set<Node>(chains.flat().map(({ node }) => node));
  const anchors = new Map<Node, Node | null>();
  const anchorOf = (node: Node): Node | null => {
    if (!anchors.has(node)) {
      const joint = ancestorsOf(node, root).find((above) => nodes.has(above));
      anchors.set(node, joint ? anchorOf(joint) : spaceOf(node, root));
    }
    return anchors.get(node)!;
  };
  const all = [root, ...nodes, ...new Set([...nodes].flatMap((node) => anchorOf(node) ?? []))];
  const tracked = new TrackedNodes(all, root);
  const matrices = new Map<Node | null, Matrix>(all.map((node, slot) => [node, tracked.matrixOf(slot)]));
  const toRoot = Matrix.Invert(matrices.get(root)!);

  return chains.flatMap((parts) => {
    const reached = new Map<Node | null, number>();
    let chainLength = 0;
    for (const { node, tail } of parts) {
      const length = Vector3.TransformNormal(tail, matrices.get(node)!.multiply(toRoot)).length();
      const above = ancestorsOf(node, root).find((other) => reached.has(other)) ?? null;
      reached.set(node, (reached.get(above) ?? 0) + length);
      chainLength = Math.max(chainLength, reached.get(node)!);
    }
    return parts.map((part) => {
      const toAnchor = Matrix.Invert(matrices.get(anchorOf(part.node)) ?? Matrix.Identity());
      const down = Vector3.TransformNormal(Vector3.Down(), toAnchor);
      return { ...part, chainLength, down, rest: rotationOf(part.node).clone() };
    });
  });
}

/** Checks the options, and changes nothing. A node that several chains name belongs to the first. */
export function readJoints(root: Node, options: SpringBonesOptions): Joint[] {
  const scene = root.getScene();
  if (!(options?.chains instanceof Array) || !options.chains.length) {
    refuse("needs chains, a list of the nodes or bones that swing, as in new SpringBones(root, { chains: [tail] }).");
  }
  // Chains that list the same collider share it, so that it is placed once.
  const known = new Map<Collider, FullCollider>();
  const collidersOf = (colliders: readonly Collider[]) => {
    if (!(colliders instanceof Array) || colliders.some((collider) => !known.has(collider))) {
      for (const [index, full] of readColliders(springsName, colliders, scene).entries()) {
        if (!known.has(colliders[index])) known.set(colliders[index], full);
      }
    }
    return colliders.map((collider) => known.get(collider)!);
  };
  const taken = new Set<Node>();

  const chains = options.chains.map((chain, index) => {
    const name = `chains[${index}]`;
    const own: SpringChain = chain?.constructor === Object ? (chain as SpringChain) : { node: chain as RigNode };
    const { node, joints, colliders = options.colliders ?? [], center = options.center ?? null, ...others } = own;
    if (node && joints) refuse(`${name} has both node and joints. Give it one of them.`);
    if (!joints) checkRigNode(springsName, name, node, scene);
    if (center) checkRigNode(springsName, "center", center, scene);
    const settings = readSettings(name, others);
    const shared = { colliders: collidersOf(colliders), center: center && driverOf(center) };
    const parts = node ? partsOfTree(driverOf(node)) : partsOfList(`${name}.joints`, joints, root);
    if (!parts.length) refuse(`${name} has no length. It needs a second node, away from the first, or a tail.`);
    return parts
      .filter((part) => !taken.has(part.node) && taken.add(part.node))
      .map((part) => ({ ...part, ...shared, settings: { ...settings, ...part.settings } }));
  });
  return measure(chains, root);
}

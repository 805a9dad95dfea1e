import type { Node } from "@babylonjs/core/node.js";
import type { FullCollider } from "../../src/motion/collider.js";
import { driverOf, spaceOf, type RigNode } from "../../src/motion/rig.js";
import { ancestorsOf, type Joint } from "./joints.js";

/** A node that the springs move: a joint, or a node between a joint and something that the simulation needs. */
export interface Link {
  readonly node: RigNode;
  readonly joint: Joint | undefined;
  /** The node's parent as the layout was made. */
  readonly parent: Node | null;
  /** Slots: the node's own, that of the space that it lies in, and that of the one that its chain hangs from. */
  readonly slot: number;
  readonly above: number;
  readonly anchor: number;
  /** The joint's place in `centers`, or -1. */
  readonly center: number;
  /** Indices of the colliders that the joint meets, and of those that the node carries. */
  readonly meets: Int32Array;
  readonly carries: Int32Array;
  /** Whether anything reads the node's frame. Nothing does at the end of a chain. */
  readonly isNeeded: boolean;
}

/** Gives each node a slot among the frames: first those that the springs only read, then the world, then the links. */
export class SpringLayout {
  /** The nodes that the springs only read, and first of all the root. */
  readonly tracked: Node[];
  /** In the order of solving: parents first, and as far as possible what carries a collider before those that meet it. */
  readonly links: Link[];
  readonly colliders: FullCollider[];
  /** The slots of the joints' centers. */
  readonly centers: number[];
  readonly slotOf: (node: Node | null) => number;

  constructor(root: Node, joints: readonly Joint[]) {
    const jointOf = new Map<Node, Joint>(joints.map((joint) => [joint.node, joint]));
    const isSwung = (node: Node) => jointOf.has(node) || ancestorsOf(node, root).some((above) => jointOf.has(above));
    const carriersOf = ({ node, tailNode }: FullCollider): Node[] => [driverOf(node), driverOf(tailNode)];

    const tracked = new Set<Node>();
    const swung = new Set<Node>();
    const add = (node: Node | null): void => {
      if (!node || swung.has(node) || tracked.has(node)) return;
      if (!isSwung(node)) return void tracked.add(node);
      add(spaceOf(node, root));
      swung.add(node);
    };
    this.colliders = [...new Set(joints.flatMap((joint) => joint.colliders))];
    const centers = [...new Set(joints.flatMap((joint) => joint.center ?? []))];
    for (const node of [...this.colliders.flatMap(carriersOf), ...centers, ...jointOf.keys()]) add(node);

    this.tracked = [root, ...tracked];
    const slots = new Map([...this.tracked, null, ...swung].map((node, slot) => [node, slot]));
    this.slotOf = (node) => slots.get(node && driverOf(node))!;
    this.centers = centers.map(this.slotOf);

    const indices = new Map(this.colliders.map((collider, index) => [collider, index]));
    const anchors = new Map<Node | null, number>();
    const needed = new Set([...[...swung].map((node) => spaceOf(node, root)), ...centers]);
    this.links = [...swung].map((node) => {
      const joint = jointOf.get(node);
      const space = spaceOf(node, root);
      anchors.set(node, anchors.get(space) ?? this.slotOf(space));
      const carried = this.colliders.filter((collider) => carriersOf(collider).includes(node));
      return {
        node: node as RigNode,
        joint,
        parent: node.parent,
        slot: this.slotOf(node),
        above: this.slotOf(space),
        anchor: anchors.get(node)!,
        center: joint?.center ? centers.indexOf(joint.center) : -1,
        meets: Int32Array.from(joint?.colliders ?? [], (collider) => indices.get(collider)!),
        carries: Int32Array.from(carried, (collider) => indices.get(collider)!),
        isNeeded: needed.has(node) || carried.length > 0,
      };
    });
  }
}

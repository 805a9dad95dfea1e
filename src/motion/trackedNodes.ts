import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { composeFrame, frameSize, localSize, readLocal } from "./frames.js";
import { driverOf, isBone, isRigNode, spaceOf, type RigNode } from "./rig.js";

/** In metres a second. Nothing that a character does comes near: a thrown ball leaves the hand at about 40. */
const fastestMove = 50;

interface Link {
  readonly node: Node;
  readonly parent: Node | null;
  /** The index of the link above. 0 is the world. */
  readonly above: number;
  readonly isRigNode: boolean;
  readonly isBone: boolean;
  hasMoved: boolean;
}

/** Whether more than position, rotation and scaling go into the node's world matrix. */
const needsBabylon = (node: TransformNode) =>
  node.billboardMode !== 0 || node.isWorldMatrixFrozen || node.isUsingPivotMatrix() || node.scalingDeterminant !== 1;

/**
 * The world frames of some nodes or bones, in this frame and the last. They are worked out from local transforms, since
 * Babylon's cached matrices are stale before a frame is drawn, and forcing one recomputes all its ancestors each time.
 */
export class TrackedNodes {
  /** The frame of `nodes[slot]` starts at `slot * frameSize`. */
  readonly current: Float64Array;
  readonly previous: Float64Array;
  /** The nodes and all their ancestors, parents first. */
  private links: Link[] = [];
  private linkOfSlot: number[] = [];
  private frames = new Float64Array();
  private locals = new Float64Array();

  /** @param root the character, which tells whose mesh a shared skeleton's bones belong to */
  constructor(
    readonly nodes: readonly Node[],
    private readonly root: Node,
  ) {
    this.current = new Float64Array(nodes.length * frameSize);
    this.previous = new Float64Array(nodes.length * frameSize);
    this.link();
    this.read();
    this.forgetMove();
  }

  /** Makes the current frames the previous ones, and reads new ones. @returns whether they differ */
  read(): boolean {
    const { links, frames, locals, current, linkOfSlot } = this;
    let hasMoved = false;
    for (let index = 1; index <= links.length; index++) {
      const link = links[index - 1];
      if (link.node.parent !== link.parent) {
        this.link();
        return this.read();
      }
      if (link.isRigNode && (link.isBone || !needsBabylon(link.node as TransformNode))) {
        const isChanged = readLocal(link.node as RigNode, locals, index * localSize);
        link.hasMoved = isChanged || (link.above > 0 && links[link.above - 1].hasMoved);
        if (link.hasMoved) composeFrame(frames, index * frameSize, link.above * frameSize, locals, index * localSize);
      } else {
        link.hasMoved = this.askBabylon(link.node, index);
      }
      hasMoved ||= link.hasMoved;
    }
    this.forgetMove();
    if (!hasMoved) return false;
    for (let slot = 0; slot < linkOfSlot.length; slot++) {
      const from = linkOfSlot[slot] * frameSize;
      for (let offset = 0; offset < frameSize; offset++) current[slot * frameSize + offset] = frames[from + offset];
    }
    return true;
  }

  /** Writes the frames as they were between the last frame (0) and this one (1), to the start of `result`. */
  blend(blend: number, result: Float64Array): void {
    const { previous, current } = this;
    for (let at = 0; at < current.length; at++) result[at] = current[at] + (1 - blend) * (previous[at] - current[at]);
  }

  /**
   * Whether a node was put somewhere else rather than moved there: too far for the time, or by a turn so large that
   * blended frames would collapse.
   * @param metre the length of a metre on this character, in world units
   */
  hasJumped(slot: number, seconds: number, metre: number): boolean {
    const { previous, current } = this;
    const at = slot * frameSize;
    let agreement = 0;
    let size = 0;
    for (let index = at; index < at + 9; index++) {
      agreement += previous[index] * current[index];
      size += previous[index] * previous[index] + current[index] * current[index];
    }
    let squaredDistance = 0;
    for (let index = at + 9; index < at + 12; index++) squaredDistance += (current[index] - previous[index]) ** 2;
    // For a turn by θ, agreement / size is (1 + 2 cos θ) / 6, so this is a quarter turn, or a sixfold change of scale.
    return !(agreement > size / 6 && squaredDistance <= (fastestMove * metre * seconds) ** 2);
  }

  /** A current frame as a new matrix, for work that is done once. */
  matrixOf(slot: number): Matrix {
    const row = (at: number) => this.current.subarray(slot * frameSize + at, slot * frameSize + at + 3);
    return Matrix.FromArray([...row(0), 0, ...row(3), 0, ...row(6), 0, ...row(9), 1]);
  }

  /** Treats the nodes as if they had always been where they are now, as after a jump. */
  forgetMove(): void {
    this.previous.set(this.current);
  }

  private link(): void {
    const links: Link[] = (this.links = []);
    const indices = new Map<Node | null, number>([[null, 0]]);
    const indexOf = (start: Node): number => {
      const unknown: Node[] = [];
      let known: Node | null = start;
      for (; !indices.has(known); known = spaceOf(known!, this.root)) unknown.push(known!);
      return unknown.reduceRight((above, node) => {
        const kind = { isRigNode: isRigNode(node), isBone: isBone(node) };
        indices.set(node, links.push({ node, parent: node.parent, above, ...kind, hasMoved: true }));
        return links.length;
      }, indices.get(known)!);
    };
    this.linkOfSlot = this.nodes.map((node) => indexOf(driverOf(node)));
    this.frames = new Float64Array((links.length + 1) * frameSize);
    this.frames[0] = this.frames[4] = this.frames[8] = 1;
    this.locals = new Float64Array((links.length + 1) * localSize).fill(NaN);
  }

  private askBabylon(node: Node, index: number): boolean {
    const { m } = node.computeWorldMatrix(true);
    let hasMoved = false;
    for (let offset = 0; offset < frameSize; offset++) {
      const value = m[offset + Math.floor(offset / 3)];
      hasMoved ||= this.frames[index * frameSize + offset] !== value;
      this.frames[index * frameSize + offset] = value;
    }
    // The frame must be composed again once the node is an ordinary one.
    this.locals[index * localSize] = NaN;
    return hasMoved;
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { markOf, type Description } from "./description.js";

/** The nodes and meshes of one avatar, by their indices in its file. Those that were left out of a copy are missing. */
export class Model {
  readonly nodes: (TransformNode | undefined)[] = [];
  readonly meshes: AbstractMesh[] = [];

  constructor(
    readonly root: TransformNode,
    readonly description: Description,
  ) {
    const parents = [root];
    for (const parent of parents) {
      for (const node of parent.getChildren<TransformNode>()) {
        const mark = markOf(node);
        // Another avatar may ride on this one.
        if (mark.avatar) continue;
        if (mark.isHeadless) {
          node.dispose();
          continue;
        }
        if (mark.node !== undefined) this.nodes[mark.node] ??= node;
        if (mark.primitiveOf !== undefined) this.meshes.push(node as AbstractMesh);
        parents.push(node);
      }
    }
  }

  primitivesOf(node: number): AbstractMesh[] {
    return this.meshes.filter((mesh) => markOf(mesh).primitiveOf === node);
  }

  meshesWith(material: number): AbstractMesh[] {
    return this.meshes.filter((mesh) => markOf(mesh).material === material);
  }

  /** Runs `build` with every node as the file has it, since a copy or a saved avatar may be in any pose. */
  atRest<T>(build: () => T): T {
    const { joints, bones } = this.description;
    // Springs and gaze start from their rest.
    const driven = new Set([...joints.map(({ node }) => node), bones.leftEye, bones.rightEye]);
    const poses = this.nodes.flatMap((node, index) => {
      if (!node) return [];
      const { position, rotationQuaternion } = node;
      const { rest } = markOf(node);
      Object.assign(node, { rotationQuaternion: Quaternion.FromArray(rest!), position: Vector3.FromArray(rest!, 4) });
      return driven.has(index) ? [] : { node, pose: { position, rotationQuaternion } };
    });
    const result = build();
    for (const { node, pose } of poses) Object.assign(node, pose);
    return result;
  }
}

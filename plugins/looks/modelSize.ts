import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { RestPose } from "../parts/index.js";

/** The longest side of a model at rest. It follows the root's scale, and neither its rotation nor the pose. */
export class ModelSize {
  private readonly sides: number[];

  constructor(
    private readonly root: Node,
    meshes: readonly AbstractMesh[],
  ) {
    const { min, max } = new RestPose(root, meshes).boundsOf(meshes);
    this.sides = max.subtract(min).asArray();
  }

  /** In world units. A model that is scaled to nothing counts as 1, which keeps lengths within their limits. */
  measure(isForced = false): number {
    const { m } = this.root.computeWorldMatrix(isForced);
    let longest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const scale = Math.sqrt(m[4 * axis] ** 2 + m[4 * axis + 1] ** 2 + m[4 * axis + 2] ** 2);
      longest = Math.max(longest, scale * this.sides[axis]);
    }
    return longest > 1e-5 && longest < Infinity ? longest : 1;
  }
}

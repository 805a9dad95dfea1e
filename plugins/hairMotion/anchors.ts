import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { forEachInfluence } from "../../src/mesh/influences.js";
import { frameSize } from "../../src/motion/frames.js";

/** Weights are rounded to so many steps. The hair moves relative to its anchors, so the rounding never shows at rest. */
const weightSteps = 8;

/** The distinct blends of bones that carry the guides' points. Each gives a frame from rest space to the world. */
export class Anchors {
  /** The bones, whose frames follow the mesh's own among the tracked nodes. */
  readonly bones: Bone[] = [];
  /** For each point, where its anchor's frame starts. */
  readonly ofPoint: Int32Array;
  readonly count: number;
  /** For each anchor, pairs of a tracked slot and a weight. */
  private readonly blends: number[][] = [];
  /** For each slot: from rest space to its own, and from rest space to the world. */
  private readonly inverseBinds: Float64Array;
  private readonly skinning: Float64Array;

  /** @param vertices for each point, the vertex whose bones it takes */
  constructor(mesh: Mesh, vertices: Uint32Array) {
    const { bones, blends } = this;
    const weights = new Map(Array.from(vertices, (vertex) => [vertex, new Map<number, number>()]));
    forEachInfluence(mesh, (vertex, bone, weight) => {
      const own = weights.get(vertex);
      const steps = Math.round(weight * weightSteps);
      if (!own || !steps) return;
      const slot = bones.indexOf(bone) + 1 || bones.push(bone);
      own.set(slot, steps + (own.get(slot) ?? 0));
    });
    const known = new Map<string, number>();
    this.ofPoint = Int32Array.from(vertices, (vertex) => {
      const pairs = [...weights.get(vertex)!].sort(([a], [b]) => a - b);
      const total = pairs.reduce((sum, [, steps]) => sum + steps, 0);
      const blend = total ? pairs.flatMap(([slot, steps]) => [slot, steps / total]) : [0, 1];
      if (!known.has(blend.join())) known.set(blend.join(), blends.push(blend) - 1);
      return known.get(blend.join())! * frameSize;
    });
    this.count = blends.length;
    const rows = (m: ArrayLike<number>) => Array.from(m).filter((_, at) => at % 4 < 3);
    const identity = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
    this.inverseBinds = Float64Array.from(
      [identity, ...bones.map((bone) => rows(bone.getAbsoluteInverseBindMatrix().m))].flat(),
    );
    this.skinning = this.inverseBinds.slice();
  }

  /** The bone with most weight in the anchor whose frame starts at `at`. Nothing if the mesh itself carries it. */
  mainBoneOf(at: number): Bone | undefined {
    const blend = this.blends[at / frameSize];
    const most = Math.max(...blend.filter((_, index) => index % 2));
    return this.bones[blend[blend.findIndex((value, index) => index % 2 && value === most) - 1] - 1];
  }

  /** Writes the anchors' frames from those of the tracked nodes. */
  place(nodes: Float64Array, result: Float64Array): void {
    const { inverseBinds: binds, skinning, blends } = this;
    for (let slot = 0; slot < binds.length; slot += frameSize) {
      for (let axis = 0; axis < 3; axis++) {
        const a = nodes[slot + axis], b = nodes[slot + 3 + axis], c = nodes[slot + 6 + axis]; // prettier-ignore
        for (let row = slot; row < slot + frameSize; row += 3)
          skinning[row + axis] = binds[row] * a + binds[row + 1] * b + binds[row + 2] * c;
        skinning[slot + 9 + axis] += nodes[slot + 9 + axis];
      }
    }
    result.fill(0);
    for (let anchor = 0; anchor < blends.length; anchor++) {
      const blend = blends[anchor];
      for (let pair = 0; pair < blend.length; pair += 2) {
        const from = (blend[pair] * frameSize) | 0;
        for (let offset = 0; offset < frameSize; offset++)
          result[anchor * frameSize + offset] += blend[pair + 1] * skinning[from + offset];
      }
    }
  }
}

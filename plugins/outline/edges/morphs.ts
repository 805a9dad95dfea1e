import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { randomAt } from "../../../src/random.js";

/** A number that changes with the influences, and is 0 while all are. */
export function morphStateOf(morphs: MorphTargetManager): number {
  let state = 0;
  for (let index = 0; index < morphs.numTargets; index++)
    state += morphs.getTarget(index).influence * (1 + randomAt(index));
  return state;
}

export const morphedDataOf = (target: MorphTarget, kind: string): FloatArray | null =>
  kind === "position"
    ? target.getPositions()
    : kind === "normal"
      ? target.getNormals()
      : kind === "uv"
        ? target.getUVs()
        : null;

import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** Visits each vertex of a skinned mesh with each bone that has any weight on it. */
export function forEachInfluence(
  mesh: AbstractMesh,
  visit: (vertex: number, bone: Bone, weight: number) => unknown,
): void {
  // The index that vertices use need not be a bone's place in the list.
  const bones = new Map(mesh.skeleton?.bones.map((bone) => [bone.getIndex(), bone]));
  for (const suffix of ["", "Extra"]) {
    const indices = mesh.getVerticesData(`matricesIndices${suffix}`) ?? [];
    const weights = mesh.getVerticesData(`matricesWeights${suffix}`) ?? [];
    for (let at = 0; at < weights.length; at++) {
      const bone = weights[at] > 0 && bones.get(indices[at]);
      if (bone) visit(at >> 2, bone, weights[at]);
    }
  }
}

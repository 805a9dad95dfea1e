// The parts of a character that a head is measured on.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IndicesArray } from "@babylonjs/core/types.js";
import { forEachInfluence } from "../../src/mesh/influences.js";
import { ancestry, between, findFace, findOnFace } from "../parts/index.js";

/** The mesh that the head is measured on. Eyes, brows and ears take their face's, so that all shade as one. */
export const findFaceMesh = (mesh: AbstractMesh): AbstractMesh => findFace(mesh) ?? mesh;

/** The middle of the character's eyes in the space of its face, if they are meshes of their own. */
export function findEyes(face: AbstractMesh): Vector3 | undefined {
  const middles = findOnFace(face, "eyes").map((eyes) => {
    const positions = eyes.getVerticesData("position") ?? [];
    const sum = new Vector3();
    for (let at = 0; at < positions.length; at += 3)
      sum.addInPlaceFromFloats(positions[at], positions[at + 1], positions[at + 2]);
    return Vector3.TransformCoordinates(sum.scale(3 / positions.length), between(eyes, face));
  });
  return middles.length ? middles.reduce((sum, each) => sum.add(each)).scale(1 / middles.length) : undefined;
}

/** The triangles that mostly follow a bone or its descendants. */
export function trianglesOfBone(mesh: AbstractMesh, bone: Bone, indices: IndicesArray): number[] {
  const family = new Set(bone.getSkeleton().bones.filter((other) => ancestry(other).includes(bone)));
  const shares = new Float32Array(mesh.getTotalVertices());
  forEachInfluence(mesh, (vertex, other, weight) => (shares[vertex] += family.has(other) ? weight : 0));
  const kept: number[] = [];
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]];
    if (shares[a] + shares[b] + shares[c] > 1.5) kept.push(a, b, c);
  }
  return kept;
}

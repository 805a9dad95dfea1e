// What names and skinning say about a character: which mesh is its face, where its eyes are, which way is up.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IndicesArray } from "@babylonjs/core/types.js";

const isNamed = (mesh: AbstractMesh, name: RegExp) => name.test(mesh.material?.name ?? "") || name.test(mesh.name);
const faceName = /(?<!sur)face|head(?!light|lamp|phone|set|band|gear|wear)|顔/i;
const eyeName = /eye|iris|目|瞳/i;

/** The meshes of the same character, the nearest first: those with its skeleton or, without one, its siblings. */
function relativesOf(mesh: AbstractMesh): AbstractMesh[] {
  const all = mesh.skeleton ? mesh.getScene().meshes : (mesh.parent?.getChildMeshes(true) ?? []);
  const distance = (other: AbstractMesh) =>
    Vector3.Distance(other.computeWorldMatrix(true).getTranslation(), mesh.computeWorldMatrix(true).getTranslation());
  const others = all.filter(
    (other) => other !== mesh && other.skeleton === mesh.skeleton && other.geometry && !other.isAnInstance,
  );
  return [mesh, ...others.sort((a, b) => distance(a) - distance(b))];
}

/** The mesh that the head is measured on. Eyes, brows and ears take their face's, so that all shade as one. */
export function findFaceMesh(mesh: AbstractMesh): AbstractMesh {
  const skins = relativesOf(mesh).filter((other) => !/eye|iris|brow|lash|mouth|hair/i.test(other.material?.name ?? ""));
  const named = (name: RegExp) => skins.find((other) => isNamed(other, name));
  return named(faceName) ?? named(/skin|body/i) ?? mesh;
}

export const between = (from: AbstractMesh, to: AbstractMesh): Matrix =>
  from === to ? Matrix.Identity() : from.computeWorldMatrix(true).multiply(Matrix.Invert(to.computeWorldMatrix(true)));

/** The middle of the character's eyes in the space of its face, if they are a mesh of their own. */
export function findEyes(face: AbstractMesh): Vector3 | undefined {
  const eyes = relativesOf(face).find((other) => other !== face && isNamed(other, eyeName));
  const positions = eyes?.getVerticesData("position");
  if (!eyes || !positions) return undefined;
  const sum = new Vector3();
  for (let at = 0; at < positions.length; at += 3)
    sum.addInPlaceFromFloats(positions[at], positions[at + 1], positions[at + 2]);
  return Vector3.TransformCoordinates(sum.scale(3 / positions.length), between(eyes, face));
}

const ancestry = (bone: Bone | null): Bone[] => (bone ? [bone, ...ancestry(bone.getParent())] : []);

/** The bone called "head" that is nearest the root. Tips such as "HeadTop_End" are its descendants. */
export const findHeadBone = (mesh: AbstractMesh): Bone | undefined =>
  mesh.skeleton?.bones
    .filter((bone) => /head|頭/i.test(bone.name) && bone.getIndex() >= 0)
    .sort((a, b) => ancestry(a).length - ancestry(b).length)[0];

/** The triangles that mostly follow a bone or its descendants. */
export function trianglesOfBone(mesh: AbstractMesh, bone: Bone, indices: IndicesArray): number[] {
  const family = bone.getSkeleton().bones.filter((other) => ancestry(other).includes(bone));
  const members = new Set(family.map((member) => member.getIndex()));
  const [joints, weights] = [mesh.getVerticesData("matricesIndices"), mesh.getVerticesData("matricesWeights")];
  const shares = new Float32Array(mesh.getTotalVertices());
  if (joints && weights) weights.forEach((weight, at) => (shares[at >> 2] += members.has(joints[at]) ? weight : 0));
  const kept: number[] = [];
  for (let first = 0; first + 2 < indices.length; first += 3) {
    const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]];
    if (shares[a] + shares[b] + shares[c] > 1.5) kept.push(a, b, c);
  }
  return kept;
}

/** The model's up at rest, in the mesh's own space. Exporters leave many meshes lying on their backs there. */
export function findUp(mesh: AbstractMesh, bone?: Bone): Vector3 {
  let root: Node = mesh;
  while (root.parent && root.name !== "__root__") root = root.parent;
  const atRest = ancestry(bone ?? null).reduce(
    (product, each) => product.multiply(each.getRestMatrix()),
    bone?.getAbsoluteInverseBindMatrix() ?? Matrix.Identity(),
  );
  const toModel = atRest.multiply(between(mesh, root as AbstractMesh));
  return Vector3.TransformNormal(Vector3.Up(), Matrix.Invert(toModel));
}

/** The face that a mesh is or lies on, if its skeleton or its names say that there is one. */
export function recognizeFace(mesh: AbstractMesh): AbstractMesh | undefined {
  const face = findFaceMesh(mesh);
  if (face !== mesh && /skin|body/i.test(mesh.material?.name ?? "") && !isNamed(mesh, faceName)) return undefined;
  return (findHeadBone(face) ?? findEyes(face)) || isNamed(face, faceName) ? face : undefined;
}

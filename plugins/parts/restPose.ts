// Where meshes lie while their model is at rest, so that what is measured depends neither on the pose nor on how a
// file was packed. Quantising gives each skinned mesh a space of its own, which only its bind matrices undo.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { driverOf, isBone, isRigNode, localMatrixOf } from "../../src/motion/rig.js";
import { hasWord } from "./words.js";

export const ancestry = (node: Node | null): Node[] => {
  const line: Node[] = [];
  for (let at = node; at; at = at.parent) line.push(at);
  return line;
};

type Marked = { metadata?: { vrm?: { node?: number; avatar?: { bones: Record<string, number> } } } | null };

/** The bones that an avatar's file gives one of these VRM roles or, in other models, those that `isNamed` accepts. */
export function findBones(skeleton: Skeleton, vrmRoles: string[], isNamed: (name: string) => boolean): Bone[] {
  const bones = skeleton.bones.filter((bone) => bone.getIndex() >= 0);
  const markOf = (node: Node) => (node as Marked).metadata?.vrm;
  const avatar = ancestry(bones.length ? driverOf(bones[0]) : null).flatMap((node) => markOf(node)?.avatar ?? [])[0];
  if (!avatar) return bones.filter((bone) => isNamed(bone.name));
  const nodes = vrmRoles.flatMap((role) => avatar.bones[role] ?? []);
  return bones.filter((bone) => nodes.includes(markOf(driverOf(bone))?.node ?? -1));
}

/** The head bone that is nearest the root. Tips such as "HeadTop_End" are its descendants. */
export function findHeadBone({ skeleton }: AbstractMesh): Bone | undefined {
  if (!skeleton) return undefined;
  const heads = findBones(skeleton, ["head"], (name) => hasWord(name, "head 頭"));
  return heads.sort((a, b) => ancestry(a).length - ancestry(b).length)[0];
}

/** The rest pose of everything under a node, in that node's space. */
export class RestPose {
  /** For each node that a bone copies, that bone. */
  private readonly bones = new Map<Node, Bone>();
  private readonly wearers = new Map<Skeleton, AbstractMesh>();
  private readonly heads = new Map<Skeleton | null, Bone | undefined>();

  constructor(
    private readonly root: Node,
    meshes: readonly AbstractMesh[],
  ) {
    for (const mesh of meshes) {
      if (!mesh.skeleton || this.wearers.has(mesh.skeleton)) continue;
      this.wearers.set(mesh.skeleton, mesh);
      this.heads.set(mesh.skeleton, findHeadBone(mesh));
      for (const bone of mesh.skeleton.bones) this.bones.set(driverOf(bone), bone);
    }
  }

  headBoneOf(mesh: AbstractMesh): Bone | undefined {
    return this.heads.get(mesh.skeleton);
  }

  /** From the space of a mesh's vertices. */
  ofVertices(mesh: AbstractMesh): Matrix {
    // Where a file's rest pose is not its bind pose, the head is what must come out right.
    const bone = this.headBoneOf(mesh) ?? mesh.skeleton?.bones.find((each) => each.getIndex() >= 0);
    return bone ? bone.getAbsoluteInverseBindMatrix().multiply(this.ofBone(bone, mesh)) : this.ofNode(mesh);
  }

  /** From the space of a bone of `mesh`. */
  ofBone(bone: Bone, mesh: AbstractMesh): Matrix {
    const bones = ancestry(bone) as Bone[];
    return bones
      .reduce((product, each) => product.multiply(each.getRestMatrix()), Matrix.Identity())
      .multiply(this.ofNode(mesh));
  }

  private ofNode(node: Node): Matrix {
    const product = Matrix.Identity();
    for (let at: Node | null = node; at && at !== this.root; at = at.parent) {
      const wearer = isBone(at) && this.wearers.get(at.getSkeleton());
      if (wearer && wearer !== node) return product.multiply(this.ofBone(at as Bone, wearer));
      const local = this.bones.get(at)?.getRestMatrix() ?? (isRigNode(at) && localMatrixOf(at));
      if (local) product.multiplyToRef(local, product);
    }
    return product;
  }

  /** The box around these meshes. */
  boundsOf(meshes: readonly AbstractMesh[]): { min: Vector3; max: Vector3 } {
    const [min, max] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
    for (const mesh of meshes) {
      const extend = sourceOf(mesh).geometry?.extend;
      const matrix = this.ofVertices(mesh);
      for (let corner = 0; extend && corner < 8; corner++) {
        const end = (bit: number) => (corner & bit ? extend.maximum : extend.minimum);
        const point = Vector3.TransformCoordinates(new Vector3(end(1).x, end(2).y, end(4).z), matrix);
        min.minimizeInPlace(point);
        max.maximizeInPlace(point);
      }
    }
    return { min, max };
  }
}

/** The top of the file that a mesh came from: the empty mesh that the glTF loader puts there, or else its last ancestor. */
export function modelRootOf(mesh: AbstractMesh): Node {
  const line = ancestry(mesh).filter((node) => !isBone(node));
  const isFileRoot = (node: Node) =>
    node instanceof AbstractMesh && !node.getTotalVertices() && (!node.parent || node.name.includes("__root__"));
  return line.find(isFileRoot) ?? line.at(-1)!;
}

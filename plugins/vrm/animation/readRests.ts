// The pose that a rig was built in. Its nodes do not tell: exporters save them in any frame, and Babylon plays a file's
// first clip at once.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import { childrenOf, driverOf, isBone, isRigNode, localMatrixOf, type RigNode } from "../../../src/motion/rig.js";
import { rotationIn } from "./normalize.js";

/** How much better a later guess must agree to win, where a wrong quarter turn costs 0.3 or more. */
const margin = 0.2;

/**
 * Exporters bind a skin in the space of the armature, or of any node above it. The right one gives the hips the place
 * and rotation that are nearest to those that they were saved with.
 */
function restOfHips(hips: RigNode, bone: Bone): Matrix {
  const saved = bone.getRestMatrix();
  const guesses = [bone.getBindMatrix()];
  let toAbove = Matrix.Identity();
  for (let above = hips.parent; isRigNode(above); above = above.parent) {
    toAbove = toAbove.multiply(localMatrixOf(above));
    guesses.push(Matrix.Invert(toAbove.multiply(bone.getAbsoluteInverseBindMatrix())));
  }
  const agreementOf = (guess: Matrix) =>
    guess.determinant() * saved.determinant() > 0
      ? Math.abs(rotationIn(guess).dot(rotationIn(saved))) +
        guess.getTranslation().normalize().dot(saved.getTranslation().normalize())
      : -Infinity;
  const best = guesses.reduce((best, guess) => (agreementOf(guess) > agreementOf(best) + margin ? guess : best));
  const scaling = new Vector3();
  saved.decompose(scaling);
  return Matrix.Compose(scaling, rotationIn(best), saved.getTranslation());
}

/** The rest of each node from the hips down, in the space of the hips' parent. */
export function readRests(hips: RigNode): Map<Node, Matrix> {
  const scene = hips.getScene();
  // The skeletons of a container are not among the scene's, but its meshes lead to them.
  const topOf = (node: Node): Node => (node.parent ? topOf(node.parent) : node);
  const meshes = topOf(hips).getChildMeshes();
  const skeletons = [...scene.skeletons, ...meshes.flatMap(({ skeleton }) => skeleton ?? [])];
  const all = [...skeletons, ...(isBone(hips) ? [hips.getSkeleton()] : [])].flatMap(({ bones }) => bones);
  // Babylon also makes bones, with the index -1, of nodes that no skin names. They have no bind pose.
  const isBound = (bone: Bone | null | undefined): bone is Bone => !!bone && bone.getIndex() >= 0;
  const bones = new Map<Node, Bone>();
  for (const bone of all) {
    const node = isBone(hips) ? bone : driverOf(bone);
    if (!isBound(bones.get(node)) || (isBound(bone) && isBound(bone.getParent()))) bones.set(node, bone);
  }

  // Without a skin, only a playing clip remembers what the nodes were.
  const isOfRig = (target: unknown) => isRigNode(target) && (target === hips || target.isDescendantOf(hips));
  for (const animatable of bones.has(hips) ? [] : scene.animatables) {
    if (isOfRig(animatable.target)) for (const animation of animatable.getAnimations()) animation.reset(true);
  }

  function localRestOf(node: RigNode): Matrix {
    const bone = bones.get(node);
    if (isBound(bone) && node === hips) return restOfHips(hips, bone);
    if (isBound(bone) && isBound(bone.getParent())) return bone.getBindMatrix();
    return bone?.getRestMatrix() ?? localMatrixOf(node);
  }
  const rests = new Map<Node, Matrix>();
  function visit(node: RigNode, above: Matrix): void {
    const rest = localRestOf(node).multiply(above);
    rests.set(node, rest);
    for (const child of childrenOf(node)) visit(child, rest);
  }
  visit(hips, Matrix.Identity());
  return rests;
}

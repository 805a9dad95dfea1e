import { Vector3, type Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { TrackedNodes } from "../../../src/motion/trackedNodes.js";
import { boundsOf, landmarks, readStrands, type Strands } from "../../groom/index.js";
import { findHead, readCardFlow, type Head } from "../../hair/index.js";
import { motionName, type GuideOptions } from "../parameters.js";
import { guideCards } from "./fromCards.js";
import { guideStrands } from "./fromStrands.js";
import type { GuidedHair } from "./guidedHair.js";

/** In metres: the radius of an adult's skull, of the hair that lies on it, and the diagonal of a box round a hairstyle. */
const [skullRadius, hairRadius, hairstyleSize] = [0.09, 0.1, 0.3];
/** The cosine of 5°. */
const upright = 0.996;

export interface Hair extends GuidedHair {
  readonly down: Vector3;
  readonly head: Head;
  /** The length of a metre in the mesh's space, if the hair is a human's. */
  readonly metre: number;
}

export const pointsOf = (positions: ArrayLike<number>): Vector3[] =>
  Array.from({ length: positions.length / 3 }, (_, at) => Vector3.FromArray(positions, 3 * at));

/**
 * The axis of the mesh's space that the hair was groomed to hang along. An upright head shows it. One that is tilted
 * already is judged by the hair too, and by the custom of having y up.
 * @param hang the unit direction from roots to tips, or zero if that is not known
 */
function findDown(toWorld: Matrix, hang: Vector3): Vector3 {
  const axes = [Vector3.Down(), Vector3.Up(), Vector3.Left(), Vector3.Right(), Vector3.Forward(), Vector3.Backward()];
  const falls = axes.map((axis) => -Vector3.TransformNormal(axis, toWorld).normalize().y);
  const scores = axes.map((axis, at) => (falls[at] > upright ? 9 : falls[at] + axis.dot(hang) + (at ? 0 : 0.3)));
  return axes[scores.indexOf(Math.max(...scores))];
}

function hangOf(curves: Strands): Vector3 {
  const ends = pointsOf(landmarks({ ...curves, count: Math.min(curves.count, 1000) }, [0, 1]));
  return ends.reduce((sum, end, at) => sum.addInPlace(end.scale(at % 2 ? 1 : -1)), Vector3.Zero()).normalize();
}

/** Cards have no roots until it is known which way is down, but most are modelled with y up. */
const hangOfCards = /* @__PURE__ */ new Vector3(0, -0.6, 0);

/** From the mesh's rest space to the world, by the bone that moves its first vertex most. */
function poseOf(mesh: Mesh): Matrix {
  const [indices, weights] = ["matricesIndices", "matricesWeights"].map((kind) =>
    mesh.getVertexBuffer(kind)?.getFloatData(1),
  );
  const index = weights && indices?.[weights.indexOf(Math.max(...weights.slice(0, 4)))];
  const bone = mesh.skeleton?.bones.find((each) => each.getIndex() === index);
  const frame = new TrackedNodes([bone ?? mesh], mesh).matrixOf(0);
  return bone?.getAbsoluteInverseBindMatrix().multiply(frame) ?? frame;
}

export function readHair(mesh: Mesh, options: GuideOptions): Hair {
  // Hair is moved in its rest pose, which skinning on the CPU would overwrite.
  if (mesh.skeleton) mesh.computeBonesUsingShaders = true;
  const toWorld = poseOf(mesh);
  const strands = mesh.isUnIndexed ? readStrands(mesh.geometry!) : undefined;
  const down = options.down?.normalizeToNew() ?? findDown(toWorld, strands ? hangOf(strands) : hangOfCards);
  const flow = strands ? undefined : readCardFlow(mesh, down);
  const guided = strands ? guideStrands(strands, options) : flow && guideCards(flow, options);
  if (!guided?.longest) {
    const problem = `mesh "${mesh.name}" has no strands or cards with a length. Pass the mesh of the hair.`;
    throw new CharacterMaterialError(motionName, problem);
  }
  const roots = strands && landmarks({ ...strands, count: Math.min(strands.count, 5000) }, [0]);
  const head = roots ? findHead(pointsOf(roots), down) : flow!.head;
  const metre = head.isFound
    ? head.radius / (roots ? skullRadius : hairRadius)
    : boundsOf(guided.guides.positions).size.length() / hairstyleSize;
  return { ...guided, down, head, metre };
}

// How a surface lies around a rigged head.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { forEachInfluence } from "../../src/mesh/influences.js";
import { edgeProducts, readTriangles } from "../../src/mesh/triangles.js";
import { driverOf } from "../../src/motion/rig.js";
import { findBones, type RestPose } from "./restPose.js";
import { indexRangesOf, type Surface } from "./types.js";
import { hasWord, readName } from "./words.js";

/** A head in its model's rest pose, where y is up. */
export interface HeadFrame {
  /** The bones of the head and of the eyes in each of the character's skeletons, or the nodes that they copy. */
  readonly heads: ReadonlySet<Node>;
  readonly eyes: ReadonlySet<Node>;
  /** What has been found out about other bones. */
  readonly kinds: Map<Node, Kinds>;
  readonly origin: Vector3;
  readonly forward: Vector3;
}

export interface HeadShares {
  readonly area: number;
  /** The fractions of the area that follow the head, bones of the eyes, and bones of the hair. */
  readonly head: number;
  readonly eyes: number;
  readonly hair: number;
  /** The solid angles, seen from the head bone, that it fills where a face and where the back of a skull would be. */
  readonly front: number;
  readonly back: number;
  /** How far forward it comes there. */
  readonly reach: number;
  /** The box around what follows the head: x to its side, y up and z forward. */
  readonly min: Vector3;
  readonly max: Vector3;
}

export const eyeBonesOf = (skeleton: Skeleton): Bone[] =>
  findBones(
    skeleton,
    ["leftEye", "rightEye"],
    (name) => readName(name, true)?.role === "eyes" && !hasWord(name, "lid"),
  );

/** Whether a bone or node belongs to the head, to the eyes and to the hair. */
type Kinds = [head: boolean, eyes: boolean, hair: boolean];

/** How much each vertex follows the head, the eyes and the hair: three numbers a vertex. */
function weigh(mesh: AbstractMesh, { heads, eyes, kinds }: HeadFrame): Float32Array {
  const kindsOf = (node: Node | null): Kinds => {
    if (!node) return [false, false, false];
    if (!kinds.has(node)) {
      const above = kindsOf(node.parent ? driverOf(node.parent) : null);
      const isHair = readName(node.name, true)?.role === "hair";
      kinds.set(node, [above[0] || heads.has(node), above[1] || eyes.has(node), above[2] || isHair]);
    }
    return kinds.get(node)!;
  };
  const weights = new Float32Array(3 * mesh.getTotalVertices());
  if (!mesh.skeleton)
    return weights.map((_, at) => +(at % 3 < 2 && kindsOf(mesh.parent && driverOf(mesh.parent))[at % 3]));
  forEachInfluence(mesh, (vertex, bone, weight) => {
    const own = kindsOf(driverOf(bone));
    for (let kind = 0; kind < 3; kind++) if (own[kind]) weights[3 * vertex + kind] += weight;
  });
  return weights;
}

export function measureShares(surface: Surface, pose: RestPose, frame: HeadFrame): HeadShares {
  const { mesh } = surface;
  const { positions, indices } = readTriangles(sourceOf(mesh));
  const weights = weigh(mesh, frame);
  const [matrix, { origin, forward }] = [pose.ofVertices(mesh), frame];
  const point = new Vector3();
  const places = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), matrix, point).subtractInPlace(origin);
    places[at] = point.x * forward.z - point.z * forward.x;
    places[at + 1] = point.y;
    places[at + 2] = point.x * forward.x + point.z * forward.z;
  }

  const [min, max] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
  const sums = { area: 0, head: 0, eyes: 0, hair: 0, front: 0, back: 0, reach: 0 };
  for (const { indexStart, indexCount } of indexRangesOf(surface, indices.length)) {
    for (let first = indexStart; first + 2 < indexStart + indexCount; first += 3) {
      const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
      const mean = (values: Float32Array, part: number) => (values[a + part] + values[b + part] + values[c + part]) / 3;
      const normal = edgeProducts(places, a, b, c);
      const area = Math.hypot(normal.x, normal.y, normal.z) / 2;
      if (!(area > 0)) continue;
      sums.area += area;
      sums.hair += area * mean(weights, 2);
      if (mean(weights, 0) < 0.5) continue;
      sums.head += area;
      sums.eyes += area * mean(weights, 1);
      for (const corner of [a, b, c]) {
        min.minimizeInPlace(point.fromArray(places, corner));
        max.maximizeInPlace(point);
      }
      const { x, y, z } = point.set(mean(places, 0), mean(places, 1), mean(places, 2));
      // The head bone is level with the jaw's hinge. These windows end below a fringe, and below the brim of a hat.
      if (Math.abs(x) > Math.abs(z) || y > 0.7 * Math.abs(z) || y < -0.4 * Math.abs(z)) continue;
      sums.reach = Math.max(sums.reach, z);
      sums[z > 0 ? "front" : "back"] +=
        Math.abs(normal.x * x + normal.y * y + normal.z * z) / (2 * point.length() ** 3) || 0;
    }
  }
  const whole = sums.area || 1;
  return { ...sums, head: sums.head / whole, eyes: sums.eyes / whole, hair: sums.hair / whole, min, max };
}

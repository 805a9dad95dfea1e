import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { refreshBoundsOnDemand } from "../babylon/boundsOnDemand.js";
import { composeFrame, frameSize, localSize, readLocal } from "./frames.js";
import { driverOf, type RigNode } from "./rig.js";
import { forEachInfluence } from "../mesh/influences.js";

/** For each bone that moves a mesh: its place in the skeleton, and a box round its vertices, as a frame in its space. */
interface Boxes {
  readonly bones: number[];
  readonly frames: Float64Array;
}

const boxesByGeometry = /* @__PURE__ */ new WeakMap<object, Boxes>();
const low = /* @__PURE__ */ new Vector3();
const high = /* @__PURE__ */ new Vector3();
const extent = /* @__PURE__ */ new Float64Array(6);

let changes = 0;

/** Takes note that bones may have moved within a frame. Between frames they are always read again. */
export function notePoseChange(): void {
  changes++;
}

/** The least and the greatest value of each coordinate, under any one morph target. */
function morphedRanges(mesh: AbstractMesh): [Float32Array, Float32Array] {
  const least = Float32Array.from(mesh.getVerticesData("position") ?? []);
  const greatest = least.slice();
  for (let target = 0; target < (mesh.morphTargetManager?.numTargets ?? 0); target++) {
    const positions = mesh.morphTargetManager!.getTarget(target).getPositions() ?? [];
    for (let at = 0; at < positions.length; at++) {
      if (positions[at] < least[at]) least[at] = positions[at];
      else if (positions[at] > greatest[at]) greatest[at] = positions[at];
    }
  }
  return [least, greatest];
}

function measureBoxes(mesh: AbstractMesh, skeleton: Skeleton): Boxes {
  const [least, greatest] = morphedRanges(mesh);
  const ranges = new Map<Bone, number[]>();
  forEachInfluence(mesh, (vertex, bone) => {
    if (!ranges.has(bone)) ranges.set(bone, [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
    const range = ranges.get(bone)!;
    for (let axis = 0; axis < 3; axis++) {
      range[axis] = Math.min(range[axis], least[3 * vertex + axis]);
      range[axis + 3] = Math.max(range[axis + 3], greatest[3 * vertex + axis]);
    }
  });
  const frames = [...ranges].flatMap(([bone, range]) => {
    const toBone = bone.getAbsoluteInverseBindMatrix();
    const center = Vector3.Center(Vector3.FromArray(range), Vector3.FromArray(range, 3));
    const halfAxis = (axis: number) =>
      [0, 1, 2].map((at) => (toBone.m[4 * axis + at] * (range[axis + 3] - range[axis])) / 2);
    return [...[0, 1, 2].flatMap(halfAxis), ...Vector3.TransformCoordinates(center, toBone).asArray()];
  });
  return { bones: [...ranges.keys()].map((bone) => skeleton.bones.indexOf(bone)), frames: Float64Array.from(frames) };
}

/** The frames of a skeleton's bones in the space of its meshes. Babylon works them out only for meshes that pass culling. */
class Pose {
  /** The identity, then one for each bone. */
  readonly frames: Float64Array;
  /** Rises with each change. */
  version = 0;
  private frameId = -1;
  private changes = -1;
  private readonly nodes: RigNode[];
  private readonly parents: number[];
  private readonly locals: Float64Array;

  constructor(private readonly skeleton: Skeleton) {
    const { bones } = skeleton;
    this.nodes = bones.map(driverOf);
    this.parents = bones.map((bone) => bones.indexOf(bone.getParent()!) + 1);
    this.frames = new Float64Array((bones.length + 1) * frameSize);
    this.frames[0] = this.frames[4] = this.frames[8] = 1;
    this.locals = new Float64Array(bones.length * localSize).fill(NaN);
  }

  read(): void {
    const { nodes, parents, frames, locals } = this;
    const frameId = this.skeleton.getScene().getFrameId();
    if (changes === this.changes && frameId === this.frameId) return;
    this.changes = changes;
    this.frameId = frameId;
    let hasChanged = false;
    for (let index = 0; index < nodes.length; index++) {
      hasChanged = readLocal(nodes[index], locals, index * localSize) || hasChanged;
      if (hasChanged)
        composeFrame(frames, (index + 1) * frameSize, parents[index] * frameSize, locals, index * localSize);
    }
    if (hasChanged) this.version++;
  }
}

/** A skinned vertex is a weighted mean of points in its bones' boxes, so it lies within the bounds of all those boxes. */
function fit(mesh: AbstractMesh, { bones, frames: boxes }: Boxes, { frames }: Pose): void {
  extent.fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (let index = 0; index < bones.length; index++) {
    const bone = (bones[index] + 1) * frameSize;
    const box = index * frameSize;
    for (let axis = 0; axis < 3; axis++) {
      const a = frames[bone + axis], b = frames[bone + 3 + axis], c = frames[bone + 6 + axis]; // prettier-ignore
      const center = boxes[box + 9] * a + boxes[box + 10] * b + boxes[box + 11] * c + frames[bone + 9 + axis];
      let reach = 0;
      for (let at = box; at < box + 9; at += 3)
        reach += Math.abs(boxes[at] * a + boxes[at + 1] * b + boxes[at + 2] * c);
      if (center - reach < extent[axis]) extent[axis] = center - reach;
      if (center + reach > extent[axis + 3]) extent[axis + 3] = center + reach;
    }
  }
  const bounds = mesh.getBoundingInfo();
  if (!bones.length || bounds.isLocked) return;
  bounds.reConstruct(
    low.set(extent[0], extent[1], extent[2]),
    high.set(extent[3], extent[4], extent[5]),
    mesh.worldMatrixFromCache,
  );
}

const poses = /* @__PURE__ */ new WeakMap<Skeleton, Pose>();
const followed = /* @__PURE__ */ new WeakMap<AbstractMesh, { users: number; end: () => void }>();

function follow(mesh: AbstractMesh, skeleton: Skeleton, geometry: object): () => void {
  const pose = poses.get(skeleton) ?? new Pose(skeleton);
  poses.set(skeleton, pose);
  const boxes = boxesByGeometry.get(geometry) ?? measureBoxes(mesh, skeleton);
  boxesByGeometry.set(geometry, boxes);
  let version = -1;
  return refreshBoundsOnDemand(mesh, () => {
    // The application may have given the mesh other data, or bounds that hold its thin instances.
    if (mesh.skeleton !== skeleton || mesh.geometry !== geometry || mesh.hasThinInstances) return;
    pose.read();
    if (version !== pose.version) fit(mesh, boxes, pose);
    version = pose.version;
  });
}

/**
 * Keeps the bounds of a skinned mesh round its present pose, at a cost by the bone and not by the vertex.
 * @returns a function that ends this
 */
export function keepBoundsPosed(mesh: AbstractMesh): () => void {
  const { skeleton, geometry } = mesh;
  if (!skeleton || !geometry || skeleton.needInitialSkinMatrix) return () => {};
  const entry = followed.get(mesh) ?? { users: 0, end: follow(mesh, skeleton, geometry) };
  followed.set(mesh, entry);
  entry.users++;
  return () => {
    if (--entry.users) return;
    followed.delete(mesh);
    entry.end();
  };
}

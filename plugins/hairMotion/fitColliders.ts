// Fits capsules to the head, neck and shoulders under some hair. Lengths are in head radii, and depths are measured
// down from the head's centre. The proportions are an adult's, and each capsule takes its size from the skin.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { forEachInfluence } from "../../src/mesh/influences.js";
import type { Collider } from "../../src/motion/collider.js";
import { samplePlaces } from "../groom/index.js";
import { findHead, meanOf, type Head } from "../hair/index.js";
import { pointsOf, type Hair } from "./guides/readHair.js";
import { motionName } from "./parameters.js";

/** A place on the skin, in the hair's rest space. */
interface Sample {
  readonly point: Vector3;
  readonly skin: Mesh;
  readonly vertex: number;
}

interface Capsule {
  readonly ends: Vector3[];
  readonly radius: number;
  readonly samples: Sample[];
}

const samplesPerSkin = 20_000;
const fewestSamples = 12;
/** Beyond the shoulders' tips, which keeps the arms of a T-pose out. */
const widestReach = 2.4;
const mostOnBody = 4;

/** The mesh that the hair hangs on and those that share its skeleton, or else the meshes beside the hair. */
export function findSkins(hair: Mesh): Mesh[] {
  const isSolid = (mesh: unknown): mesh is Mesh =>
    mesh instanceof Mesh &&
    mesh !== hair &&
    mesh.getTotalVertices() > 0 &&
    !mesh.material?.pluginManager?.getPlugin("HairPlugin");
  const { parent, skeleton } = hair;
  const wearers = skeleton ? hair.getScene().meshes.filter((mesh) => mesh.skeleton === skeleton) : [];
  const near = isSolid(parent) ? [parent] : (parent?.getChildMeshes() ?? []);
  return [...new Set([...near, ...wearers])].filter(isSolid);
}

/** From the hair's rest space to the skin's. */
const toSkin = (hair: Mesh, skin: Mesh) =>
  hair.skeleton && hair.skeleton === skin.skeleton
    ? Matrix.Identity()
    : hair.computeWorldMatrix(true).multiply(Matrix.Invert(skin.computeWorldMatrix(true)));

function sampleSkin(hair: Mesh, skin: Mesh): Sample[] {
  const toHair = toSkin(hair, skin).invert();
  const { positions, vertices } = samplePlaces(motionName, skin, samplesPerSkin);
  return pointsOf(positions).map((point, at) => ({
    point: Vector3.TransformCoordinatesToRef(point, toHair, point),
    skin,
    vertex: vertices[3 * at],
  }));
}

/** A level capsule as wide and as long as a slice of the body, at the slice's mean height. */
function fitSlice(samples: Sample[], down: Vector3): Capsule | undefined {
  if (samples.length < fewestSamples) return undefined;
  const mean = meanOf(samples.map(({ point }) => point));
  const u = down.cross(Math.abs(down.x) < 0.9 ? Vector3.Right() : Vector3.Up()).normalize();
  const v = down.cross(u);
  const offsets = samples.map(({ point }) => point.subtract(mean));
  const moment = (a: Vector3, b: Vector3) => offsets.reduce((sum, offset) => sum + offset.dot(a) * offset.dot(b), 0);
  // The principal axis of the slice.
  const angle = Math.atan2(2 * moment(u, v), moment(u, u) - moment(v, v)) / 2;
  const long = u.scale(Math.cos(angle)).addInPlace(v.scale(Math.sin(angle)));
  const [halfLength, radius] = [long, down.cross(long)].map((axis) => {
    // Without the outer 3% at each side, which is the tips of ears and nose.
    const sorted = offsets.map((offset) => offset.dot(axis)).sort((a, b) => a - b);
    const [low, high] = [0.03, 0.97].map((share) => sorted[Math.floor(share * sorted.length)]);
    mean.addInPlace(axis.scale((low + high) / 2));
    return (high - low) / 2;
  });
  const reach = long.scale(Math.max(halfLength - radius, 0));
  return { ends: [mean.subtract(reach), mean.add(reach)], radius, samples };
}

/** Widens a capsule until it holds most of some skin. Hair that is groomed inside it stays there, so that costs nothing. */
function enclose(capsule: Capsule, skin: { sample: Sample }[]): Capsule {
  const [start, end] = capsule.ends;
  const way = end.subtract(start);
  const distances = skin.map(({ sample }) => {
    const offset = sample.point.subtract(start);
    return offset.subtract(way.scale(Math.min(Math.max(offset.dot(way) / way.lengthSquared() || 0, 0), 1))).length();
  });
  return { ...capsule, radius: distances.sort((a, b) => a - b)[Math.floor(0.92 * distances.length)] ?? capsule.radius };
}

function fitBust(samples: Sample[], { center, radius }: Head, down: Vector3, hairLength: number): Capsule[] {
  const depthOf = (point: Vector3) => point.subtract(center).dot(down) / radius;
  const placed = samples.map((sample) => {
    const depth = depthOf(sample.point);
    return {
      sample,
      depth,
      spread: Math.sqrt(Vector3.DistanceSquared(sample.point, center) / radius ** 2 - depth ** 2),
    };
  });
  const within = (from: number, to: number, reach: number) =>
    placed.filter(({ depth, spread }) => depth >= from && depth < to && spread < reach);
  const slice = (from: number, to: number, reach = widestReach) =>
    fitSlice(
      within(from, to, reach).map(({ sample }) => sample),
      down,
    );
  const at = (capsule: Capsule, depth: number) => ({
    ...capsule,
    ends: capsule.ends.map((end) => end.add(down.scale((depth - depthOf(end)) * radius))),
  });

  const top = within(-1.6, 0, 1.6).reduce((least, { depth }) => Math.min(least, depth), 0);
  const [skull, face] = [slice(top + 0.6, top + 1.2, 1.6), slice(top + 1.4, top + 2.1, 1.6)];
  if (!skull) return [];
  const capsules = [enclose(at(skull, top + skull.radius / radius), within(top, top + 1.3, 1.6))];
  if (!face) return capsules;
  // A face is fuller at the cheeks than its middle slice, but a ball of a head ends there.
  const bottom = within(top, top + 2.6, 1.6).reduce((most, { depth }) => Math.max(most, depth), top);
  capsules.push(
    enclose(at(face, Math.min(top + 1.6, bottom - face.radius / radius)), within(top + 1.2, top + 2.1, 1.6)),
  );

  const levels = Array.from({ length: 12 }, (_, level) => top + 2.2 + 0.2 * level);
  const slices = levels.map((depth) => slice(depth, depth + 0.2));
  const halfSpan = (each?: Capsule) =>
    each ? each.radius + Vector3.Distance(each.ends[0], each.ends[1]) / 2 : Infinity;
  const neck = slices.reduce((best, each) => (halfSpan(each) < halfSpan(best) ? each : best));
  if (!neck) return capsules;
  const shoulders = levels.find(
    (_, level) => level > slices.indexOf(neck) && halfSpan(slices[level]) > 1.5 * radius && slices[level],
  );
  const middle = meanOf(neck.ends);
  const neckEnds = [top + 1.8, shoulders ?? depthOf(middle)].map(
    (depth) => at({ ...neck, ends: [middle] }, depth).ends[0],
  );
  capsules.push({ ...neck, ends: neckEnds, radius: (neck.radius + halfSpan(neck)) / 2 });

  // The first touches the top of the shoulders, and each of the others overlaps the one above.
  for (let depth = shoulders ?? Infinity, count = 0; count < mostOnBody && depth < top + hairLength / radius; count++) {
    const body = slice(depth + 0.3, depth + 1.1);
    if (!body) break;
    capsules.push(at(body, depth + (0.9 * body.radius) / radius));
    depth += Math.max(body.radius / radius, 0.5);
  }
  return capsules;
}

/** Puts a capsule on the mesh, and the bone of that mesh, that moves its middle. Its ends may lie on limbs. */
function attach(hair: Mesh, { ends, radius, samples: all }: Capsule): Collider {
  const middle = meanOf(ends);
  const distanceOf = ({ point }: Sample) => Vector3.DistanceSquared(point, middle);
  const samples = [...all].sort((a, b) => distanceOf(a) - distanceOf(b)).slice(0, all.length / 3);
  const most = <Key>(votes: Map<Key, number>) => [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  const vote = <Key>(votes: Map<Key, number>, key: Key, weight = 1) => votes.set(key, (votes.get(key) ?? 0) + weight);
  const skin = most(samples.reduce((votes, sample) => vote(votes, sample.skin), new Map<Mesh, number>()));
  const vertices = new Set(samples.filter((sample) => sample.skin === skin).map(({ vertex }) => vertex));
  const bones = new Map<Bone, number>();
  forEachInfluence(skin, (vertex, bone, weight) => vertices.has(vertex) && vote(bones, bone, weight));
  const bone = most(bones) as Bone | undefined;
  const toNode = toSkin(hair, skin).multiply(bone?.getAbsoluteInverseBindMatrix() ?? Matrix.Identity());
  return place(bone ?? skin, toNode, ends, radius);
}

function place(node: Collider["node"], toNode: Matrix, ends: Vector3[], radius: number): Collider {
  const [offset, tail] = ends.map((end) => Vector3.TransformCoordinates(end, toNode));
  return { node, offset, tail, radius: radius * Math.cbrt(Math.abs(toNode.determinant())) };
}

/** Roots that do not wrap a head, such as a crest's, may still lie on one. */
function headUnder({ guides, metre, down }: Hair, samples: Sample[]): Head | undefined {
  const roots = meanOf(pointsOf(guides.positions).filter((_, at) => at % guides.pointCount === 0));
  // A head's length, in metres.
  const near = samples.map(({ point }) => point).filter((point) => Vector3.Distance(point, roots) < 0.2 * metre);
  return near.length < fewestSamples ? undefined : findHead(near, down);
}

/** @param bone carries the hair's roots, if any does. The head comes first, then the face. */
export function fitColliders(mesh: Mesh, hair: Hair, skins: readonly Mesh[], bone?: Bone): Collider[] {
  const samples = skins.flatMap((skin) => sampleSkin(mesh, skin));
  const head = hair.head.isFound ? hair.head : headUnder(hair, samples);
  if (!head?.isFound) return [];
  const capsules = fitBust(samples, head, hair.down, hair.longest);
  if (capsules.length) return capsules.map((capsule) => attach(mesh, capsule));
  // Without a skin, a head is a little narrower than its hair, half a radius longer than a ball, and narrows to the jaw.
  const ends = [head.center, head.center.add(hair.down.scale(0.7 * head.radius))];
  const toNode = bone?.getAbsoluteInverseBindMatrix() ?? Matrix.Identity();
  const collider = place(bone ?? mesh, toNode, ends, 0.85 * head.radius);
  return [{ ...collider, tailRadius: 0.7 * collider.radius! }];
}

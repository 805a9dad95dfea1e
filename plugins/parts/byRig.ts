// The roles that a rigged head gives away, whatever the names.
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { driverOf } from "../../src/motion/rig.js";
import { decide } from "./byName.js";
import { eyeBonesOf, measureShares, type HeadFrame, type HeadShares } from "./headShares.js";
import { findBones, type RestPose } from "./restPose.js";
import { holdsFace, isOnFace, type Surface } from "./types.js";
import { hasWord } from "./words.js";

type Shares = ReadonlyMap<Surface, HeadShares>;

/** Steradians. A whole face fills about 1.3 of the window, and glasses or teeth a small part of that. */
const leastCover = 0.3;

const hasMorphs = ({ mesh }: Surface) => !!sourceOf(mesh).morphTargetManager?.numTargets;
const isOpen = ({ role, isFinal }: Surface) => !role && !isFinal;

/** @returns the head, and whether it is carried above the rest of the skeleton, as a person's is */
function locate(meshes: AbstractMesh[], pose: RestPose): HeadFrame & { isUpright: boolean; isGuessed: boolean } {
  const wearers = [
    ...new Map(meshes.filter((mesh) => pose.headBoneOf(mesh)).map((mesh) => [mesh.skeleton!, mesh])).values(),
  ];
  // What is worn may have a skeleton of its own, with few bones.
  const [wearer] = wearers.sort((a, b) => b.skeleton!.bones.length - a.skeleton!.bones.length);
  const head = pose.headBoneOf(wearer)!;
  const middleOf = (bones: Bone[]) =>
    bones
      .reduce((sum, bone) => sum.add(pose.ofBone(bone, wearer).getTranslation()), new Vector3())
      .scale(1 / bones.length);
  const origin = middleOf([head]);
  const named = (word: string, role: string) =>
    findBones(wearer.skeleton!, [`left${role}`, `right${role}`], (name) => hasWord(name, word));
  const [eyes, toes, feet] = [eyeBonesOf(wearer.skeleton!), named("toe", "Toes"), named("foot", "Foot")];
  // Eyes and toes point forward. Without them a model faces +z, as glTF asks.
  const { x, z } = eyes.length
    ? middleOf(eyes).subtract(origin)
    : toes.length && feet.length
      ? middleOf(toes).subtract(middleOf(feet))
      : Vector3.Forward();
  const forward = Math.abs(x) > Math.abs(z) ? new Vector3(Math.sign(x), 0, 0) : new Vector3(0, 0, Math.sign(z) || 1);
  const rise = origin.subtract(middleOf(wearer.skeleton!.bones));
  return {
    heads: new Set(wearers.map((mesh) => driverOf(pose.headBoneOf(mesh)!))),
    eyes: new Set(wearers.flatMap((mesh) => eyeBonesOf(mesh.skeleton!).map(driverOf))),
    kinds: new Map(),
    origin,
    forward,
    isGuessed: !eyes.length && !(toes.length && feet.length),
    isUpright: rise.y >= Math.hypot(rise.x, rise.z),
  };
}

/** Whether the small things on a head, which are its features, lie behind it. */
function looksBack(shares: Shares): boolean {
  const onHead = [...shares.values()].filter(({ head }) => head > 0.99);
  const largest = [...shares.values()].reduce((most, { area, head }) => Math.max(most, area * head), 0);
  return onHead.reduce((sum, { area, front, back }) => sum + (area < 0.05 * largest ? back - front : 0), 0) > 0;
}

/** A name alone does not make the head of an axe a face. */
function dropStrays(shares: Shares): void {
  const onHead = [...shares.values()].filter(({ head }) => head > 0);
  for (const [surface, { head, hair }] of shares) {
    const belongsOnHead = isOnFace(surface) || surface.role === "face" || surface.role === "hair";
    // Skins of their own, as some games give to what is worn, do not share the head's bone.
    const isPlacedApart = surface.role === "hair" && (hair > 0 || surface.mesh.skeleton || surface.mesh.parent);
    if (!belongsOnHead || surface.isFinal || head > 0 || !onHead.length || isPlacedApart) continue;
    decide(surface, null, `${surface.reason}, but it does not follow the head`);
  }
}

function findFace(shares: Shares): Surface | undefined {
  const candidates = [...shares.keys()].filter((each) => isOpen(each) || holdsFace(each) || each.role === "skin");
  const given = candidates.find((each) => each.isFinal && holdsFace(each));
  const cover = (each: Surface) => shares.get(each)!.front;
  // The inside of a mouth or of a wig can fill as much of the view from the bone, but the face lies beyond them.
  const score = (each: Surface) =>
    Math.min(cover(each), 1) * shares.get(each)!.reach * (hasMorphs(each) ? 2 : 1) * (each.role ? 2 : 1);
  const face =
    given ??
    candidates.filter((each) => !each.isFinal && cover(each) > leastCover).sort((a, b) => score(b) - score(a))[0];
  if (!face) return candidates.find((each) => each.role === "face");
  if (!face.isFinal && face.role !== "face") {
    const role = face.role === "skin" || shares.get(face)!.head > 0.5 ? "face" : "body";
    decide(face, role, `it covers the front of the head${hasMorphs(face) ? " and has morphs" : ""}`);
  }
  // A wig that is called "head" is not a second face.
  for (const other of candidates) {
    const isWorn = other !== face && other.role === "face" && !other.isFinal && cover(other) < leastCover;
    if (isWorn && other.material !== face.material) decide(other, null, "");
  }
  return face;
}

/** Small surfaces within the face are told apart by their height against the eyes. */
function findFeatures(shares: Shares, face: HeadShares): void {
  const size = face.max.subtract(face.min);
  const heightOf = ({ min, max }: HeadShares) => (min.y + max.y) / 2;
  const eyes = [...shares].find(([{ role }, { head }]) => role === "eyes" && head > 0)?.[1];
  const small = [...shares].filter(([surface, own]) => {
    // Glasses are as wide as the head, and their arms reach back to the ears.
    const { x: width, z: depth } = own.max.subtract(own.min);
    const isNarrow = width < 0.7 * size.x || depth < 0.45 * width;
    const isInside = isNarrow && own.max.z <= face.max.z && own.max.y < face.max.y && own.min.y > face.min.y;
    return isOpen(surface) && own.head >= 0.99 && isInside && own.area <= 0.5 * face.area * face.head;
  });
  // Without bones to go by, a pair of eyes is wider than a mouth and larger than the brows.
  const wide = small.map(([, own]) => own).filter(({ min, max }) => max.x - min.x > 0.4 * size.x);
  const eyeLevel = heightOf(eyes ?? wide.sort((a, b) => b.area - a.area)[0] ?? face);
  for (const [surface, own] of small) {
    const rise = (heightOf(own) - eyeLevel) / size.y;
    if (rise < -0.12) decide(surface, "mouth", "it lies within the face, below the eyes");
    else if (rise > 0.06 || (eyes && surface.material?.needAlphaBlending()))
      decide(surface, "brows", "it lies on the face, over the eyes");
    else decide(surface, "eyes", "it lies within the face, level with the eyes");
  }
}

/** An animal's face is part of its coat. What is small on its head is the nose if it comes first, and else the eyes. */
function findAnimalFeatures(shares: Shares): void {
  const onHead = [...shares.values()].filter(({ head }) => head > 0);
  const area = onHead.reduce((sum, own) => sum + own.area * own.head, 0);
  const tip = onHead.reduce((most, { max }) => Math.max(most, max.z), 0);
  for (const [surface, own] of shares) {
    if (!isOpen(surface) || own.head < 0.99 || own.area > 0.05 * area) continue;
    if (own.max.z > 0.9 * tip) decide(surface, "nose", "it is small, and at the tip of the head");
    else decide(surface, "eyes", "it is small, and set in the head");
  }
}

function findHair(shares: Shares, face?: HeadShares): void {
  const isNamed = [...shares.keys()].some(({ role }) => role === "hair");
  for (const [surface, own] of shares) {
    const { mesh, material } = surface;
    if (!isOpen(surface) || own.area < 0.25 * (face ? face.area * face.head : 0)) continue;
    // What is merely attached to the bone is a hat, unless it is cut out as hair cards are.
    const isSoft = mesh.skeleton ?? (material?.needAlphaBlending() || material?.needAlphaTesting());
    if (own.hair > 0.15 && own.head + own.hair > 0.6) decide(surface, "hair", "it follows bones of the hair");
    else if (!isNamed && isSoft && own.head > 0.5 && own.back > leastCover)
      decide(surface, "hair", "it covers the back of the head");
  }
}

/** @returns the surface that the head is to be measured on */
export function decideByRig(surfaces: Surface[], pose: RestPose, markMetal: () => void): Surface | undefined {
  const frame = locate(
    surfaces.map(({ mesh }) => mesh),
    pose,
  );
  const measure = () => new Map(surfaces.map((surface) => [surface, measureShares(surface, pose, frame)]));
  let shares = measure();
  if (frame.isGuessed && looksBack(shares)) {
    frame.forward.negateInPlace();
    shares = measure();
  }
  dropStrays(shares);
  for (const [surface, { eyes }] of shares)
    if (isOpen(surface) && eyes > 0.5) decide(surface, "eyes", "it follows the bones of the eyes");
  const face = frame.isUpright ? findFace(shares) : surfaces.find(({ role }) => role === "face");
  markMetal();
  if (frame.isUpright && face) findFeatures(shares, shares.get(face)!);
  if (frame.isUpright) findHair(shares, face && shares.get(face));
  else findAnimalFeatures(shares);
  return face;
}

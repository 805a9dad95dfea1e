import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterMaterialError, describeValue } from "../../../src/errors.js";
import { type Groom } from "./grow.js";
import { nearestPlaces } from "./surface.js";

export interface BindingOptions {
  /** The hair becomes a child of this mesh, and each strand takes the bones under its root. The curves are in its own space. By default, the scalp. */
  skin?: Mesh;
  /** One bone of the skin's skeleton, or its name, that carries all the hair. */
  bone?: Bone | string;
}

/** Four bones for each strand, with weights that add up to 255. */
export interface Binding {
  readonly bones: Uint16Array;
  readonly weights: Uint8Array;
}

function findBone(owner: string, skin: Mesh | undefined, wanted: Bone | string): number {
  const bone = skin?.skeleton?.bones.find((each) => each === wanted || each.name === wanted);
  if (bone) return bone.getIndex();
  const problem = `bone ${describeValue(wanted)} is not in the skeleton of skin or scalp. Pass the skinned mesh that it moves as skin.`;
  throw new CharacterMaterialError(owner, problem);
}

/** @returns nothing if the hair follows no skeleton */
export function bindStrands(
  owner: string,
  groom: Groom,
  scalp: Mesh | undefined,
  { skin = scalp, bone }: BindingOptions,
): Binding | undefined {
  const { count, roots } = groom;
  const create = () => ({ bones: new Uint16Array(4 * count), weights: new Uint8Array(4 * count) });
  if (bone !== undefined) {
    const { bones, weights } = create();
    return { bones: bones.fill(findBone(owner, skin, bone)), weights: weights.map((_, at) => (at % 4 ? 0 : 255)) };
  }
  const [skinBones, skinWeights] = ["matricesIndices", "matricesWeights"].map((kind) => skin?.getVerticesData(kind));
  if (!skin?.skeleton || !skinBones || !skinWeights) return undefined;

  const places = skin === scalp ? roots.places : nearestPlaces(owner, skin, roots.places.positions);
  const binding = create();
  const sums = new Float32Array(2 ** 16);
  const candidates = new Uint16Array(12);
  const kept = new Float32Array(4);
  for (let strand = 0; strand < count; strand++) {
    const place = 3 * strand;
    for (let at = 0; at < 12; at++) {
      const from = 4 * places.vertices[place + (at >> 2)] + (at & 3);
      sums[(candidates[at] = skinBones[from])] += skinWeights[from] * places.weights[place + (at >> 2)];
    }
    for (let rank = 0; rank < 4; rank++) {
      let best = candidates[0];
      for (const candidate of candidates) if (sums[candidate] > sums[best]) best = candidate;
      binding.bones[4 * strand + rank] = best;
      kept[rank] = sums[best];
      sums[best] = 0;
    }
    for (const candidate of candidates) sums[candidate] = 0;
    const scale = 255 / (kept[0] + kept[1] + kept[2] + kept[3] || 1);
    let rest = 255;
    for (let rank = 1; rank < 4; rank++) rest -= binding.weights[4 * strand + rank] = Math.round(kept[rank] * scale);
    binding.weights[4 * strand] = rest;
  }
  return binding;
}

/** Has hair move with its skin. */
export function follow(hair: Mesh, skin: Mesh | undefined, binding: Binding | undefined): void {
  hair.parent = skin ?? null;
  if (!skin || !binding) return;
  hair.updatePoseMatrix(skin.getPoseMatrix());
  hair.skeleton = skin.skeleton;
  // Babylon culls by the rest pose, whose small box a head soon leaves.
  hair.alwaysSelectAsActiveMesh = true;
}

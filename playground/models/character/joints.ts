import type { Joint } from "../modelling/rig.js";

/** The length of the thigh, and of the shin. */
export const LegBoneLength = 0.235;

/** The character faces -z, with its left side towards +x. Limbs hang along their bone's -y. */
export const Joints: readonly Joint[] = [
  { name: "root", offset: [0, 0.55, 0] },
  { name: "hips", parent: "root", offset: [0, 0.07, 0] },
  { name: "spine", parent: "hips", offset: [0, 0.06, 0] },
  { name: "chest", parent: "spine", offset: [0, 0.08, 0] },
  { name: "neck", parent: "chest", offset: [0, 0.13, 0] },
  { name: "head", parent: "neck", offset: [0, 0.06, 0] },
  { name: "cowlick", parent: "head", offset: [0, 0.31, -0.03] },
  { name: "sidelock.L", parent: "head", offset: [0.15, 0.13, -0.08] },
  { name: "tail1.L", parent: "head", offset: [0.17, 0.26, 0.07] },
  { name: "tail2.L", parent: "tail1.L", offset: [0.1, -0.13, 0.04] },
  { name: "tail3.L", parent: "tail2.L", offset: [0, -0.16, 0.02] },
  { name: "cape1", parent: "chest", offset: [0, 0.1, 0.06] },
  { name: "cape2", parent: "cape1", offset: [0, -0.16, 0.07] },
  { name: "cape3", parent: "cape2", offset: [0, -0.14, 0.05] },
  { name: "upperArm.L", parent: "chest", offset: [0.092, 0.072, 0], angles: [0, 0, 35] },
  { name: "forearm.L", parent: "upperArm.L", offset: [0, -0.135, 0] },
  { name: "hand.L", parent: "forearm.L", offset: [0, -0.12, 0] },
  { name: "fingers.L", parent: "hand.L", offset: [0, -0.05, 0] },
  { name: "fingertips.L", parent: "fingers.L", offset: [0, -0.022, 0] },
  { name: "thigh.L", parent: "root", offset: [0.06, 0, 0] },
  { name: "shin.L", parent: "thigh.L", offset: [0, -LegBoneLength, 0] },
  { name: "foot.L", parent: "shin.L", offset: [0, -LegBoneLength, 0] },
];

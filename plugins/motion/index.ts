export type { Collider } from "../../src/motion/collider.js";
export type { SpringBonesOptions, SpringChain, SpringJoint } from "./joints.js";
export { SpringBones } from "./springBones.js";

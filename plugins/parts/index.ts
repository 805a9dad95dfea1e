// Decides what is face, eyes, hair and so on, for looks, the face's bakes, fur and the playground.
export { between, findBalls, findFace, findOnFace, findRoles, findUp, setRoles } from "./parts.js";
export { ancestry, findHeadBone, RestPose } from "./restPose.js";
export { holdsFace, isOnFace, roleNames, type Role, type SurfaceRole } from "./types.js";

// The entry for VRM avatars. The script build holds it too and must load without Babylon's loaders, so use them only
// inside functions.
export { LoadVrmAnimationAsync } from "./animation/loadVrmAnimation.js";
export type { RetargetOptions } from "./animation/retarget.js";
export type { VrmAnimation } from "./animation/vrmAnimation.js";
export { VrmAvatar } from "./avatar.js";
export type { VrmExpressions } from "./expressions.js";
export type { VrmExpressionName } from "./expressionNames.js";
export type { Vrm0Meta, Vrm1Meta, VrmMeta } from "./file/meta.js";
export { RegisterVrmLoader } from "./file/register.js";
export type { VrmFirstPerson } from "./firstPerson.js";
export type { VrmHumanoid, VrmPose } from "./humanoid.js";
export type { VrmLookAt } from "./lookAt.js";
export type { VrmBoneName } from "./roles.js";

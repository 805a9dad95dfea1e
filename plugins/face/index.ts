export { MergeFaceShadowMasksAsync } from "./bakeFromMasks.js";
export { BakeFaceShadowTexture, BakeFringeTextureAsync } from "./bakeFromMesh.js";
export { FacePlugin, type FaceOptions } from "./facePlugin.js";
export type { HeadOptions } from "./head.js";

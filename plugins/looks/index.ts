export { ApplyLook, type AppliedLook } from "./applyLook.js";
export { Looks } from "./builtInLooks.js";
export { StrokesPlugin, type StrokesOptions } from "./strokes/strokesPlugin.js";
export type { Look, LookFeatures, LookLayer, LookOptionsOf, LookPart } from "./types.js";
// Not part of the package's API.
export { lookFeatures } from "./features.js";

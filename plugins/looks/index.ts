export { ApplyLook, type AppliedLook } from "./applyLook.js";
export { Looks } from "./builtInLooks.js";
export type { Look, LookPart } from "./look.js";
export { StrokesPlugin, type StrokesOptions } from "./strokes/strokesPlugin.js";

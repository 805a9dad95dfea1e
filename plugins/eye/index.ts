export { EyePlugin, type EyeOptions } from "./eyePlugin.js";
export { findIrises } from "./findIrises.js";

export { EyePlugin, type EyeOptions } from "./eyePlugin.js";
// For looks. Not part of the package's API.
export { findIrises } from "./findIrises.js";

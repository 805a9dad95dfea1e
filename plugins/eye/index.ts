export { EyePlugin, type EyeOptions } from "./eyePlugin.js";

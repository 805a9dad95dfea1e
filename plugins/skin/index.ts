export { BakeScalpTexture } from "./bake/scalp.js";
export { SkinPlugin, type SkinOptions } from "./skinPlugin.js";

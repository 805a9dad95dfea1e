export type { Outline, OutlineOptions } from "./outline.js";
export { ToonOutlineRenderer } from "./toonOutlineRenderer.js";

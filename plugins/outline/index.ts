export { CreateEdgeLines, type EdgeLinesOptions } from "./edges/createEdgeLines.js";
export type { Outline, OutlineOptions } from "./outline.js";
export { ToonOutlineRenderer } from "./toonOutlineRenderer.js";
// For looks. Not part of the package's API.
export { outlineFeature } from "./feature.js";

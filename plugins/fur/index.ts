export { CreateFur, Fur, type FurOptions } from "./fur.js";
export { CreateFurShellMesh, type FurShellMeshOptions } from "./shellMesh.js";
// For looks. Not part of the package's API.
export { furFeature } from "./feature.js";

export { CreateFur, Fur, type FurOptions } from "./fur.js";
export { CreateFurShellMesh, type FurShellMeshOptions } from "./shellMesh.js";

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** The mesh that this one is a level of detail of. */
export const masterOf = (mesh: AbstractMesh): Mesh | null => mesh._masterMesh as Mesh | null;

/** Whether a builder repeated the mesh's triangles inside out, as the second half of its indices. */
export const isBuiltDoubleSided = (mesh: Mesh): boolean => mesh._originalBuilderSideOrientation === Mesh.DOUBLESIDE;

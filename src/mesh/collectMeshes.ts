import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../errors.js";

/** The mesh that holds the geometry and material: the mesh itself, or an instance's source. */
export const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

/** A mesh's material, or the parts of its MultiMaterial. */
export const materialsOf = ({ material }: AbstractMesh): (Material | null)[] =>
  (material as MultiMaterial | null)?.subMaterials ?? [material];

/** `root` and its descendants. Throws in `owner`'s name if it is no node. */
export function familyOf(owner: string, root: Node): Node[] {
  if (root instanceof Node) return [root, ...root.getDescendants()];
  throw new CharacterMaterialError(owner, `needs a mesh or another node, not ${describeValue(root)}.`);
}

/** `root` and its descendants that have vertices, instances included. Throws in `owner`'s name if there is none. */
export function collectMeshes(owner: string, root: Node): AbstractMesh[] {
  const meshes = familyOf(owner, root).filter(
    (node): node is AbstractMesh => node instanceof AbstractMesh && !node.isDisposed() && node.getTotalVertices() > 0,
  );
  if (!meshes.length) {
    throw new CharacterMaterialError(
      owner,
      `node "${root.name}" holds no geometry. Pass a loaded mesh or one of its ancestors.`,
    );
  }
  return meshes;
}

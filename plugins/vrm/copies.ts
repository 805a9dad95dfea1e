// Babylon's copies of a model share whatever they can. An avatar needs its own of all that it changes.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { ownMaterial } from "../../src/mesh/ownMaterial.js";
import { watchMesh } from "../../src/mesh/watchMesh.js";
import { markOf } from "./description.js";
import type { Model } from "./model.js";

const owners = /* @__PURE__ */ new WeakMap<object, object>();

/** Makes `owner` the owner of something, unless it has another. @returns whether `owner` may change it */
export function claim(thing: object, owner: object): boolean {
  if (!owners.has(thing)) owners.set(thing, owner);
  return owners.get(thing) === owner;
}

/** `clone()` leaves a copy with the skeletons and morph targets of the original. */
export function separateDeformations({ root, meshes, nodes }: Model): void {
  const skeletons = new Map<Skeleton, Skeleton>();
  function copyOf(skeleton: Skeleton): Skeleton {
    const copy = skeleton.clone(skeleton.name);
    for (const bone of copy.bones) {
      const linked = bone.getTransformNode();
      if (linked) bone.linkTransformNode(nodes[markOf(linked).node ?? -1] ?? linked);
    }
    root.onDisposeObservable.addOnce(() => copy.dispose());
    return copy;
  }
  for (const mesh of meshes) {
    if (mesh.isAnInstance) continue;
    const { skeleton, morphTargetManager } = mesh;
    if (skeleton && !claim(skeleton, root)) {
      if (!skeletons.has(skeleton)) skeletons.set(skeleton, copyOf(skeleton));
      claim((mesh.skeleton = skeletons.get(skeleton)!), root);
    }
    if (morphTargetManager && !claim(morphTargetManager, root)) {
      const copy = (mesh.morphTargetManager = morphTargetManager.clone());
      claim(copy, root);
      root.onDisposeObservable.addOnce(() => copy.dispose());
    }
  }
}

/** Gives each clone of a mesh its own material at once, so that a look that is applied next dresses that one. */
export function separateMaterialOfClones(mesh: AbstractMesh): () => void {
  return watchMesh(
    mesh,
    () => {},
    (clone) => {
      const material: Material | null | undefined = clone.material?.clone(clone.material.name);
      const shared = mesh.material?.getActiveTextures();
      const textures = material?.getActiveTextures().filter((texture) => !shared?.includes(texture));
      if (material) ownMaterial(clone as Mesh, material, textures);
    },
  );
}

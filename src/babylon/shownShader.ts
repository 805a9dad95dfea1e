// While a new shader compiles in the background, Babylon goes on drawing with the old one.
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** The shader with which a material last drew a mesh for the active camera, if it has. */
export function shownShaderOf(material: Material, mesh: AbstractMesh): Effect | undefined {
  const pass = mesh.getScene().activeCamera?.renderPassId;
  for (let index = 0; index < (mesh.subMeshes?.length ?? 0); index++) {
    const subMesh = mesh.subMeshes[index];
    const effect = subMesh.getMaterial() === material && subMesh._drawWrappers[pass!]?.effect;
    if (effect && effect.isReady()) return effect;
  }
  return undefined;
}

/** Tells the questions that Babylon asks of a material for its next shader from those that it asks for drawing. */
export class ShaderChoiceWatch {
  isChoosing = false;

  constructor(private readonly material: Material) {
    const stock = Object.getPrototypeOf(material) as Material;
    material.isReadyForSubMesh = (mesh, subMesh, useInstances) => {
      this.isChoosing = true;
      try {
        return stock.isReadyForSubMesh.call(material, mesh, subMesh, useInstances);
      } finally {
        this.isChoosing = false;
      }
    };
  }

  dispose(): void {
    delete (this.material as Partial<Material>).isReadyForSubMesh;
  }
}

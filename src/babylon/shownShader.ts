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
  private readonly askedAt = new WeakMap<AbstractMesh, number>();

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

  /** Has a mesh take its next shader if that is ready. Babylon would do so only after choosing its list and its shadows. */
  catchUp(mesh: AbstractMesh, shown: Effect): void {
    const scene = mesh.getScene();
    const isCameraPass = scene.getEngine().currentRenderPassId === scene.activeCamera?.renderPassId;
    if (!isCameraPass || this.askedAt.get(mesh) === scene.getFrameId()) return;
    this.askedAt.set(mesh, scene.getFrameId());
    const useInstances = shown.defines.includes("#define INSTANCES\n");
    for (const subMesh of mesh.subMeshes)
      if (subMesh.getMaterial() === this.material) this.material.isReadyForSubMesh(mesh, subMesh, useInstances);
  }

  dispose(): void {
    delete (this.material as Partial<Material>).isReadyForSubMesh;
  }
}

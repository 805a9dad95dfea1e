import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { isPBRMaterial } from "../plugin/characterPlugin.js";

const clipPlanes = ["clipPlane", "clipPlane2", "clipPlane3", "clipPlane4", "clipPlane5", "clipPlane6"] as const;

/** Finds the PBR material that draws an extra pass: the surface's own, or a stand-in for any other kind. */
export class PassMaterials {
  private readonly standIns = new Map<Material, PBRMaterial>();

  /** Never call this while a frame is being drawn. */
  prepare(surface: Material): PBRBaseMaterial {
    return this.find(surface) ?? this.createStandIn(surface);
  }

  /** @returns nothing for a material whose stand-in `prepare` has not made */
  find(surface: Material): PBRBaseMaterial | undefined {
    return isPBRMaterial(surface) ? surface : this.updatedStandIn(surface);
  }

  dispose(): void {
    for (const standIn of this.standIns.values()) standIn.dispose();
    this.standIns.clear();
  }

  private createStandIn(surface: Material): PBRMaterial {
    const scene = surface.getScene();
    const standIn = new PBRMaterial(`${surface.name} stand-in`, scene);
    // Out of the scene's list, it is neither saved nor shown in inspectors.
    scene.removeMaterial(standIn);
    this.standIns.set(surface, standIn);
    surface.onDisposeObservable.addOnce(() => {
      if (this.standIns.delete(surface)) standIn.dispose();
    });
    return standIn;
  }

  private updatedStandIn(surface: Material): PBRMaterial | undefined {
    const standIn = this.standIns.get(surface);
    if (!standIn) return undefined;
    const standard = surface as unknown as Partial<StandardMaterial>;
    standard.diffuseColor?.toLinearSpaceToRef(standIn.albedoColor);
    standIn.albedoTexture = standard.diffuseTexture ?? surface.getAlphaTestTexture();
    standIn.opacityTexture = standard.opacityTexture ?? null;
    standIn.useAlphaFromAlbedoTexture = !!standard.useAlphaFromDiffuseTexture;
    standIn.alphaCutOff = standard.alphaCutOff ?? standIn.alphaCutOff;
    standIn.alpha = surface.alpha;
    standIn.transparencyMode = surface.transparencyMode;
    standIn.sideOrientation = surface.sideOrientation;
    standIn.cullBackFaces = surface.cullBackFaces;
    standIn.fogEnabled = surface.fogEnabled;
    for (const plane of clipPlanes) standIn[plane] = surface[plane];
    if (standIn.useLogarithmicDepth !== surface.useLogarithmicDepth)
      standIn.useLogarithmicDepth = surface.useLogarithmicDepth;
    return standIn;
  }
}

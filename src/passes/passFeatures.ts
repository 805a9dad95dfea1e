import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import { isConvertible, toPbr } from "../materials/toPbr.js";
import { isPBRMaterial } from "../plugin/characterPlugin.js";

const clipPlanes = ["clipPlane", "clipPlane2", "clipPlane3", "clipPlane4", "clipPlane5", "clipPlane6"] as const;

const hasDiffuse = (material: Material) => "diffuseColor" in material || !isConvertible(material);

function createStandIn(surface: Material): PBRMaterial {
  const scene = surface.getScene();
  const standIn = hasDiffuse(surface)
    ? new PBRMaterial(`${surface.name} stand-in`, scene)
    : toPbr(surface.name, surface);
  // Out of the scene's list, it is neither saved nor shown in inspectors.
  scene.removeMaterial(standIn);
  return standIn;
}

function updateStandIn(standIn: PBRMaterial, surface: Material): void {
  if (hasDiffuse(surface)) {
    const standard = surface as unknown as Partial<StandardMaterial>;
    standard.diffuseColor?.toLinearSpaceToRef(standIn.albedoColor);
    standIn.albedoTexture = standard.diffuseTexture ?? surface.getAlphaTestTexture();
    standIn.opacityTexture = standard.opacityTexture ?? null;
    standIn.useAlphaFromAlbedoTexture = !!standard.useAlphaFromDiffuseTexture;
    standIn.alphaCutOff = standard.alphaCutOff ?? standIn.alphaCutOff;
  }
  standIn.alpha = surface.alpha;
  standIn.transparencyMode = surface.transparencyMode;
  standIn.sideOrientation = surface.sideOrientation;
  standIn.cullBackFaces = surface.cullBackFaces;
  standIn.fogEnabled = surface.fogEnabled;
  for (const plane of clipPlanes) standIn[plane] = surface[plane];
  if (standIn.useLogarithmicDepth !== surface.useLogarithmicDepth)
    standIn.useLogarithmicDepth = surface.useLogarithmicDepth;
}

/**
 * The feature of an extra pass on each material that draws it: the surface's own if that is PBR, and otherwise a
 * stand-in.
 */
export class PassFeatures<Feature extends { readonly material: PBRBaseMaterial; dispose(): void }> {
  private readonly features = new Map<Material, { feature: Feature; disposal: Observer<Material> }>();

  constructor(private readonly create: (material: PBRBaseMaterial) => Feature) {}

  of(surface: Material): Feature {
    const feature = this.features.get(surface)?.feature ?? this.add(surface);
    if (feature.material !== surface) updateStandIn(feature.material as PBRMaterial, surface);
    return feature;
  }

  dispose(): void {
    for (const surface of this.features.keys()) this.remove(surface);
  }

  private add(surface: Material): Feature {
    const feature = this.create(isPBRMaterial(surface) ? surface : createStandIn(surface));
    this.features.set(surface, { feature, disposal: surface.onDisposeObservable.add(() => this.remove(surface)) });
    return feature;
  }

  private remove(surface: Material): void {
    const { feature, disposal } = this.features.get(surface)!;
    this.features.delete(surface);
    disposal.remove(true);
    feature.dispose();
    if (feature.material !== surface) feature.material.dispose();
  }
}

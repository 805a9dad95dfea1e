// How a dropped model is shown at first.
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { defaultSetup, type Setup } from "../document/setup.js";
import { isLines } from "./lineFiles.js";

/** Lines without a material get glTF's default, which is metal, but they become hair. */
const isMetal = (mesh: AbstractMesh) => !isLines(mesh) && ((mesh.material as PBRMaterial | null)?.metallic ?? 0) > 0.5;

/**
 * @param isShaded whether the file brought shading of this package's
 * @param facesPlusZ most models do. Those of VRM 0.x and of the gallery face −z.
 */
export function firstSetup(meshes: readonly AbstractMesh[], isShaded: boolean, facesPlusZ: boolean): Partial<Setup> {
  if (!meshes.some((mesh) => mesh.getTotalVertices()))
    throw new Error("it holds no meshes. Export it with its geometry.");
  const [alpha, ...view] = defaultSetup.view;
  return {
    preset: isShaded ? null : "anime",
    view: [alpha + (facesPlusZ ? Math.PI : 0), ...view],
    lighting: {
      ...(facesPlusZ && { toLight: [-0.9, 0.7, 0.5] }),
      // Metal is black without something to reflect.
      ...(!isShaded && meshes.some(isMetal) && { environment: "apartment", showsEnvironment: false, skyIntensity: 0 }),
    },
  };
}

import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { describeRibbonObstacle, hasRibbons } from "./edges/ribbonStore.js";
import type { OutlineStyle } from "./parameters.js";

const isAllPbr = (mesh: Mesh) =>
  (mesh.subMeshes ?? []).flatMap((subMesh) => subMesh.getMaterial() ?? []).every(isPBRMaterial);

/** Says why an outline cannot be drawn on some meshes as its options ask. */
export function describeObstacle(meshes: readonly Mesh[], outline: OutlineStyle): string | undefined {
  if (outline.colorBoundaries && meshes.length && !meshes.some((mesh) => mesh.isVerticesDataPresent("color")))
    return `mesh "${meshes[0].name}" has no vertex colours. Paint them, or switch colorBoundaries off.`;
  if (outline.method === "screen" && meshes[0]?.getEngine().getCaps().textureFloatRender === false)
    return `method "screen" needs float render targets, which this device lacks. Use another method.`;
  const plain = outline.method === "facing" && meshes.find((mesh) => mesh.material && !isAllPbr(mesh));
  if (plain) return `method "facing" needs a PBRMaterial, which mesh "${plain.name}" lacks. Use another method.`;
  const flat =
    outline.method === "facing" && meshes.find((mesh) => mesh.geometry && !mesh.isVerticesDataPresent("normal"));
  if (flat) return `method "facing" needs smooth normals, and mesh "${flat.name}" has none. Use another method.`;
  return hasRibbons(outline) ? meshes.map(describeRibbonObstacle).find(Boolean) : undefined;
}

import type { MeshFeature } from "../../src/features/feature.js";
import { registerFeature } from "../../src/features/registry.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { describeObstacle } from "./obstacles.js";
import { outlineParameters, rendererName, type OutlineStyle } from "./parameters.js";
import { ToonOutlineRenderer } from "./toonOutlineRenderer.js";

export const outlineFeature = /* @__PURE__ */ registerFeature<MeshFeature<typeof outlineParameters>>({
  key: "outline",
  name: rendererName,
  parameters: outlineParameters,
  find: (mesh) => ToonOutlineRenderer.Get(mesh.getScene()).getOutline(mesh),
  describeObstacle: (meshes, values) => describeObstacle(meshes.map(sourceOf), values as OutlineStyle),
  add: (meshes, values, root) => ToonOutlineRenderer.Get(root.getScene()).addMeshes(meshes, values),
  remove: (meshes) => meshes[0] && ToonOutlineRenderer.Get(meshes[0].getScene()).removeMeshes(meshes),
});

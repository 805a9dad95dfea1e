import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { MeshFeature } from "../../src/features/feature.js";
import { registerFeature } from "../../src/features/registry.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import { describeUnsupported } from "../../src/plugin/support.js";
import { fitCoat } from "./coverage.js";
import { fitModel } from "./fit.js";
import { Fur } from "./fur.js";
import { definition } from "./furFeature.js";
import { FurRenderer } from "./furRenderer.js";
import { furName, furParameters } from "./parameters.js";

function remove(meshes: readonly AbstractMesh[]): void {
  const furs = new Set(meshes.flatMap((mesh) => Fur.Get(mesh) ?? []));
  for (const mesh of meshes) FurRenderer.find(mesh.getScene())?.meshes.furs.delete(mesh);
  for (const fur of furs) if (!fur.meshes.length) fur.dispose();
}

export const furFeature = /* @__PURE__ */ registerFeature<MeshFeature<typeof furParameters>>({
  key: "fur",
  name: "Fur",
  parameters: furParameters,
  find: (mesh) => Fur.Get(mesh),
  describeObstacle(meshes, _values, root, isThere) {
    if (isThere) return undefined;
    fitModel(furName, root, meshes);
    return describeUnsupported([definition], root.getScene(), undefined, meshes[0]);
  },
  add(meshes, values, root) {
    const fits = fitCoat(root, meshes);
    remove(meshes);
    return new Fur("fur", new ParameterSet(furName, furParameters, values), fits, root.getScene());
  },
  remove,
});

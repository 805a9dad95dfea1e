import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { sceneFor } from "../../src/arguments.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { collectMeshes } from "../../src/mesh/collectMeshes.js";
import type { Options, ParameterTable } from "../../src/parameters/parameter.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";

/** Checks the arguments that the fur's builders share, and finds the meshes to cover. */
export function readSource<Table extends ParameterTable>(
  owner: string,
  table: Table,
  options: Options<Table> & { source: Node },
  scene?: Scene | null,
): { source: Node; meshes: AbstractMesh[]; parameters: ParameterSet<Table> } {
  const { source, ...rest } = { ...options };
  if (!source || "getClassName" in options) {
    throw new CharacterMaterialError(
      owner,
      `options must be { source: mesh, … }, but source is ${describeValue(source)}.`,
    );
  }
  const meshes = collectMeshes(owner, source).filter((mesh) => !mesh.getClassName().includes("Line"));
  sceneFor(owner, scene, source);
  return { source, meshes, parameters: new ParameterSet(owner, table, rest as unknown as Options<Table>) };
}

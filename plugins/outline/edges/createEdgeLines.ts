import { Constants } from "@babylonjs/core/Engines/constants.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { checkMesh, sceneFor } from "../../../src/arguments.js";
import { ownMaterial } from "../../../src/mesh/ownMaterial.js";
import { nextCorner } from "../../../src/mesh/triangles.js";
import type { Options } from "../../../src/parameters/parameter.js";
import { ParameterSet } from "../../../src/parameters/parameterSet.js";
import { edgeOptions, outlineParameters } from "../parameters.js";
import { selectEdges } from "./selectEdges.js";
import { readSurface } from "./surface.js";

const owner = "CreateEdgeLines";

export interface EdgeLinesOptions extends Options<typeof edgeOptions> {
  /** The mesh whose edges are wanted. */
  source: Mesh;
}

/**
 * The creases, borders and boundaries of a mesh's rest pose as a line list: a child of the source with its vertices,
 * skeleton and morph targets, and two indices an edge. Here `creaseAngle` is π/4 unless given.
 */
export function CreateEdgeLines(name: string, options: EdgeLinesOptions, scene?: Scene | null): Mesh {
  const { source, creaseAngle = Math.PI / 4, ...rest } = options ?? {};
  checkMesh(owner, "source", source);
  sceneFor(owner, scene, source);
  const { values } = new ParameterSet(owner, edgeOptions, { creaseAngle, ...rest });
  const surface = readSurface([source]);
  const borders = values.openBorders !== "never";
  const { halfEdges } = selectEdges(surface, { ...values, borders, silhouettes: false, followsPose: false });
  const indices = new Uint32Array(2 * halfEdges.length);
  halfEdges.forEach((h, edge) => {
    indices[2 * edge] = surface.corners[h];
    indices[2 * edge + 1] = surface.corners[nextCorner(h)];
  });

  const lines = new Mesh(name, source.getScene(), source);
  // Without indices Babylon would join all the vertices instead.
  if (!indices.length) return lines;
  for (const kind of source.getVerticesDataKinds().filter((kind) => /^(position$|matrices)/.test(kind))) {
    lines.setVerticesData(kind, source.getVerticesData(kind, true, true)!);
  }
  lines.setIndices(indices);
  lines.numBoneInfluencers = source.numBoneInfluencers;
  lines.skeleton = source.skeleton;
  lines.morphTargetManager = source.morphTargetManager;
  // Targets that are kept in attributes reach a mesh only by this.
  lines.morphTargetManager?.synchronize();
  lines.isPickable = false;
  const material = Object.assign(new PBRMaterial(name, source.getScene()), {
    unlit: true,
    albedoColor: outlineParameters.color.create(),
    fillMode: Constants.MATERIAL_LineListDrawMode,
  });
  ownMaterial(lines, material);
  return lines;
}

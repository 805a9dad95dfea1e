// Hair that Blender has written as lines in a model's file.
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Dropped } from "./dropped.js";

/** An OBJ file with lines and no faces is a groom, and not a model. */
export async function isObjGroom({ file }: Dropped): Promise<boolean> {
  const text = /\.obj$/i.test(file.name) ? await file.text() : "";
  return /^[ \t]*l[ \t]/m.test(text) && !/^[ \t]*f[ \t]/m.test(text);
}

const lineModes: unknown[] = [Constants.MATERIAL_LineListDrawMode, Constants.MATERIAL_LineStripDrawMode];

export const isLines = ({ material }: AbstractMesh): boolean => lineModes.includes(material?.fillMode);

/** A glTF model's meshes of lines that are hair. Beside surfaces, only a name tells them from drawn edges. */
export function findLineGrooms(root: Node): Mesh[] {
  const meshes = root.getChildMeshes<Mesh>().filter((mesh) => mesh.getTotalVertices());
  const lines = meshes.filter(isLines);
  const isNamed = ({ name, material }: Mesh) => /hair|groom|curve|strand|fur/i.test(`${name} ${material!.name}`);
  return lines.length === meshes.length ? lines : lines.filter(isNamed);
}

// Several meshes as one surface.
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { isBuiltDoubleSided, masterOf } from "../babylon/meshes.js";
import { readTriangles, type Triangles } from "./triangles.js";

/** A glTF mesh arrives as one sibling for each material, in one space. They must be welded as one surface. */
export function groupSurfaces(meshes: readonly Mesh[]): Mesh[][] {
  const groups = new Map<string, Mesh[]>();
  for (const mesh of meshes) {
    // Levels of detail share a place with their master, but are never drawn with it.
    const level = masterOf(mesh)
      ?.getLODLevels()
      .findIndex((each) => each.mesh === mesh);
    const key = mesh.parent
      ? `${mesh.parent.uniqueId} ${level} ${mesh.computeWorldMatrix(true).asArray().join()}`
      : `${mesh.uniqueId}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(mesh);
  }
  return [...groups.values()];
}

/** Babylon's double-sided builders repeat the surface inside out, which would cancel every normal. */
export function outerSide(mesh: Mesh): Triangles {
  const triangles = readTriangles(mesh);
  if (!isBuiltDoubleSided(mesh)) return triangles;
  return { ...triangles, indices: triangles.indices.slice(0, triangles.indices.length / 2) };
}

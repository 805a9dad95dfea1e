import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { materialsOf } from "../../src/mesh/collectMeshes.js";
import { findFace, findOnFace, findRoles, setRoles, type SurfaceRole } from "../parts/index.js";
import { roleIn, type Target } from "./selectors.js";
import type { Look } from "./types.js";

/** What is known about one material of one of a look's own meshes. */
export interface Finding extends Pick<SurfaceRole, "role" | "reason"> {
  /** The mesh that holds its character's face, and the meshes of that character's hair. */
  readonly face?: AbstractMesh;
  readonly hair: readonly AbstractMesh[];
}

/** One material of a mesh that a look shades, with the material that it would have without the look's copies. */
export interface LookSurface extends Finding, SurfaceRole {
  /** What parts select it by. A copy is selected by the names of its original. */
  readonly target: Target;
}

/** The roles of a model's meshes. They are looked for again only if the meshes, their names or the look's roles change. */
export class Findings {
  private readonly byMesh = new Map<AbstractMesh, Finding[]>();
  private readonly overruled = new Set<AbstractMesh>();
  private key = "";

  of(mesh: AbstractMesh, slot: number): Finding {
    return this.byMesh.get(mesh)?.[slot] ?? { role: null, reason: "it was added after the look", hair: [] };
  }

  update(meshes: readonly AbstractMesh[], look: Look): void {
    const describe = (mesh: AbstractMesh) => [
      mesh.uniqueId,
      mesh.name,
      materialsOf(mesh).map((material) => material?.name),
    ];
    const key = JSON.stringify([look.roles, meshes.map(describe)]);
    if (key === this.key) return;
    this.key = key;
    this.dispose();
    for (const mesh of meshes) {
      const roles = materialsOf(mesh).map((material) => roleIn(look, { mesh, material }));
      if (look.roles && this.overruled.add(mesh)) setRoles(mesh, roles);
      this.byMesh.set(mesh, []);
    }
    const hairs = new Map<AbstractMesh | undefined, AbstractMesh[]>();
    for (const { mesh, role, reason } of findRoles(meshes)) {
      const face = role ? findFace(mesh) : undefined;
      if (!hairs.has(face)) hairs.set(face, face ? findOnFace(face, "hair") : []);
      this.byMesh.get(mesh)!.push({ role, reason, face, hair: hairs.get(face)! });
    }
  }

  /** Withdraws the roles that the look has set. */
  dispose(): void {
    for (const mesh of this.overruled) setRoles(mesh, []);
    this.overruled.clear();
  }
}

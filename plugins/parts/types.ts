import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** From the most specific to the least, which decides a name with several words, such as "FaceEyeline". */
export const roleNames = ["mouth", "brows", "eyes", "nose", "claws", "hair", "face", "body", "skin", "metal"] as const;

/**
 * What a surface is. `"brows"` includes lashes and eyelines, `"mouth"` teeth and tongue, and `"claws"` horns and hooves.
 * `"body"` is a figure in one piece, which holds the face among other things.
 */
export type Role = (typeof roleNames)[number];

/** One material of one mesh, and what it was taken for. */
export interface SurfaceRole {
  readonly mesh: AbstractMesh;
  readonly material: Material | null;
  /** Null for clothes, props and all else. */
  readonly role: Role | null;
  /** The evidence, in words. */
  readonly reason: string;
}

/** A surface whose role is being decided. */
export interface Surface {
  readonly mesh: AbstractMesh;
  readonly material: Material | null;
  /** The material's place in a MultiMaterial, or else 0. */
  readonly slot: number;
  role: Role | null;
  reason: string;
  /** Set by a look, or known to be a prop, so that shape has no say. */
  isFinal: boolean;
}

export const holdsFace = ({ role }: { role: Role | null }): boolean => role === "face" || role === "body";

export const isOnFace = ({ role }: { role: Role | null }): boolean =>
  role === "eyes" || role === "brows" || role === "mouth" || role === "nose";

/** Where a surface's triangles lie among the `count` indices of its mesh. */
export const indexRangesOf = (
  { mesh, material, slot }: Surface,
  count: number,
): { indexStart: number; indexCount: number }[] =>
  mesh.material === material
    ? [{ indexStart: 0, indexCount: count }]
    : mesh.subMeshes.filter(({ materialIndex }) => materialIndex === slot);

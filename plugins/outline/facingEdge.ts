// The N·V edge has no pass of its own: it is part of a mesh's own draw.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { reviseShader } from "../../src/babylon/shaderChoice.js";
import type { Outline } from "./outline.js";

const facingEdges = /* @__PURE__ */ new WeakMap<AbstractMesh, Outline>();

export const facingEdgeOf = (mesh: AbstractMesh): Outline | undefined => facingEdges.get(mesh);

/** Has a mesh's own draw include the N·V edge of an outline, or none. */
export function setFacingEdge(mesh: AbstractMesh, outline: Outline | undefined): void {
  if (outline) facingEdges.set(mesh, outline);
  else if (!facingEdges.delete(mesh)) return;
  // Marking the materials instead would visit every mesh of the scene for each.
  mesh.subMeshes?.forEach(reviseShader);
}

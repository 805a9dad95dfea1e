import type { ShaderRequest } from "./shaderFeature.js";

/**
 * Call from a plugin's `prepare` to read `cmVertex.color` even when `mesh.useVertexColors` is off, as it is on meshes
 * whose vertex colours hold data.
 * @returns whether the mesh has vertex colours
 */
export function requestVertexColors({ mesh, defines, attributes }: ShaderRequest): boolean {
  if (!mesh.isVerticesDataPresent("color")) return false;
  attributes.add("color");
  return (defines.CM_VERTEX_COLOR = true);
}

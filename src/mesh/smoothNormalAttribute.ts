import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { ShaderRequest } from "../plugin/shaderFeature.js";
import { computeSmoothNormals } from "./smoothNormals.js";
import { groupSurfaces, outerSide } from "./surfaces.js";

const kind = "cmSmoothNormal";

interface Prepared {
  /** The position buffer that the attribute was made for. */
  positions: unknown;
  readonly users: Set<object>;
}

const prepared = /* @__PURE__ */ new WeakMap<Geometry, Prepared>();

/** Whether `addSmoothNormals` has seen the mesh's present positions. */
export const hasCurrentSmoothNormals = ({ geometry }: Mesh): boolean =>
  !geometry || prepared.get(geometry)?.positions === geometry.getVertexBuffer("position");

/**
 * Gives meshes the attribute that `cmInflationDirection` in smoothNormal.vertex.glsl reads. Shading normals stay as
 * they are, and a mesh that is smooth throughout gets no attribute.
 * @param user keeps the attribute alive until it calls `releaseSmoothNormals`
 */
export function addSmoothNormals(meshes: readonly Mesh[], user: object): void {
  for (const group of groupSurfaces(meshes.filter((mesh) => mesh.geometry))) {
    const isCurrent = group.every(hasCurrentSmoothNormals);
    const directions = isCurrent ? null : computeSmoothNormals(group.map(outerSide));
    let offset = 0;
    for (const mesh of group) {
      const geometry = mesh.geometry!;
      const users = prepared.get(geometry)?.users ?? new Set();
      prepared.set(geometry, { positions: geometry.getVertexBuffer("position"), users: users.add(user) });
      const own = directions?.slice(offset, (offset += 3 * geometry.getTotalVertices()));
      if (own?.some(Boolean)) geometry.setVerticesData(kind, own, false, 3);
      else if (own) geometry.removeVerticesData(kind);
    }
  }
}

export function releaseSmoothNormals(geometry: Geometry | null, user: object): void {
  const users = geometry && prepared.get(geometry)?.users;
  if (!users?.delete(user) || users.size) return;
  prepared.delete(geometry!);
  if (!geometry!.isDisposed()) geometry!.removeVerticesData(kind);
}

/** Call from a plugin's `prepare` if its vertex code includes smoothNormal.vertex.glsl. */
export function requestSmoothNormals({ mesh, defines, attributes }: ShaderRequest): void {
  if (!mesh.isVerticesDataPresent(kind)) return;
  defines.CM_SMOOTH_NORMAL = true;
  attributes.add(kind);
}

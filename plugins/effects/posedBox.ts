import type { BoundingBox } from "@babylonjs/core/Culling/boundingBox.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { keepBoundsPosed } from "../../src/motion/posedBounds.js";

const standIns = /* @__PURE__ */ new WeakMap<AbstractMesh, AbstractMesh>();

/** Whether the shader moves a mesh's vertices in a way that `posedBoxOf` cannot follow. */
export const hasUnknownPose = ({ skeleton, hasThinInstances, bakedVertexAnimationManager }: AbstractMesh): boolean =>
  !!bakedVertexAnimationManager || (!!skeleton && (hasThinInstances || skeleton.needInitialSkinMatrix));

/** A box round a mesh's present pose. The mesh's own bounds stay as they are, since shadow maps are fitted to them. */
export function posedBoxOf(mesh: AbstractMesh): BoundingBox {
  if (!mesh.skeleton || hasUnknownPose(mesh)) return mesh.getBoundingInfo().boundingBox;
  let standIn = standIns.get(mesh);
  if (!standIn) {
    const { minimum, maximum } = mesh.getBoundingInfo();
    const bounds = new BoundingInfo(minimum, maximum);
    standIn = Object.assign(Object.create(mesh) as AbstractMesh, { getBoundingInfo: () => bounds });
    standIns.set(mesh, standIn);
    keepBoundsPosed(standIn);
  }
  return standIn.getBoundingInfo().boundingBox;
}

// How large hair looks in the pass that is being drawn.
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

const pose = /* @__PURE__ */ new Matrix();
const toView = /* @__PURE__ */ new Matrix();
const vector = /* @__PURE__ */ new Vector3();

/** Clip units for each unit of the mesh's own space, on the near side of a mesh or an instance. */
function magnification(placed: AbstractMesh): number {
  const scene = placed.getScene();
  const projection = scene.getProjectionMatrix().m;
  const { center, radius } = placed.getBoundingInfo().boundingSphere;
  pose.multiplyToRef(placed.getWorldMatrix(), toView).multiplyToRef(scene.getViewMatrix(), toView);
  const scale = Vector3.TransformNormalFromFloatsToRef(1, 1, 1, toView, vector).length() / Math.sqrt(3);
  const depth = Math.abs(Vector3.TransformCoordinatesToRef(center, toView, vector).z);
  // The sphere of thin instances holds them all.
  const near = Math.max(depth - scale * radius * (placed.hasThinInstances ? 1 : 0.3), 0);
  return Math.abs(scale * projection[5]) / (projection[15] ? 1 : near);
}

/**
 * The same for whichever of a mesh and its instances looks largest, since they are drawn together.
 * @param bone stands for the whole skeleton, which may carry the hair far from its rest pose and scale it
 */
export function largestMagnification(mesh: Mesh, bone: number | undefined): number {
  if (bone !== undefined && mesh.skeleton && mesh.computeBonesUsingShaders)
    Matrix.FromArrayToRef(mesh.skeleton.getTransformMatrices(mesh), 16 * bone, pose);
  else Matrix.IdentityToRef(pose);
  let largest = magnification(mesh);
  for (const instance of mesh.instances) largest = Math.max(largest, magnification(instance));
  return largest;
}

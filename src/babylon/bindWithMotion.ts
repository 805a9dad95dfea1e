import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

const histories = /* @__PURE__ */ new WeakMap<AbstractMesh, { frameId: number; now: Matrix; before: Matrix }>();

function previousWorldOf(placed: AbstractMesh): Matrix {
  const world = placed.getWorldMatrix();
  const frameId = placed.getScene().getFrameId();
  let history = histories.get(placed);
  if (!history) histories.set(placed, (history = { frameId, now: world.clone(), before: world.clone() }));
  if (history.frameId !== frameId) history.before.copyFrom(history.frameId === frameId - 1 ? history.now : world);
  history.now.copyFrom(world);
  history.frameId = frameId;
  return history.before;
}

/**
 * Binds a material for a further draw of a submesh. For the velocities of motion blur and TAA, Babylon takes the matrix
 * of a mesh's last draw to be that of its last frame.
 * @param placed gives the world matrix: the submesh's mesh or one of its instances
 */
export function bindWithMotion(material: Material, subMesh: SubMesh, placed: AbstractMesh): void {
  const mesh = subMesh.getRenderingMesh();
  const matrices = (material as PBRBaseMaterial).prePassConfiguration.previousWorldMatrices;
  const kept = matrices[mesh.uniqueId] as Matrix | undefined;
  if (kept) matrices[mesh.uniqueId] = previousWorldOf(placed);
  material.bindForSubMesh(placed.getWorldMatrix(), mesh, subMesh);
  if (kept) matrices[mesh.uniqueId] = kept;
}

// Babylon's picking would test a skinned mesh in its rest pose, and strands have no triangles until they are drawn.
import "@babylonjs/core/Culling/ray.js";
import type { Ray } from "@babylonjs/core/Culling/ray.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { materialsOf, sourceOf } from "../src/mesh/collectMeshes.js";
import { readTriangles } from "../src/mesh/triangles.js";
import type { Exhibit } from "./exhibit.js";
import { allFeatures, isGeometry } from "./features.js";

/** How near a ray must pass to a point of a strand, in model sizes. */
const strandReach = 0.008;

function readPoint(mesh: AbstractMesh, positions: ArrayLike<number>, index: number, point: Vector3): Vector3 {
  return Vector3.TransformCoordinatesToRef(
    point.fromArray(positions as number[], 3 * index),
    mesh.getWorldMatrix(),
    point,
  );
}

/** @returns the distance, and the place of the material among the mesh's */
function hitSurface(ray: Ray, mesh: AbstractMesh): [distance: number, material: number] {
  const positions = mesh.getPositionData(true, true) ?? [];
  const { indices } = readTriangles(sourceOf(mesh));
  const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
  let [nearest, hit] = [Infinity, 0];
  for (let first = 0; first + 2 < indices.length; first += 3) {
    corners.forEach((corner, index) => readPoint(mesh, positions, indices[first + index], corner));
    const distance = ray.intersectsTriangle(...corners)?.distance ?? Infinity;
    if (distance > 0 && distance < nearest) [nearest, hit] = [distance, first];
  }
  const piece = mesh.subMeshes.find(({ indexStart, indexCount }) => hit >= indexStart && hit < indexStart + indexCount);
  return [nearest, materialsOf(mesh).length > 1 ? (piece?.materialIndex ?? 0) : 0];
}

function distanceToStrands({ origin, direction }: Ray, mesh: AbstractMesh, reach: number): number {
  const positions = mesh.getVerticesData("position") ?? [];
  const point = new Vector3();
  let nearest = Infinity;
  for (let index = 0; index < positions.length / 3; index++) {
    const along = readPoint(mesh, positions, index, point).subtractInPlace(origin).dot(direction);
    if (along > 0 && point.lengthSquared() - along ** 2 < reach ** 2) nearest = Math.min(nearest, along);
  }
  return nearest;
}

/** The part at a point of the canvas. */
export function pick({ scene, stage, parts }: Exhibit, x: number, y: number): string | null {
  const ray = scene.createPickingRay(x, y, Matrix.Identity(), stage.camera);
  let nearest = { distance: Infinity, name: null as string | null };
  for (const mesh of parts.meshes.filter((each) => each.isEnabled() && each.isVisible)) {
    const isStrands = allFeatures().some((feature) => isGeometry(feature) && feature.find(mesh));
    const [distance, index] = isStrands
      ? [distanceToStrands(ray, mesh, strandReach * stage.size), 0]
      : hitSurface(ray, mesh);
    if (distance < nearest.distance) nearest = { distance, name: parts.nameAt(mesh, index) };
  }
  return nearest.name;
}

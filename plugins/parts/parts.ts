import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { ballsOf, type Ball } from "./balls.js";
import { givenRoles, Model } from "./model.js";
import { modelRootOf } from "./restPose.js";
import { holdsFace, type Role, type SurfaceRole } from "./types.js";

/** Nothing announces a new name or a new child, so a model is trusted for the frame in which it was looked at. */
const models = /* @__PURE__ */ new WeakMap<Node, { model: Model; frame: number; meshCount: number }>();

function modelOf(mesh: AbstractMesh): Model {
  const root = modelRootOf(mesh);
  const [frame, meshCount] = [mesh.getScene().getFrameId(), mesh.getScene().meshes.length];
  const known = models.get(root);
  if (known?.frame === frame && known.meshCount === meshCount && known.model.surfaces.has(mesh)) return known.model;
  const model = new Model(root);
  models.set(root, { model, frame, meshCount });
  return model;
}

/** What each material of each mesh is, in the order of the meshes and of their materials. */
export function findRoles(meshes: readonly AbstractMesh[]): SurfaceRole[] {
  for (const mesh of meshes) models.delete(modelRootOf(mesh));
  return meshes
    .flatMap((mesh) => modelOf(mesh).surfaces.get(mesh) ?? [])
    .map(({ mesh, material, role, reason }) => ({ mesh, material, role, reason }));
}

/** Overrules what would be found for each material of a mesh and of its clones. Undefined leaves it to be found. */
export function setRoles(mesh: AbstractMesh, roles: (Role | null | undefined)[]): void {
  givenRoles.set(mesh, roles);
  models.delete(modelRootOf(mesh));
}

/** From the vertices of one mesh to those of another, with both at rest. */
export function between(from: AbstractMesh, to: AbstractMesh): Matrix {
  if (from === to) return Matrix.Identity();
  const [a, b] = [modelOf(from), modelOf(to)];
  if (a === b) return a.between(from, to);
  const toWorld = ({ pose, root }: Model, mesh: AbstractMesh) =>
    pose.ofVertices(mesh).multiply(root.computeWorldMatrix(true));
  return toWorld(a, from).multiply(toWorld(b, to).invert());
}

/** The model's up at rest, in the space of a mesh's vertices. Exporters leave many meshes lying on their backs there. */
export const findUp = (mesh: AbstractMesh): Vector3 =>
  Vector3.TransformNormal(Vector3.Up(), modelOf(mesh).pose.ofVertices(mesh).invert());

/** The mesh that holds the face of a mesh's character, if it has one. */
export function findFace(mesh: AbstractMesh): AbstractMesh | undefined {
  const { characters, pose, surfaces } = modelOf(mesh);
  const faces = characters.get(mesh)?.faces ?? [];
  if (faces.length < 2) return faces[0];
  if (surfaces.get(mesh)!.some(holdsFace)) return mesh;
  const place = (each: AbstractMesh) => pose.ofVertices(each).getTranslation();
  const own = place(mesh);
  const distances = faces.map((face) => Vector3.Distance(place(face), own));
  return faces[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
}

/** The meshes of a face's eyes or hair. */
export function findOnFace(face: AbstractMesh, role: "eyes" | "hair"): AbstractMesh[] {
  const meshes = modelOf(face).characters.get(face)?.[role] ?? [];
  return meshes.filter((mesh) => mesh !== face && (findFace(mesh) ?? face) === face);
}

/** Balls around at most `most` of the small features of a mesh's character, such as eyes, in the space of its vertices. */
export function findBalls(mesh: AbstractMesh, most: number, isWanted: (feature: SurfaceRole) => boolean): Ball[] {
  const balls: Ball[] = [];
  for (const feature of modelOf(mesh).characters.get(mesh)?.features ?? []) {
    if (balls.length >= most) break;
    if (!isWanted(feature)) continue;
    const matrix = between(feature.mesh, mesh);
    const scale = Math.cbrt(Math.abs(matrix.determinant()));
    for (const { center, radius } of ballsOf(feature)) {
      balls.push({ center: Vector3.TransformCoordinates(center, matrix), radius: radius * scale });
    }
  }
  return balls.slice(0, most).filter(({ center, radius }) => Number.isFinite(center.length() + radius));
}

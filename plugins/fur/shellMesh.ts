import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { ownMaterial } from "../../src/mesh/ownMaterial.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import type { Options, Values } from "../../src/parameters/parameter.js";
import { whileLoading } from "../../src/textures/whileLoading.js";
import { fitModel, restComb, restLength, strandsPerLength, type Fit } from "./fit.js";
import { strandsAcross } from "./noise.js";
import { shellParameters } from "./parameters.js";
import { computeShapes, roomOf, shapeSize } from "./shape.js";
import { readAlbedo, type Corner } from "./shellAlbedo.js";
import { createShellMaterial } from "./shellMaterial.js";
import { readSource } from "./source.js";

const owner = "CreateFurShellMesh";
const maxVertices = 4e6;

export interface FurShellMeshOptions extends Options<typeof shellParameters> {
  /** A mesh, or a node that holds just one. */
  source: Node;
}

/** Splits the vertices between the charts of strands.glsl, and gives each its place in the noise. */
function unwrap(mesh: Mesh, scale: Vector3): { corners: Corner[]; indices: number[]; uvs: number[] } {
  const { positions, indices: source } = outerSide(mesh);
  const skew = new Vector3(0.31, 0.83, 0.47);
  const known = new Map<string, number>();
  const result = { corners: [] as Corner[], indices: [] as number[], uvs: [] as number[] };
  for (let first = 0; first + 2 < source.length; first += 3) {
    const triangle = [source[first], source[first + 1], source[first + 2]];
    const points = triangle.map((vertex) => Vector3.FromArray(positions, 3 * vertex).multiplyInPlace(scale));
    const normal = points[1].subtract(points[0]).cross(points[2].subtract(points[0])).asArray();
    const least = 0.43 * Math.max(...normal.map(Math.abs));
    const axis = normal.map((value) => (Math.abs(value) < least ? 0 : Math.sign(value)));
    const u = Vector3.FromArray(axis).cross(skew).normalize();
    const v = Vector3.FromArray(axis).cross(u).normalize();
    const subMesh = mesh.subMeshes.find(
      ({ indexStart, indexCount }) => first >= indexStart && first < indexStart + indexCount,
    );
    const material = (subMesh ?? mesh.subMeshes[0]).getMaterial();
    triangle.forEach((vertex, corner) => {
      const key = `${vertex} ${material?.uniqueId} ${axis.join()}`;
      if (!known.has(key)) {
        known.set(key, result.corners.push({ vertex, triangle, material }) - 1);
        result.uvs.push(points[corner].dot(u), points[corner].dot(v));
      }
      result.indices.push(known.get(key)!);
    });
  }
  return result;
}

/** Each corner's normal, and the way from its root to its tip, in the mesh's rest space. It follows vertex.glsl. */
function grow(mesh: Mesh, corners: Corner[], fit: Fit, values: Values<typeof shellParameters>) {
  const [shape] = computeShapes([mesh]);
  const toMesh = mesh.getWorldMatrix().clone().invert();
  const gravity = Vector3.TransformNormal(values.gravityDirection, toMesh).normalize().scale(values.gravityStrength);
  const pull = restComb(fit, values.combDirection, new Vector3()).add(gravity);
  const natural = restLength(fit);
  return corners.map(({ vertex }) => {
    const normal = Vector3.FromArray(shape, shapeSize * vertex).normalize();
    const length = values.length
      ? (values.length * natural) / fit.length
      : Math.min(Math.max(0.7 * roomOf(shape, vertex), 0.3 * natural), natural);
    const outward = pull.dot(normal);
    const lean = pull.subtract(normal.scale(outward)).scale(1 / Math.min(Math.max(1 + 0.5 * outward, 0.5), 2));
    const depth = length / Math.sqrt(1 + lean.lengthSquared() + 0.5 * Math.min(outward, 0) ** 2);
    return { normal, tip: lean.addInPlace(normal).scaleInPlace(depth) };
  });
}

/**
 * Bakes fur into one ordinary mesh of alpha-tested shells with a plain PBRMaterial, which any glTF viewer can draw over
 * the source. It keeps the source's bones and morphs. Its vertex colours take the source's albedo once
 * `scene.whenReadyAsync()` resolves.
 */
export function CreateFurShellMesh(name: string, options: FurShellMeshOptions, scene?: Scene | null): Mesh {
  const { source, meshes, parameters } = readSource(owner, shellParameters, options, scene);
  if (meshes.length > 1) {
    throw new CharacterMaterialError(owner, `"${source.name}" holds ${meshes.length} meshes. Call it once for each.`);
  }
  const [placed] = meshes;
  const mesh = sourceOf(placed);
  const { values } = parameters;
  const { shellCount } = values;
  if (shellCount * mesh.getTotalVertices() > maxVertices) {
    const problem = `${shellCount} shells of mesh "${mesh.name}" exceed ${maxVertices} vertices. Lower shellCount.`;
    throw new CharacterMaterialError(owner, problem);
  }
  const [fit] = fitModel(owner, source, meshes);
  const scale = Vector3.FromArray(fit.scale).scale((strandsPerLength * values.density) / strandsAcross);
  const { corners, indices, uvs } = unwrap(mesh, scale);
  const strands = grow(mesh, corners, fit, values);

  /** An attribute of all shells, from its value at a corner and a height from 0 to 1. */
  const stack = (size: number, valueAt: (corner: number, axis: number, height: number) => number) =>
    new Float32Array(shellCount * corners.length * size).map((_, index) => {
      const vertex = Math.floor(index / size);
      return valueAt(vertex % corners.length, index % size, (Math.floor(vertex / corners.length) + 1) / shellCount);
    });
  const tips = strands.flatMap(({ tip }) => tip.asArray());
  const lifted = (positions: ArrayLike<number>) =>
    stack(3, (corner, axis, height) => positions[3 * corners[corner].vertex + axis] + tips[3 * corner + axis] * height);
  const [rootColor, tipColor] = [values.rootColor.asArray(), values.tipColor.asArray()];
  // Alpha falls as 1 / height, so that one cut-off against the texture's strand heights serves all shells.
  const colors = (albedo: number[][] | null) =>
    stack(4, (corner, channel, height) => {
      if (channel === 3) return 1 / (height * shellCount);
      const tint = rootColor[channel] + (tipColor[channel] - rootColor[channel]) * Math.min(1.4 * height, 1);
      return Math.min(
        (1 + ((albedo?.[corner][channel] ?? 1) - 1) * values.albedoInfluence) *
          tint *
          (1 - values.rootOcclusion * Math.max(0.8 - 2 * height, 0)),
        1,
      );
    });

  const shells = new Mesh(name, mesh.getScene(), placed.parent);
  shells.position.copyFrom(placed.position);
  shells.rotation.copyFrom(placed.rotation);
  shells.rotationQuaternion = placed.rotationQuaternion?.clone() ?? null;
  shells.scaling.copyFrom(placed.scaling);
  shells.sideOrientation = mesh.material?.sideOrientation ?? mesh.sideOrientation;
  shells.hasVertexAlpha = true;
  const normals = strands.flatMap(({ normal }) => normal.asArray());
  shells.setVerticesData("position", lifted(mesh.getVerticesData("position")!));
  shells.setVerticesData(
    "normal",
    stack(3, (corner, axis) => normals[3 * corner + axis]),
  );
  shells.setVerticesData(
    "uv",
    stack(2, (corner, axis) => uvs[2 * corner + axis]),
  );
  shells.setVerticesData("color", colors(null));
  for (const kind of ["matricesIndices", "matricesWeights", "matricesIndicesExtra", "matricesWeightsExtra"]) {
    const data = mesh.getVerticesData(kind);
    if (data)
      shells.setVerticesData(
        kind,
        stack(4, (corner, axis) => data[4 * corners[corner].vertex + axis]),
      );
  }
  // From the outside in, so that hidden fragments fail the depth test.
  shells.setIndices(
    new Uint32Array(shellCount * indices.length).map(
      (_, index) =>
        indices[index % indices.length] + (shellCount - 1 - Math.floor(index / indices.length)) * corners.length,
    ),
  );
  shells.skeleton = mesh.skeleton;
  shells.numBoneInfluencers = mesh.numBoneInfluencers;
  for (let index = 0; index < (mesh.morphTargetManager?.numTargets ?? 0); index++) {
    const original = mesh.morphTargetManager!.getTarget(index);
    const target = new MorphTarget(original.name, original.influence, mesh.getScene());
    target.setPositions(lifted(original.getPositions() ?? mesh.getVerticesData("position")!));
    (shells.morphTargetManager ??= new MorphTargetManager(mesh.getScene())).addTarget(target);
  }
  const material = createShellMaterial(name, values, corners[0].material, mesh.getScene());
  ownMaterial(shells, material, material.getActiveTextures());

  whileLoading(mesh.getScene(), owner, async () => {
    const albedo = await readAlbedo(owner, mesh, corners);
    if (!shells.isDisposed()) shells.setVerticesData("color", colors(albedo));
  });
  return shells;
}

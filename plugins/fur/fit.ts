import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { outerSide } from "../../src/mesh/surfaces.js";
import { areaOf } from "./shape.js";

/** The automatic length, over the square root of the model's area. A ball gets a fifth of its radius. */
export const lengthPerSize = 0.056;
/** How many strands stand along the automatic length, at density 1. */
export const strandsPerLength = 16;

/** How a mesh sat in its model when it got its fur. Plain numbers, so that it can be saved. */
export interface Fit {
  /** From the mesh's rest space to automatic lengths, along each axis. */
  scale: number[];
  /** The automatic length in world units, and in the mesh's own space with its bones applied. */
  length: number;
  localLength: number;
  /** The matrix that takes directions from the source's space to the mesh's. */
  fromSource: number[];
  /** The comb that the model gets when none is given, in the source's space. */
  comb: number[];
  /** The places in its MultiMaterial that stay bare. */
  bare?: number[];
  /** Balls in its rest space, as x, y, z and radius, toward which the fur gets shorter. */
  clearings?: number[];
}

export const axisLength = ({ m }: Matrix, axis: number): number =>
  Math.sqrt(m[4 * axis] ** 2 + m[4 * axis + 1] ** 2 + m[4 * axis + 2] ** 2);

export const meanScale = (world: Matrix): number =>
  (axisLength(world, 0) + axisLength(world, 1) + axisLength(world, 2)) / 3;

function transformed(positions: FloatArray, matrix: Matrix): Float32Array {
  const result = new Float32Array(positions.length);
  const point = new Vector3();
  for (let at = 0; at < result.length; at += 3) {
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), matrix, point).toArray(result, at);
  }
  return result;
}

function measure(placed: AbstractMesh, toSource: Matrix) {
  const mesh = sourceOf(placed);
  const { positions, indices } = outerSide(mesh);
  const world = placed.computeWorldMatrix(true);
  // Bones often carry a change of units.
  mesh.skeleton?.prepare(true);
  const posed = (mesh.skeleton && mesh.getPositionData(true, false, Float32Array.from(positions))) ?? positions;
  const boneScale = Math.sqrt(areaOf(posed, indices) / areaOf(positions, indices)) || 1;
  return {
    area: areaOf(transformed(posed, world), indices),
    points: transformed(posed, world.multiply(toSource)),
    scale: [0, 1, 2].map((axis) => axisLength(world, axis) * boneScale),
    meshScale: meanScale(world),
    fromSource: Array.from(world.multiply(toSource).invert().m),
  };
}

/** Measures the meshes of one model. Further instances of a mesh do not make the model larger. */
export function fitModel(owner: string, source: Node, meshes: readonly AbstractMesh[]): Fit[] {
  const toSource = Matrix.Invert(source.computeWorldMatrix(true));
  const firsts = new Map<AbstractMesh, ReturnType<typeof measure>>();
  for (const mesh of meshes) if (!firsts.has(sourceOf(mesh))) firsts.set(sourceOf(mesh), measure(mesh, toSource));
  const measures = [...firsts.values()];
  const length = lengthPerSize * Math.sqrt(measures.reduce((sum, { area }) => sum + area, 0));
  if (!(length > 0 && length < Infinity)) {
    throw new CharacterMaterialError(
      owner,
      `"${source.name}" has no area. Give it triangles and a scaling other than zero.`,
    );
  }

  const [width, height, depth] = [0, 1, 2].map((axis) => {
    let [min, max] = [Infinity, -Infinity];
    for (const { points } of measures) {
      for (let at = axis; at < points.length; at += 3) {
        // Written so that a vertex that is not a number is passed over.
        if (points[at] < min) min = points[at];
        if (points[at] > max) max = points[at];
      }
    }
    return max - min;
  });
  const comb = [0, 0, depth > 1.2 * Math.max(width, height) ? -0.7 : 0];
  return meshes.map((mesh) => {
    const { scale, meshScale, fromSource } = firsts.get(sourceOf(mesh))!;
    // Rounded, so that equal models in different places have equal uniforms, which are then uploaded only once.
    const rounded = scale.map((each) => +(each / length).toPrecision(4));
    return { scale: rounded, length, localLength: length / meshScale, fromSource, comb };
  });
}

const matrix = /* @__PURE__ */ new Matrix();

/** Writes the comb in the mesh's rest space to `result`. It keeps its length. */
export function restComb(fit: Fit, comb: Vector3 | null, result: Vector3): Vector3 {
  const length = (comb ? result.copyFrom(comb) : result.fromArray(fit.comb)).length();
  if (!length) return result;
  return Vector3.TransformNormalToRef(result, Matrix.FromArrayToRef(fit.fromSource, 0, matrix), result)
    .normalize()
    .scaleInPlace(length);
}

/** The automatic length in the mesh's rest space. */
export const restLength = ({ scale }: Fit): number => 3 / (scale[0] + scale[1] + scale[2]);

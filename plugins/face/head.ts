// Measures a head from its mesh, so that nobody has to type in where it is.
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { readTriangles } from "../../src/mesh/triangles.js";
import type { Options } from "../../src/parameters/parameter.js";
import { between, findHeadBone, findUp } from "../parts/index.js";
import { findEyes, findFaceMesh, trianglesOfBone } from "./anatomy.js";
import type { headParameters } from "./parameters.js";
import { slice, stride, toShape, type Shape } from "./slices.js";

/** Where a head is, for meshes on which it is not found rightly. */
export type HeadOptions = Options<typeof headParameters>;

export interface Head {
  /** From the mesh's own space to head space: see formulas.glsl. */
  readonly toHead: Matrix;
  /** Heights in head space. */
  readonly chin: number;
  readonly nose: number;
}

/** The bounds of a level cut. */
interface Section {
  y: number;
  min: Vector3;
  max: Vector3;
}

/** Level cuts through a shape, from the top down. */
function sectionsOf(shape: Shape, floor = -Infinity): Section[] {
  const rows = 128;
  let [bottom, top] = [Infinity, -Infinity];
  for (const vertex of shape.indices) {
    const y = Math.max(shape.vertices[stride * vertex + 1], floor);
    [bottom, top] = [Math.min(bottom, y), Math.max(top, y)];
  }
  const sections: Section[] = [];
  slice(shape, bottom, top, rows, (row, a, b) => {
    const y = bottom + ((row + 0.5) / rows) * (top - bottom);
    const { min, max } = (sections[row] ??= { y, min: Vector3.FromArray(a), max: Vector3.FromArray(a) });
    for (const end of [a, b]) {
      min.minimizeInPlaceFromFloats(end[0], y, end[2]);
      max.maximizeInPlaceFromFloats(end[0], y, end[2]);
    }
  });
  return sections.filter(Boolean).reverse();
}

/** The height of the first waist below the top: a neck, if the shape goes on to widen into shoulders. */
function findNeck(sections: Section[]): number {
  const area = ({ min, max }: Section) => (max.x - min.x) * (max.z - min.z);
  let widest = 0;
  let neck: Section | undefined;
  for (const section of sections) {
    if (neck && area(section) > 1.5 * area(neck)) return neck.y;
    widest = Math.max(widest, area(section));
    if (area(section) < (neck ? area(neck) : 0.75 * widest)) neck = section;
  }
  return -Infinity;
}

function nearestAxis(direction: Vector3): Vector3 {
  const parts = direction.asArray();
  const longest = parts.map(Math.abs).indexOf(Math.max(...parts.map(Math.abs)));
  return Vector3.FromArray(parts.map((part, axis) => (axis === longest ? Math.sign(part) : 0)));
}

/** The rotation that makes `up` y and, as nearly as possible, `forward` z. */
function upright(up: Vector3, forward: Vector3): Matrix {
  const y = up.normalizeToNew();
  const x = y.cross(forward).normalize();
  const axes = Matrix.Identity();
  Matrix.FromXYZAxesToRef(x, y, x.cross(y), axes);
  return axes.transpose();
}

/** A face is where the eyes are or, failing those, where the lower half of the head spends its vertices. */
function findForward({ vertices, indices }: Shape, sections: Section[], eyes?: Vector3): Vector3 {
  const { min, max, y } = sections[sections.length >> 1];
  const middle = Vector3.Center(min, max);
  const floor = sections.at(-1)!.y;
  const sum = new Vector3();
  const point = new Vector3();
  let count = 0;
  for (const vertex of indices) {
    if (point.fromArray(vertices, stride * vertex).y > y || point.y < floor) continue;
    sum.addInPlace(point);
    count++;
  }
  const lean = (eyes ?? sum.scale(1 / Math.max(count, 1))).subtract(middle);
  // A featureless head faces +z, as glTF's do.
  return nearestAxis(new Vector3(lean.x, 0, lean.z + 0.02 * (max.z - min.z)));
}

/** The proportions are those of both real and drawn heads, measured from the front since hair hides the back. */
function measure(sections: Section[]) {
  const front = Math.max(...sections.map(({ max }) => max.z));
  const back = Math.min(...sections.map(({ min }) => min.z));
  const chin = sections.filter(({ max }) => max.z >= front - 0.3 * (front - back)).at(-1)!.y;
  const height = sections[0].y - chin;
  const { min, max } = sections.find(({ y }) => y <= chin + 0.35 * height)!;
  const radius = (max.x - min.x) / 2;
  const center = new Vector3(
    min.x + radius,
    chin + Math.min(1.2 * radius, 0.48 * height),
    Math.max((min.z + max.z) / 2, max.z - 1.2 * radius),
  );
  const lower = sections.filter(({ y }) => y <= center.y && y >= chin + 0.2 * height);
  const nose = lower.reduce((best, each) => (each.max.z > best.max.z ? each : best), lower[0] ?? sections[0]).y;
  return { center, radius, chin, nose };
}

/** Finds the head that a mesh belongs to, in its rest shape. Throws in `owner`'s name. */
export function findHead(owner: string, mesh: AbstractMesh, options: HeadOptions): Head {
  const face = sourceOf(findFaceMesh(mesh));
  const bone = findHeadBone(face);
  const { positions, indices } = readTriangles(face);
  const skull = bone ? trianglesOfBone(face, bone, indices) : [];
  const shapeIn = (frame: Matrix) => toShape(positions, skull.length ? skull : indices, frame);
  const fail = (problem: string) => new CharacterMaterialError(owner, `on mesh "${face.name}", ${problem}`);

  const up = options.up ?? nearestAxis(findUp(face));
  const anyLevelAxis = Math.abs(up.z) < 0.9 * up.length() ? new Vector3(0, 0, 1) : new Vector3(0, -1, 0);
  if (!up.cross(options.forward ?? anyLevelAxis).length())
    throw fail("forward and up must be two different directions.");
  let frame = upright(up, options.forward ?? anyLevelAxis);
  const level = shapeIn(frame);
  const whole = sectionsOf(level);
  if (!whole.length) throw fail("there is no height to find a head in. Check up, or use the mesh of the face.");
  const neck = skull.length ? -Infinity : findNeck(whole);
  if (!options.forward) {
    const eyes = findEyes(face);
    const forward = findForward(level, sectionsOf(level, neck), eyes && Vector3.TransformCoordinates(eyes, frame));
    frame = frame.multiply(upright(Vector3.Up(), forward));
  }

  const found = measure(sectionsOf(shapeIn(frame), neck));
  const center = options.center ? Vector3.TransformCoordinates(options.center, frame) : found.center;
  const radius = options.radius ?? found.radius;
  if (!(radius > 0)) throw fail("there is no width to find a head in. Check forward, or set radius.");
  const toHead = between(sourceOf(mesh), face)
    .multiply(frame)
    .multiply(Matrix.Translation(-center.x, -center.y, -center.z))
    .multiply(Matrix.Scaling(1 / radius, 1 / radius, 1 / radius));
  // A head that had to be placed by hand has no chin to trust either.
  if (options.center) return { toHead, chin: -1.2, nose: -0.4 };
  return { toHead, chin: (found.chin - center.y) / radius, nose: (found.nose - center.y) / radius };
}

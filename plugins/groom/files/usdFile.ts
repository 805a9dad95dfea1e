// The BasisCurves of USD text, which is how Blender writes particle hair and hair curves.
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { concatenate } from "../../../src/arrays.js";
import type { HairCurves } from "../curves/hairCurves.js";
import { checkPointCount, refuse } from "./refuse.js";
import { numbersOf, readPrims, type Prim } from "./usdPrims.js";

const wanted = /^(points|curveVertexCounts|widths|basis|type|upAxis|primvars:(displayColor|st)|xformOp.*)$/;

/** @param step an entry of `xformOpOrder`, such as "xformOp:rotateXYZ" */
function matrixOfStep(prim: Prim, step: string): Matrix {
  const key = step.replace("!invert!", "");
  const kind = key.split(":")[1] ?? "";
  const numbers = numbersOf(prim, key) ?? [];
  const [a, b, c, d] = numbers;
  const turn = (matrix: Matrix, axis: string, at: number) =>
    matrix.multiply(Matrix[`Rotation${axis as "X" | "Y" | "Z"}`]((numbers[at] * Math.PI) / 180));
  let matrix: Matrix | undefined;
  if (kind === "transform" && numbers.length === 16) matrix = Matrix.FromArray(numbers);
  else if (kind === "translate") matrix = Matrix.Translation(a, b, c);
  else if (kind === "scale") matrix = Matrix.Scaling(a, b, c);
  else if (kind === "orient") matrix = new Quaternion(b, c, d, a).toRotationMatrix(new Matrix());
  else if (/^rotate[XYZ]+$/.test(kind)) matrix = [...kind.slice(6)].reduce(turn, Matrix.Identity());
  if (!matrix?.asArray().every(Number.isFinite)) refuse(`the transform ${step} of "${prim.name}" cannot be read`);
  return key === step ? matrix : matrix.invert();
}

/** To the file's space with y up, which is where a glTF export of the same scene has it. */
function placementOf(start: Prim): Matrix {
  let matrix = Matrix.Identity();
  let isFree = false;
  let prim = start;
  for (; prim.parent; prim = prim.parent) {
    const steps = prim.values.get("xformOpOrder")?.match(/[\w:!]+/g) ?? [];
    for (const step of [...steps].reverse()) {
      isFree ||= step === "!resetXformStack!";
      if (!isFree) matrix = matrix.multiply(matrixOfStep(prim, step));
    }
  }
  const zToY = Matrix.FromValues(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
  return prim.values.get("upAxis") === '"Z"' ? matrix.multiply(zToY) : matrix;
}

/** Moves the two handles of each cubic Bézier span onto the curve, at a third and two thirds of the way. */
function flattenBeziers(positions: Float32Array, counts: Uint32Array): void {
  for (let curve = 0, first = 0; curve < counts.length; first += counts[curve++]) {
    for (let span = first; span + 3 < first + counts[curve]; span += 3) {
      for (let at = 3 * span; at < 3 * span + 3; at++) {
        const [a, b, c, d] = [0, 3, 6, 9].map((offset) => positions[at + offset]);
        positions[at + 3] = (8 * a + 12 * b + 6 * c + d) / 27;
        positions[at + 6] = (a + 6 * b + 12 * c + 8 * d) / 27;
      }
    }
  }
}

function readCurves(prim: Prim): HairCurves {
  const positions = numbersOf(prim, "points") ?? new Float32Array();
  const pointCounts = Uint32Array.from(numbersOf(prim, "curveVertexCounts") ?? []);
  const points = pointCounts.reduce((sum, count) => sum + count, 0);
  if (3 * points !== positions.length)
    refuse(
      `the counts are inconsistent: "${prim.name}" has ${positions.length / 3} points and its curves hold ${points}`,
    );
  // Other splines are read as the line through their points, since a strict B-spline would miss the root.
  if (prim.values.get("basis") === '"bezier"' && prim.values.get("type") !== '"linear"')
    flattenBeziers(positions, pointCounts);
  const [matrix, point] = [placementOf(prim), new Vector3()];
  for (let at = 0; at < positions.length; at += 3)
    Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), matrix, point).toArray(positions, at);

  // One value for all is Blender's viewport colour or a plain width, and says nothing about the hair.
  const perPoint = (key: string, size: number) => {
    const values = numbersOf(prim, key);
    if (values?.length === size * points) return values;
    if (values?.length !== size * pointCounts.length || pointCounts.length === 1) return undefined;
    return concatenate(
      Array.from(pointCounts, (count, curve) =>
        Array.from({ length: count * size }, (_, at) => values[size * curve + (at % size)]),
      ),
    );
  };
  const uvs = numbersOf(prim, "primvars:st");
  return {
    positions,
    pointCounts,
    widths: perPoint("widths", 1),
    colors: perPoint("primvars:displayColor", 3),
    uvs: uvs?.length === 2 * pointCounts.length ? uvs : undefined,
  };
}

export function parseUsda(text: string): HairCurves {
  const prims = readPrims(text, (key) => wanted.test(key)).filter(({ type }) => type === "BasisCurves");
  const sets = prims.map(readCurves).filter(({ positions }) => positions.length);
  if (!sets.length)
    refuse("the USD file has no BasisCurves with points", 'In Blender, tick "Hair" in the export options.');
  checkPointCount(sets.reduce((sum, { positions }) => sum + positions.length / 3, 0));
  const join = (name: "widths" | "colors" | "uvs") =>
    sets.every((set) => set[name]) ? concatenate(sets.map((set) => set[name]!)) : undefined;
  return {
    positions: concatenate(sets.map(({ positions }) => positions)),
    pointCounts: Uint32Array.from(sets.flatMap(({ pointCounts }) => [...pointCounts])),
    widths: join("widths"),
    colors: join("colors"),
    uvs: join("uvs"),
  };
}

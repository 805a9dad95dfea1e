// The table of d'Eon's model, as hairDEon in dEon.glsl reads it.
import { Matrix, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { blurExits, cosineOf, crossings, Exits, reflectances, tableSize, type TableData } from "./azimuthalTable.js";

/** Traces rays seen at one inclination. The path of TT is its half chord in the plane across the fibre. */
function traceFibre(cosO: number, eta: number): { exits: Exits; residual: number } {
  const exits = new Exits();
  let residual = 0;
  for (const { gamma, inside, weight } of crossings(cosO, eta)) {
    const [s, p] = reflectances(cosO * Math.cos(gamma), eta);
    const F = (s + p) / 2;
    const transmitted = weight * (1 - F) ** 2;
    exits.add(gamma, inside, [weight * F, transmitted, transmitted * F], Math.cos(inside));
    residual += weight * (1 - F) * F * F;
  }
  return { exits, residual };
}

function logistic(x: number, scale: number): number {
  const q = Math.exp(-x / scale);
  return q / ((1 + q) * (1 + q));
}

/** The cubic P for which c·exp(P(c)) is the weight of all lobes after TRT, where c is the cosine of the inclination. */
function fitResidual(eta: number): Vector4 {
  const nodes = [0.07, 0.3, 0.65, 0.95];
  const logs = nodes.map((c) => Math.log(traceFibre(c, eta).residual / c + 1e-9));
  const { m } = Matrix.FromArray(nodes.flatMap((c) => [1, c, c * c, c ** 3])).invert();
  return Vector4.FromArray(
    nodes.map((_, power) => logs.reduce((sum, log, node) => sum + m[4 * power + node] * log, 0)),
  );
}

export function computeDEonTable(eta: number): TableData {
  const rows = Array.from({ length: tableSize[1] }, (_, row) => traceFibre(cosineOf(row), eta).exits);
  return { entries: blurExits(rows, logistic), constants: fitResidual(eta) };
}

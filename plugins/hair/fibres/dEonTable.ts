// The table of d'Eon's model, as hairDEon in dEon.glsl reads it.
import { Matrix, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { blurExits, cosineOf, crossings, Exits, reflectances, tableSize, type TableData } from "./azimuthalTable.js";

/** Traces rays seen at one inclination. The path is the half chord in the plane across the fibre. */
function traceFibre(cosO: number, eta: number): { exits: Exits; residual: number } {
  const exits = new Exits(true);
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

/** The cubic P for which c·P(c)¹⁶ is the density of all lobes after TRT, where c is the cosine of the inclination. */
function fitResidual(eta: number): Vector4 {
  const nodes = [0.08, 0.29, 0.63, 0.94];
  const roots = nodes.map((c) => (traceFibre(c, eta).residual / (2 * Math.PI * c)) ** (1 / 16));
  const { m } = Matrix.FromArray(nodes.flatMap((c) => [1, c, c * c, c ** 3])).invert();
  return Vector4.FromArray(
    nodes.map((_, power) => roots.reduce((sum, root, node) => sum + m[4 * power + node] * root, 0)),
  );
}

/** The slices lie in a 2D texture, so many that the nearest will do. That halves the cost of a read. */
const sheetTiles = 96;
/** Two tiles a row keep the sheet within the 2,048 texels that every device allows. */
const tilesAcross = 2;
export const sheetSize = [tableSize[0] * tilesAcross, (tableSize[1] * sheetTiles) / tilesAcross] as const;

/** Where the tile for a depth from 0 to 1 lies: the row from the sheet's top, plus a half for the right column. */
export const tileOf = (depth: number): number => Math.round(depth * (sheetTiles - 1)) / tilesAcross;

function toTiles(slices: Float32Array): Float32Array {
  const [columns, rows, depth] = tableSize;
  const size = slices.length / depth;
  const tiles = new Float32Array(size * sheetTiles);
  for (let tile = 0; tile < sheetTiles; tile++) {
    const at = (tile * (depth - 1)) / (sheetTiles - 1);
    const low = Math.min(Math.floor(at), depth - 2);
    for (let row = 0, from = low * size; row < rows; row++) {
      const start = 4 * columns * ((Math.floor(tile / tilesAcross) * rows + row) * tilesAcross + (tile % tilesAcross));
      for (let to = start; to < start + 4 * columns; from++, to++)
        tiles[to] = slices[from] + (slices[from + size] - slices[from]) * (at - low);
    }
  }
  return tiles;
}

export function computeDEonTable(eta: number): TableData {
  const rows = Array.from({ length: tableSize[1] }, (_, row) => traceFibre(cosineOf(row), eta).exits);
  return { entries: toTiles(blurExits(rows, logistic)), constants: fitResidual(eta) };
}

import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { CharacterMaterialError, describeValue } from "../../../src/errors.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { seededRandom, type Random } from "../../../src/random.js";
import { distance } from "./guides.js";
import { PointTree } from "./pointTree.js";

/** Places on a mesh. Each array has three numbers a place. */
export interface Places {
  readonly positions: Float32Array;
  /** The corners of the place's triangle, and their weights. */
  readonly vertices: Uint32Array;
  readonly weights: Float32Array;
}

export const createPlaces = (count: number): Places => ({
  positions: new Float32Array(3 * count),
  vertices: new Uint32Array(3 * count),
  weights: new Float32Array(3 * count),
});

/** Draws places evenly from the rest shape of a mesh. */
export class Surface {
  /** The area up to and including each triangle. */
  private readonly areas: Float64Array;
  private readonly positions: FloatArray;
  private readonly indices: IndicesArray;

  /** @param share how much of a triangle, given by its corners' offsets in `positions`, counts: from 0 to 1 */
  constructor(owner: string, mesh: Mesh, share?: (positions: FloatArray, a: number, b: number, c: number) => number) {
    const { positions, indices } = readTriangles(mesh);
    [this.positions, this.indices] = [positions, indices];
    let sum = 0;
    this.areas = new Float64Array(Math.floor(indices.length / 3)).map((_, triangle) => {
      const [i, j, k] = [3 * indices[3 * triangle], 3 * indices[3 * triangle + 1], 3 * indices[3 * triangle + 2]];
      const [a, b, c] = [
        distance(positions, i, positions, j),
        distance(positions, j, positions, k),
        distance(positions, k, positions, i),
      ];
      // Heron's formula.
      const area = Math.sqrt((a + b + c) * (b + c - a) * (a + c - b) * (a + b - c)) / 4 || 0;
      return (sum += area && area * (share?.(positions, i, j, k) ?? 1));
    });
    if (sum) return;
    const problem = `${describeValue(mesh)} has no surface near the curves' roots. Give the curves in that mesh's own space.`;
    throw new CharacterMaterialError(owner, problem);
  }

  get area(): number {
    return this.areas.at(-1)!;
  }

  /** Overwrites one of `places` with a random place. */
  draw(places: Places, index: number, random: Random): void {
    const { areas, indices, positions } = this;
    const wanted = random() * areas[areas.length - 1];
    let triangle = 0;
    for (let last = areas.length - 1; triangle < last;) {
      const middle = (triangle + last) >> 1;
      if (areas[middle] > wanted) last = middle;
      else triangle = middle + 1;
    }
    const at = 3 * index;
    const reach = Math.sqrt(random());
    places.weights[at] = 1 - reach;
    places.weights[at + 1] = reach * random();
    places.weights[at + 2] = reach - places.weights[at + 1];
    for (let corner = 0; corner < 3; corner++) places.vertices[at + corner] = indices[3 * triangle + corner];
    for (let axis = 0; axis < 3; axis++) places.positions[at + axis] = valueAt(places, index, positions, 3, axis);
  }
}

/** One component of a vertex attribute of `size` components, at a place. */
export function valueAt(
  { vertices, weights }: Places,
  index: number,
  values: FloatArray,
  size: number,
  component: number,
): number {
  let sum = 0;
  for (let at = 3 * index; at < 3 * index + 3; at++) sum += weights[at] * values[size * vertices[at] + component];
  return sum;
}

/** Places spread evenly over a mesh, the same each time. */
export function samplePlaces(owner: string, mesh: Mesh, count: number): Places {
  const [surface, random, places] = [new Surface(owner, mesh), seededRandom(0), createPlaces(count)];
  for (let index = 0; index < count; index++) surface.draw(places, index, random);
  return places;
}

/** For each point, a place on a mesh near it. The nearest vertex would be a poor guide on a coarse mesh. */
export function nearestPlaces(owner: string, mesh: Mesh, points: Float32Array): Places {
  const samples = samplePlaces(owner, mesh, 50_000);
  const tree = new PointTree(samples.positions);
  const places = createPlaces(points.length / 3);
  for (let to = 0; to < points.length; to += 3) {
    const from = 3 * tree.find(points, to);
    for (let part = 0; part < 3; part++) {
      places.positions[to + part] = samples.positions[from + part];
      places.vertices[to + part] = samples.vertices[from + part];
      places.weights[to + part] = samples.weights[from + part];
    }
  }
  return places;
}

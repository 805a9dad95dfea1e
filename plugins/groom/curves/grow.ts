import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import type { Options, Values } from "../../../src/parameters/parameter.js";
import { seededRandom } from "../../../src/random.js";
import { boundsOf, meanLengthOf, resample, type Guides } from "./guides.js";
import { maxPoints, type HairCurves, type HairSource } from "./hairCurves.js";
import { growthOptions } from "./parameters.js";
import { RootPlanter, type Roots } from "./roots.js";
import { shapeStrands } from "./shape.js";
import { valueAt } from "./surface.js";

export interface GrowthOptions extends Options<typeof growthOptions> {
  /** The guide curves. */
  strands: HairSource;
  /** Strands grow from this mesh, wherever guides are near. The curves are in its own space. */
  scalp?: Mesh;
}

/** Grown strands, in an order in which any first part is a fair sample. */
export interface Groom extends Guides {
  readonly roots: Roots;
  /** For each strand, a number from 0 up to 1 that it shares with its lock. */
  readonly tones: Float32Array;
}

/** Full hair could cover half the surface of its bounding box this many times. */
const layers = 4.5;
/** Strand widths in a diagonal of that box: of hair that looks fine, and of the coarsest that is still hair. */
const [fine, coarse] = [1800, 400];
const defaultPoints = 500_000;

const halfSurface = ({ x, y, z }: Vector3) => x * y + y * z + z * x;

/** The width at which strands of this total length fill a box with hair. */
export const fullWidth = (size: Vector3, totalLength: number): number =>
  Math.min((layers * halfSurface(size)) / totalLength || Infinity, size.length() / coarse);

function defaultCount(guides: Guides, hasScalp: boolean): number {
  if (!hasScalp && guides.count < 100) return guides.count;
  const { size } = boundsOf(guides.positions);
  const full = (layers * halfSurface(size) * fine) / (meanLengthOf(guides) * size.length());
  return Math.max(Math.min(full, defaultPoints / guides.pointCount), guides.count);
}

/** Gives each strand the values of its nearest guide, `size` numbers a point. */
function inherit(
  values: Float32Array,
  size: number,
  pointCount: number,
  roots: Roots,
  cuts: Float32Array,
): Float32Array {
  const result = new Float32Array(cuts.length * pointCount * size);
  for (let strand = 0, at = 0; strand < cuts.length; strand++) {
    for (let point = 0; point < pointCount; point++) {
      const from = size * (roots.guides[3 * strand] * pointCount + Math.round(point * cuts[strand]));
      for (let part = 0; part < size; part++) result[at++] = values[from + part];
    }
  }
  return result;
}

export function grow(
  owner: string,
  sets: readonly HairCurves[],
  scalp: Mesh | undefined,
  options: Values<typeof growthOptions>,
): Groom {
  const most = sets.reduce((all, set) => set.pointCounts.reduce((a, b) => Math.max(a, b), all), 2);
  const curves = sets.reduce((sum, set) => sum + set.pointCounts.length, 0);
  const affordable = Math.max(Math.floor(maxPoints / Math.max(curves, options.count ?? 0)), 2);
  const pointCount =
    options.pointCount ?? Math.min(Math.max(Math.min(most, 64), Math.ceil(10 * options.curl)), 256, affordable);
  const checkCount = (count: number) => {
    if (count * pointCount <= maxPoints) return;
    throw new CharacterMaterialError(
      owner,
      `${count} strands of ${pointCount} points pass the limit of ${maxPoints} points. Lower count, density or pointCount.`,
    );
  };
  checkCount(Math.max(curves, options.count ?? 0));
  const guides = resample(sets, pointCount);
  if (!guides.count)
    throw new CharacterMaterialError(
      owner,
      "strands has no curve with a length. Give each at least two different points.",
    );

  const random = seededRandom(options.seed);
  const planter = new RootPlanter(owner, guides, scalp);
  const count =
    options.count ??
    Math.ceil(
      options.density === null ? defaultCount(guides, !!scalp) : options.density * planter.measureArea(random) || 1,
    );
  checkCount(count);

  const roots = planter.plant(count, random);
  const added = +(count > guides.count);
  const { lengthVariation, clumping, noise, curl, curlRadius } = options;
  const style = {
    lengthVariation: lengthVariation ?? added * growthOptions.lengthVariation.suggest(),
    clumping: clumping ?? added * growthOptions.clumping.suggest() * (curl ? 2 : 1),
    noise: noise ?? added * growthOptions.noise.suggest(),
    curl,
    curlRadius,
  };
  const { positions, lengths, tones, cuts } = shapeStrands(guides, roots, style, random);
  const scalpUvs = scalp?.getVerticesData("uv");
  return {
    count,
    pointCount,
    positions,
    lengths,
    tones,
    roots,
    widths: guides.widths && inherit(guides.widths, 1, pointCount, roots, cuts),
    colors: guides.colors && inherit(guides.colors, 3, pointCount, roots, cuts),
    uvs: scalpUvs
      ? new Float32Array(2 * count).map((_, at) => valueAt(roots.places, at >> 1, scalpUvs, 2, at & 1))
      : guides.uvs && inherit(guides.uvs, 2, 1, roots, cuts),
  };
}

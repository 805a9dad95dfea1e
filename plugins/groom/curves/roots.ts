// Decides where strands start, and which guides shape each.
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { shuffled, type Random } from "../../../src/random.js";
import { distance, landmarks, type Guides } from "./guides.js";
import { PointTree } from "./pointTree.js";
import { createPlaces, Surface, type Places } from "./surface.js";

export interface Roots {
  /** Three guides for each strand, the nearest first, and their weights. */
  readonly guides: Uint32Array;
  readonly weights: Float32Array;
  /** The corners are those of the scalp, and unset without one. */
  readonly places: Places;
}

/** A guide and the six around it. */
const ring = 7;

export class RootPlanter {
  private readonly roots: Float32Array;
  private builtTree?: PointTree;
  private readonly neighbours: Uint32Array;
  /** The radius of each guide's ring. 0 until the ring is found. */
  private readonly radii: Float32Array;
  private readonly surface?: Surface;

  constructor(
    private readonly owner: string,
    private readonly guides: Guides,
    private readonly scalp?: Mesh,
  ) {
    this.roots = landmarks(guides, [0]);
    this.neighbours = new Uint32Array(ring * guides.count);
    this.radii = new Float32Array(guides.count);
    const corner = new Float32Array(3);
    // Only triangles that may reach a guide count, so that the scalp can be a whole body.
    this.surface =
      scalp &&
      new Surface(owner, scalp, (positions, a, b, c) => {
        for (let axis = 0; axis < 3; axis++) corner[axis] = positions[a + axis];
        const span = Math.max(distance(corner, 0, positions, b), distance(corner, 0, positions, c));
        return +(this.findGuide(corner, 0, span) >= 0);
      });
  }

  /** The area that strands will cover. */
  measureArea(random: Random): number {
    const trials = 2000;
    const place = createPlaces(1);
    let sum = 0;
    for (let trial = 0; trial < trials; trial++) {
      this.surface?.draw(place, 0, random);
      if (this.surface) sum += this.findGuide(place.positions, 0) < 0 ? 0 : this.surface.area;
      else
        sum +=
          (this.guides.count * Math.PI * this.radiusOf(Math.floor(random() * this.guides.count)) ** 2) / (ring - 1);
    }
    return sum / trials;
  }

  /** Any first part of the result is spread over all the hair. Without a scalp, it starts with the guides themselves. */
  plant(count: number, random: Random): Roots {
    const roots = {
      guides: new Uint32Array(3 * count),
      weights: new Float32Array(3 * count),
      places: createPlaces(count),
    };
    const order = shuffled(this.guides.count, random);
    for (let strand = 0; strand < count; strand++) {
      if (this.surface) this.plantOnScalp(roots, strand, random);
      else this.plantBeside(order[strand % order.length], roots, strand, strand < order.length ? undefined : random);
    }
    return roots;
  }

  /** Curves that are drawn as they are need none. */
  private get tree(): PointTree {
    return (this.builtTree ??= new PointTree(this.roots));
  }

  private plantBeside(guide: number, { guides, weights, places }: Roots, strand: number, random?: Random): void {
    const at = 3 * strand;
    guides[at] = guides[at + 1] = guides[at + 2] = guide;
    if (random) this.radiusOf(guide);
    for (let other = at + 1; random && other < at + 3; other++) {
      guides[other] =
        this.neighbours[ring * guide + 1 + Math.floor(random() * (Math.min(ring, this.guides.count) - 1))];
      weights[other] = 0.5 * random();
    }
    weights[at] = 1 - weights[at + 1] - weights[at + 2];
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let other = at; other < at + 3; other++) sum += weights[other] * this.roots[3 * guides[other] + axis];
      places.positions[at + axis] = sum;
    }
  }

  private plantOnScalp({ guides, weights, places }: Roots, strand: number, random: Random): void {
    const at = 3 * strand;
    let trials = 0;
    do {
      if (++trials > 1e5) {
        throw new CharacterMaterialError(
          this.owner,
          `scalp "${this.scalp!.name}" is too far from the curves' roots. Give the curves in its own space.`,
        );
      }
      this.surface!.draw(places, strand, random);
    } while (this.findGuide(places.positions, at) < 0);
    const { found, squaredDistances } = this.tree;
    let sum = 0;
    for (let rank = 0; rank < 3; rank++) {
      guides[at + rank] = found[rank < this.guides.count ? rank : 0];
      // Shepard's inverse squared distances.
      sum += weights[at + rank] = (squaredDistances[0] + 1e-30) / (squaredDistances[rank] + 1e-30);
    }
    for (let rank = 0; rank < 3; rank++) weights[at + rank] /= sum;
  }

  /** The nearest guide, or −1 past the hairline. It leaves the three nearest in the tree. */
  private findGuide(source: Float32Array, at: number, slack = 0): number {
    const guide = this.tree.find(source, at, 3);
    if (!this.radii[guide]) {
      this.radiusOf(guide);
      this.tree.find(source, at, 3);
    }
    // Too few guides to outline a hairline cover all of the scalp.
    const isNear =
      this.guides.count < ring || Math.sqrt(this.tree.squaredDistances[0]) <= 0.8 * this.radii[guide] + slack;
    return isNear ? guide : -1;
  }

  private radiusOf(guide: number): number {
    if (this.radii[guide]) return this.radii[guide];
    const size = Math.min(ring, this.guides.count);
    this.tree.find(this.roots, 3 * guide, size);
    for (let rank = 0; rank < size; rank++) this.neighbours[ring * guide + rank] = this.tree.found[rank];
    return (this.radii[guide] = Math.sqrt(this.tree.squaredDistances[size - 1]) || 1e-3 * this.guides.lengths[guide]);
  }
}

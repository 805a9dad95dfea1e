// Turns roots and guides into strands.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { shuffled, type Random } from "../../../src/random.js";
import { boundsOf, copyRange, distance, landmarks, meanLengthOf, type Guides } from "./guides.js";
import { PointTree } from "./pointTree.js";
import type { Roots } from "./roots.js";

export type Style = Record<"lengthVariation" | "clumping" | "noise" | "curl" | "curlRadius", number>;

const strandsInLock = 60;
/** How many random paths the noise of all strands is mixed from. */
const wanderCount = 256;

/** Guides whose tips part by more than this share of their length lie on two sides of a parting, and are not blended. */
const partingGap = 0.22;

function areAlike({ positions, pointCount, lengths }: Guides, a: number, b: number): boolean {
  const size = 3 * pointCount;
  const tip = size - 3;
  const apart = distance(positions, a * size, positions, b * size);
  const middle = 3 * (pointCount >> 1);
  const gap = Math.max(
    distance(positions, a * size + tip, positions, b * size + tip),
    1.5 * distance(positions, a * size + middle, positions, b * size + middle),
  );
  return gap < 2 * apart + 0.5 * partingGap * (lengths[a] + lengths[b]);
}

/** For each guide, the guide in the middle of its lock. */
function findLeaders(guides: Guides, count: number, random: Random): Uint32Array {
  // Long hair falls in a few broad locks, since many would overlap and hide each other.
  const shortness = boundsOf(guides.positions).size.length() / meanLengthOf(guides);
  const locks = Math.min(count / strandsInLock, Math.max(25 * shortness ** 2, 50));
  const leaders = shuffled(guides.count, random).subarray(0, Math.ceil(locks));
  const marks = landmarks(guides, [0.3, 1]);
  const tree = new PointTree(
    new Float32Array(6 * leaders.length).map((_, at) => marks[6 * leaders[Math.floor(at / 6)] + (at % 6)]),
    6,
  );
  return new Uint32Array(guides.count).map((_, guide) => {
    const leader = leaders[tree.find(marks, 6 * guide)];
    return areAlike(guides, guide, leader) ? leader : guide;
  });
}

/** Smooth random offsets of about unit size that start at zero. */
function createWanders(pointCount: number, random: Random): Float32Array {
  const wanders = new Float32Array(3 * wanderCount * pointCount);
  for (let line = 0; line < 3 * wanderCount; line++) {
    const [slow, fast, phase, otherPhase] = [2 + 4 * random(), 7 + 9 * random(), 7 * random(), 7 * random()];
    for (let point = 0; point < pointCount; point++) {
      const t = point / (pointCount - 1);
      wanders[3 * (Math.floor(line / 3) * pointCount + point) + (line % 3)] =
        Math.sqrt(t) * (Math.sin(slow * t + phase) + 0.3 * Math.sin(fast * t + otherPhase));
    }
  }
  return wanders;
}

/** The offsets of a helix around a guide, in a frame that is carried along it without twisting. */
function createRinglet(
  { positions, pointCount, lengths }: Guides,
  guide: number,
  pitch: number,
  radius: number,
  random: Random,
): Float32Array {
  const offsets = new Float32Array(3 * pointCount);
  const pointAt = (point: number) => Vector3.FromArray(positions, 3 * (guide * pointCount + point));
  const turns = (lengths[guide] / pitch) * (0.85 + 0.3 * random());
  let side = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5);
  for (let point = 1; point < pointCount; point++) {
    const tangent = pointAt(point)
      .subtractInPlace(pointAt(point - 1))
      .normalize();
    const up = tangent.cross(side).normalize();
    side = up.cross(tangent);
    const t = point / (pointCount - 1);
    const angle = 2 * Math.PI * turns * t;
    // The curl opens gradually, to stay out of the scalp.
    const reach = radius * pitch * Math.min(4 * t * t + t, 1);
    side
      .scale(reach * Math.cos(angle))
      .addInPlace(up.scale(reach * Math.sin(angle)))
      .toArray(offsets, 3 * point);
  }
  return offsets;
}

/** Copies the first strands, as long as they are guides themselves. @returns how many */
function copyGuides(guides: Guides, roots: Roots, positions: Float32Array, lengths: Float32Array): number {
  const { positions: source, pointCount } = guides;
  const size = 3 * pointCount;
  let strand = 0;
  for (; strand < lengths.length && roots.weights[3 * strand] === 1; strand++) {
    const guide = roots.guides[3 * strand];
    if (distance(source, guide * size, roots.places.positions, 3 * strand)) break;
    copyRange(source, guide * size, positions, strand * size, size);
    lengths[strand] = guides.lengths[guide];
  }
  return strand;
}

/** @returns the strands' points, and for each strand its length, its tone and the fraction of its guides that it keeps */
export function shapeStrands(
  guides: Guides,
  roots: Roots,
  style: Style,
  random: Random,
): Record<"positions" | "lengths" | "tones" | "cuts", Float32Array> {
  const { pointCount, positions: source } = guides;
  const size = 3 * pointCount;
  const count = roots.guides.length / 3;
  const positions = new Float32Array(count * size);
  const [lengths, cuts] = [new Float32Array(count), new Float32Array(count).fill(1)];
  const leaders = style.clumping || style.curl ? findLeaders(guides, count, random) : undefined;
  // Steps of the golden ratio spread the locks' tones evenly.
  const tones = lengths.map((_, strand) => ((leaders?.[roots.guides[3 * strand]] ?? strand) * 0.618034) % 1);
  const isPlain = !(style.lengthVariation || style.clumping || style.noise || style.curl);
  const wanders = isPlain ? new Float32Array(wanderCount * size) : createWanders(pointCount, random);
  const pitch = meanLengthOf(guides) / style.curl;
  const ringlets: (Float32Array | undefined)[] = new Array<undefined>(guides.count);
  const straight: Float32Array = new Float32Array(size);
  const pulls = straight.map((_, at) => style.clumping * (Math.floor(at / 3) / (pointCount - 1)) ** 1.2);
  const curve = new Float32Array(size + 3);

  for (let strand = isPlain ? copyGuides(guides, roots, positions, lengths) : 0; strand < count; strand++) {
    const nearest = roots.guides[3 * strand];
    const second = roots.guides[3 * strand + 1];
    const third = roots.guides[3 * strand + 2];
    const wb = second !== nearest && areAlike(guides, nearest, second) ? roots.weights[3 * strand + 1] : 0;
    const wc = third !== nearest && areAlike(guides, nearest, third) ? roots.weights[3 * strand + 2] : 0;
    const wa = 1 - wb - wc;
    const leader = leaders?.[nearest] ?? nearest;
    const ringlet = style.curl
      ? (ringlets[leader] ??= createRinglet(guides, leader, pitch, style.curlRadius, random))
      : straight;
    const length = wa * guides.lengths[nearest] + wb * guides.lengths[second] + wc * guides.lengths[third];
    // A heavy tail: one strand in a hundred strays four times as far as most.
    const stray = (style.noise * length * 0.3) / Math.sqrt(random() + 0.003);
    const wander = size * Math.floor(random() * wanderCount);
    const grip = 1 - 0.5 * random() ** 2;

    for (let axis = 0; axis < 3; axis++) {
      const a = nearest * size,
        b = second * size,
        c = third * size,
        lock = leader * size;
      const shift =
        roots.places.positions[3 * strand + axis] -
        (wa * source[a + axis] + wb * source[b + axis] + wc * source[c + axis]);
      for (let at = axis; at < size; at += 3) {
        const blended = wa * source[a + at] + wb * source[b + at] + wc * source[c + at] + shift;
        curve[at] =
          blended + (source[lock + at] - blended) * pulls[at] * grip + ringlet[at] + stray * wanders[wander + at];
      }
    }
    const cut = (cuts[strand] = 1 - style.lengthVariation * random() ** 2);
    lengths[strand] = cut * length;
    for (let point = 0, at = strand * size; point < pointCount; point++) {
      const whole = Math.floor(cut * point);
      const t = cut * point - whole;
      for (let from = 3 * whole; from < 3 * whole + 3; from++)
        positions[at++] = curve[from] + t * (curve[from + 3] - curve[from]);
    }
  }
  return { positions, lengths, tones, cuts };
}

import { Vector2, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { findCards, pointAt, type Card } from "../cards/cards.js";
import { findHead, meanOf, type Head } from "../cards/head.js";
import { readCard, type HairPicture } from "./paintedFlow.js";
import { flowFromOrientations, flowFromShape, mean, pointToTips, straightFlow } from "./strandFlow.js";
import { computeUvFrames } from "./uvFrames.js";

/** Four texels a vertex: the three that vertex.glsl describes, then the way to the head's centre, and its radius. */
export const strandStride = 16;

/** The length of the direction on a frizzy card, where few fibres follow it. */
const frizzyOrder = 0.6;

export interface HairGeometry {
  readonly positions: FloatArray;
  readonly uvs: FloatArray | null;
  /** The triangles that are hair. */
  readonly indices: IndicesArray;
  readonly down: Vector3;
}

/** Scales values to run from 0 to 1. */
export function normalized(values: number[]): number[] {
  const min = values.reduce((least, value) => Math.min(least, value));
  const span = values.reduce((most, value) => Math.max(most, value)) - min;
  return values.map((value) => (value - min) / (span || 1));
}

/** Without UVs, v runs down the mesh and u across it. */
function projectUvs(positions: FloatArray, down: Vector3): FloatArray {
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) => pointAt(positions, vertex));
  const us = normalized(points.map((point) => (down.x ? point.y : point.x)));
  return normalized(points.map((point) => point.dot(down))).flatMap((v, vertex) => [us[vertex], v]);
}

/**
 * Writes the texels of the vertices that `indices` names.
 * @param picture the hair's texture, whose strands decide the direction wherever it shows any
 * @returns nothing if there are no triangles
 */
export function writeStrandData(
  target: Float32Array,
  geometry: HairGeometry,
  picture?: HairPicture,
): { cards: Card[]; head: Head } | undefined {
  const { positions, indices, down } = geometry;
  const found = findCards(positions, geometry.uvs, indices);
  const { cards, nodeOf } = found;
  if (!cards.length) return undefined;
  const frames = computeUvFrames(positions, geometry.uvs ?? [], found, down);
  const uvs = geometry.uvs ?? projectUvs(positions, down);
  const points = cards.flatMap(({ nodes }) => nodes.map((node) => pointAt(positions, node)));
  const head = findHead(points, down);
  const { center, radius, isFound } = head;
  const toHead = (node: number) => center.subtract(pointAt(positions, node)).scaleInPlace(1 / radius);
  // Hair falls. Where it lies level it leads away from the head, and toward the side where most of it hangs.
  const offset = meanOf(points).subtractInPlace(center);
  const drift = offset
    .subtract(down.scale(offset.dot(down)))
    .scaleInPlace(1.6 / radius)
    .addInPlace(down);
  const away = (node: number) => (isFound ? toHead(node).normalize().scaleInPlace(-0.5).addInPlace(drift) : down);

  for (const [index, card] of cards.entries()) {
    const { nodes, corners } = card;
    const painted = picture && readCard(card, nodeOf, uvs, picture);
    let flow = straightFlow(nodes, uvs, new Vector2(0, 1));
    if (painted?.orientations) flow = flowFromOrientations(card, nodeOf, uvs, frames, painted.orientations);
    else if (geometry.uvs) flow = flowFromShape(card, uvs, frames, down);
    pointToTips(flow, frames, away);
    const [us, vs] = [0, 1].map((axis) => normalized(nodes.map((node) => uvs[2 * node + axis])));
    const alongs = normalized(nodes.map((node) => flow.get(node)!.along));
    // Strands are as fine on every card, however large it is in the atlas, and no two cards have the same.
    const middle = mean(nodes, (node) => flow.get(node)!.across);
    const width = mean(nodes, (node) => {
      const { x, y } = flow.get(node)!.direction;
      return frames[0][node].scale(y).subtractInPlace(frames[1][node].scale(x)).length();
    });
    const spacing = geometry.uvs ? ((isFound ? 0.35 : 1) * width) / radius : 1;
    nodes.forEach((node, at) => {
      const { direction, across } = flow.get(node)!;
      const along = painted?.isFrizzy
        ? [...direction.scale(frizzyOrder).asArray(), alongs[at], 0]
        : [...direction.asArray(), alongs[at], (across - middle) * spacing + 0.13 * (index % 16)];
      const [u, v] = frames.map((frame) => frame[node].scale(1 / radius).asArray());
      target.set(
        [...u, us[at], ...v, vs[at], ...along, ...toHead(node).asArray(), isFound ? radius : 0],
        strandStride * node,
      );
    });
    for (const vertex of corners) {
      target.copyWithin(strandStride * vertex, strandStride * nodeOf[vertex], strandStride * (nodeOf[vertex] + 1));
    }
  }
  return { cards, head };
}

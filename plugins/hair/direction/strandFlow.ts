// Finds which way the hair of a card runs in UV space, and how far along it each vertex lies.
import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { nextCorner } from "../../../src/mesh/triangles.js";
import type { Card } from "../cards/cards.js";
import { fitPotential } from "./potential.js";
import type { UvFrames } from "./uvFrames.js";

/** For each node of a card: a unit vector along the strand, and the distances along and across it from any one origin. */
export type Flow = Map<number, { direction: Vector2; along: number; across: number }>;

/** A card this many times longer than wide runs along its length. */
const elongated = 2.5;

const uvAt = (uvs: FloatArray, node: number) => Vector2.FromArray(uvs, 2 * node);
const sideOf = ({ x, y }: Vector2) => new Vector2(y, -x);
export const mean = (nodes: number[], value: (node: number) => number) =>
  nodes.reduce((sum, node) => sum + value(node), 0) / nodes.length;

/** Turns an orientation, which is at twice the angle, into one of its two directions. */
function halveAngle(x: number, y: number): Vector2 {
  const angle = Math.atan2(y, x) / 2;
  return new Vector2(Math.cos(angle), Math.sin(angle));
}

/** A direction in UV space as a unit vector of the mesh. */
const lift = ([alongU, alongV]: UvFrames, node: number, { x, y }: Vector2): Vector3 =>
  alongV[node].scaleAndAddToRef(y, alongU[node].scale(x)).normalize();

/** The long axis of a card's UVs, measured on the mesh, if it has one. */
function longAxis(nodes: number[], uvs: FloatArray, frames: UvFrames): Vector2 | undefined {
  const scales = frames.map((frame) => mean(nodes, (node) => frame[node].length()));
  const centers = [0, 1].map((axis) => mean(nodes, (node) => uvs[2 * node + axis]));
  const offset = (node: number, axis: number) => (uvs[2 * node + axis] - centers[axis]) * scales[axis];
  const moment = (a: number, b: number) => mean(nodes, (node) => offset(node, a) * offset(node, b));
  const [uu, vv, uv] = [moment(0, 0), moment(1, 1), moment(0, 1)];
  const spread = Math.hypot(uu - vv, 2 * uv);
  if (!(uu + vv + spread > elongated ** 2 * (uu + vv - spread))) return undefined;
  const axis = halveAngle(uu - vv, 2 * uv).multiplyByFloats(scales[1], scales[0]);
  // A band around the head is long too, but closes on itself.
  const heading = nodes.reduce((sum, node) => sum.addInPlace(lift(frames, node, axis)), Vector3.Zero());
  return heading.length() > 0.5 * nodes.length ? axis.normalize() : undefined;
}

/** The direction in UV space that leads down, if it is much the same all over the card. */
function downhill(nodes: number[], frames: UvFrames, down: Vector3): Vector2 | undefined {
  const sum = Vector2.Zero();
  let total = 0;
  for (const node of nodes) {
    const [u, v] = frames.map((frame) => frame[node]);
    const slope = new Vector2(
      u.dot(down) / (u.lengthSquared() || 1),
      v.dot(down) / (v.lengthSquared() || 1),
    ).normalize();
    const steepness = lift(frames, node, slope).dot(down);
    sum.addInPlace(slope.scaleInPlace(steepness));
    total += steepness;
  }
  return sum.length() > Math.max(0.8 * total, 0.1 * nodes.length) ? sum.normalize() : undefined;
}

export function straightFlow(nodes: number[], uvs: FloatArray, direction: Vector2): Flow {
  const side = sideOf(direction);
  const stepAt = (uv: Vector2) => ({ direction: direction.clone(), along: uv.dot(direction), across: uv.dot(side) });
  return new Map(nodes.map((node) => [node, stepAt(uvAt(uvs, node))]));
}

/** One direction for the whole card, of either sign: along its length, or else downhill, or else along v. */
export function flowFromShape({ nodes }: Card, uvs: FloatArray, frames: UvFrames, down: Vector3): Flow {
  const guess = longAxis(nodes, uvs, frames) ?? downhill(nodes, frames, down) ?? new Vector2(0, 1);
  // Cards are laid out along an axis of their atlas far more often than a little off it.
  if (Math.abs(guess.x) < 0.35) guess.set(0, 1);
  if (Math.abs(guess.y) < 0.35) guess.set(1, 0);
  return straightFlow(nodes, uvs, guess);
}

/** On a card that mostly runs one way, what runs across is a painted highlight or an edge, and gives way. */
function dropCrossings(measured: Map<number, Vector2>, axis?: Vector2): Map<number, Vector2> {
  const votes = [...measured.values()];
  const sum = votes.reduce((total, vote) => total.addInPlace(vote), Vector2.Zero());
  const strength = votes.reduce((total, vote) => total + vote.length(), 0);
  const lengthwise = axis && new Vector2(axis.x ** 2 - axis.y ** 2, 2 * axis.x * axis.y);
  const isLengthwise = lengthwise && lengthwise.dot(sum) > 0;
  if (!isLengthwise && sum.length() < 0.6 * strength) return measured;
  const main = isLengthwise ? lengthwise : sum.normalize();
  const filler = main.scale((0.2 * strength) / votes.length);
  return new Map([...measured].map(([node, vote]) => [node, vote.dot(main) > 0.4 * vote.length() ? vote : filler]));
}

/** Smooths orientations, and gives them signs that agree from node to node, spreading from the surest. */
export function flowFromOrientations(
  { corners, nodes }: Card,
  nodeOf: Uint32Array,
  uvs: FloatArray,
  frames: UvFrames,
  measured: Map<number, Vector2>,
): Flow {
  const neighbours = new Map(nodes.map((node) => [node, [] as number[]]));
  corners.forEach((vertex, corner) => {
    const next = nodeOf[corners[nextCorner(corner)]];
    neighbours.get(nodeOf[vertex])!.push(next);
    neighbours.get(next)!.push(nodeOf[vertex]);
  });
  let field = dropCrossings(measured, longAxis(nodes, uvs, frames));
  for (let pass = 0; pass < 4; pass++) {
    const blur = (node: number) =>
      neighbours.get(node)!.reduce((sum, other) => sum.addInPlace(field.get(other)!), field.get(node)!.clone());
    field = new Map(nodes.map((node) => [node, blur(node)]));
  }

  const found = new Map<number, Vector2>();
  const surest = nodes.reduce((best, node) => (field.get(node)!.length() > field.get(best)!.length() ? node : best));
  // A Set's iterator also visits what is added on the way.
  const queue = new Set([surest]);
  for (const node of queue) {
    const expected = Vector2.Zero();
    for (const other of neighbours.get(node)!) {
      if (found.has(other)) expected.addInPlace(found.get(other)!);
      queue.add(other);
    }
    const { x, y } = field.get(node)!;
    const direction = x || y ? halveAngle(x, y) : expected.normalizeToNew();
    found.set(node, direction.dot(expected) < 0 ? direction.negateInPlace() : direction);
  }

  const indexOf = new Map(nodes.map((node, at) => [node, at]));
  const triangles = corners.map((vertex) => indexOf.get(nodeOf[vertex])!);
  const points = nodes.map((node) => uvAt(uvs, node));
  const directions = nodes.map((node) => found.get(node)!);
  const along = fitPotential(points, triangles, directions, 1);
  const across = fitPotential(points, triangles, directions.map(sideOf), 10);
  return new Map(nodes.map((node, at) => [node, { direction: directions[at], along: along[at], across: across[at] }]));
}

/** Reverses a flow that leads, on the whole, against `away`. */
export function pointToTips(flow: Flow, frames: UvFrames, away: (node: number) => Vector3): void {
  let agreement = 0;
  for (const [node, { direction }] of flow) agreement += lift(frames, node, direction).dot(away(node));
  if (agreement > -1e-3 * flow.size) return;
  for (const step of flow.values()) {
    step.direction.negateInPlace();
    step.along *= -1;
  }
}

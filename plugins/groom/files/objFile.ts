// The `l` lines of a Wavefront file, which is how Blender writes loose edges.
import { chainEdges } from "../curves/lines.js";
import type { HairCurves } from "../curves/hairCurves.js";
import { checkPointCount, refuse } from "./refuse.js";

export function parseObj(text: string): HairCurves {
  const positions: number[] = [];
  const edges: number[] = [];
  for (const [line, kind, rest] of text.replace(/\\\r?\n/g, " ").matchAll(/^[ \t]*([vl])[ \t]([^#\r\n]*)/gm)) {
    const words = rest.trim().split(/\s+/);
    const count = positions.length / 3;
    if (kind === "v") {
      const point = [0, 1, 2].map((axis) => Math.fround(Number(words[axis])));
      if (!point.every(Number.isFinite)) refuse(`"${line.slice(0, 80).trim()}" does not hold three numbers`);
      checkPointCount(positions.push(...point) / 3);
      continue;
    }
    // Indices count from 1, or back from the last vertex. A slash adds the index of a UV.
    const vertices = words.map((word) => Number(word.split("/")[0])).map((index) => index + (index < 0 ? count : -1));
    if (!vertices.every((vertex) => Number.isInteger(vertex) && vertex >= 0 && vertex < count))
      refuse(`"${line.slice(0, 80).trim()}" names a vertex that is not among the ${count} before it`);
    for (let at = 1; at < vertices.length; at++) edges.push(vertices[at - 1], vertices[at]);
  }
  if (!edges.length) refuse("the .obj file has no lines", "In Blender, convert the hair to a mesh and export that.");
  return chainEdges(positions, edges);
}

import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { collectMeshes, sourceOf } from "../../../src/mesh/collectMeshes.js";
import { readTriangles } from "../../../src/mesh/triangles.js";
import { findCards, pointAt } from "./cards.js";
import { downOf, findHead } from "./head.js";

function sortMesh(mesh: Mesh): void {
  const { positions, indices } = readTriangles(mesh);
  const sorted = indices.slice();
  const down = downOf(mesh);
  for (const { indexStart, indexCount } of mesh.subMeshes) {
    const own = indices.slice(indexStart, indexStart + (indexCount || indices.length));
    const { cards } = findCards(positions, mesh.getVerticesData("uv"), own);
    if (cards.length < 2) continue;
    const points = cards.map(({ nodes }) => nodes.map((node) => pointAt(positions, node)));
    const { center, isFound } = findHead(points.flat(), down);
    const depths = points.map((card) => {
      const offsets = card.map((point) => point.subtract(center));
      // Below the head's centre, hair hangs around the vertical through it.
      const drops = offsets.map((offset) => (isFound ? Math.max(offset.dot(down), 0) : offset.dot(down)));
      return (
        offsets.reduce((sum, offset, at) => sum + offset.subtract(down.scale(drops[at])).length(), 0) / card.length
      );
    });
    const order = cards.map((_, card) => card).sort((a, b) => depths[a] - depths[b]);
    order.flatMap((card) => cards[card].corners).forEach((vertex, at) => (sorted[indexStart + at] = vertex));
  }
  mesh.geometry!.setIndices(sorted, null, false, !mesh.isUnIndexed);
  mesh.isUnIndexed = false;
}

/**
 * Reorders the cards of a hair mesh, or of every mesh below a node, from the scalp outward, which is the order in which
 * they blend from nearly every side. Call it once, after loading. Each submesh keeps its own triangles.
 */
export function SortHairCards(root: Node): void {
  for (const mesh of new Set(collectMeshes("SortHairCards", root).map(sourceOf))) sortMesh(mesh);
}

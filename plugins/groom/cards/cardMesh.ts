import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Random } from "../../../src/random.js";
import type { Groom } from "../curves/grow.js";
import type { Binding } from "../curves/skinning.js";
import type { HairVolume } from "../curves/volume.js";
import { tileCount, tilesPerLayer } from "./atlas.js";
import type { Row } from "./card.js";

export interface Card {
  readonly rows: Row[];
  readonly layer: number;
  /** The strand that gives the card its bones and colours. */
  readonly strand: number;
  readonly hidden: number;
}

/** How far a card's edges turn down. An arch keeps some width when it is seen edge-on. */
const arch = 0.3;

/** Four numbers from −1 to 1 in the 24 bits that a float holds exactly. */
const packDepth = (...values: number[]) =>
  values.reduceRight((sum, value) => 64 * sum + Math.round(31 * (1 + Math.min(Math.max(value, -1), 1))), 0);

/** Three vertices a row. For HairCardsPlugin, the second UV set holds the volume's texel and how far out shadows are read. */
export function buildCards(
  cards: Card[],
  { groom, binding }: { groom: Groom; binding?: Binding },
  volume: HairVolume,
  random: Random,
): VertexData {
  const lists = Array.from({ length: 9 }, (): number[] => []);
  const [positions, normals, tangents, uvs, uvs2, colors, indices, matricesIndices, matricesWeights] = lists;
  for (const { rows, layer, strand } of cards) {
    const tile = layer * tilesPerLayer + Math.floor(random() * tilesPerLayer);
    // What the volume's cells are too coarse to show. A card stands for the outer side of its strands.
    const depth = -0.04 - 0.06 * layer + 0.25 * (random() - 0.5);
    // Unequal distances fray the edge of a shadow.
    const lifts = [0, 1, 2].map(() => volume.cell * (1 + 3 * random()));
    rows.forEach((section, row) => {
      const { centre, normal, side, halfWidth, point } = section;
      const start = positions.length / 3;
      const along = point / (groom.pointCount - 1);
      const color = 3 * (strand * groom.pointCount + point);
      for (const x of [-1, 0, 1]) {
        const offset = side.scale(x).addInPlace(normal.scale(arch * (0.4 - x * x)));
        const bent = normal.add(side.scale(arch * x)).normalize();
        const across = side.subtract(normal.scale(arch * x)).normalize();
        const position = offset.scaleInPlace(halfWidth).addInPlace(centre);
        positions.push(...position.asArray());
        normals.push(...bent.asArray());
        tangents.push(...across.asArray(), 1);
        uvs.push((tile + 0.5 + 0.5 * x) / tileCount, along);
        // The edge of a deep card may come out into the open, where it would show as a dark crack.
        const own = volume.sample([position]);
        const { hidden, outward } = own.hidden < section.hidden ? own : section;
        const extra = depth + volume.rootDepth * (0.7 - along);
        uvs2.push(packDepth(-outward.x, -outward.y, -outward.z, hidden + extra), lifts[x + 1]);
        if (groom.colors) colors.push(...groom.colors.subarray(color, color + 3), 1);
        for (let rank = 4 * strand; binding && rank < 4 * strand + 4; rank++) {
          matricesIndices.push(binding.bones[rank]);
          matricesWeights.push(binding.weights[rank] / 255);
        }
      }
      for (let a = start; row && a < start + 2; a++) indices.push(a - 3, a, a - 2, a - 2, a, a + 1);
    });
  }
  const data = { positions, normals, tangents, uvs, uvs2, indices };
  return Object.assign(
    new VertexData(),
    data,
    groom.colors && { colors },
    binding && { matricesIndices, matricesWeights },
  );
}

/** For each vertex of such cards, the middle of its card's first row, where v is 0. */
export function readCardRoots(cards: Mesh): Float32Array {
  const [positions, uvs] = ["position", "uv"].map((kind) => cards.getVerticesData(kind)!);
  const roots = new Float32Array(positions.length);
  for (let vertex = 0, root = 0; vertex < roots.length / 3; vertex++) {
    if (vertex % 3 === 0 && !uvs[2 * vertex + 1]) root = vertex + 1;
    for (let axis = 0; axis < 3; axis++) roots[3 * vertex + axis] = positions[3 * root + axis];
  }
  return roots;
}

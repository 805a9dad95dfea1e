import { Material } from "@babylonjs/core/Materials/material.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { integer, optional, type Options } from "../../../src/parameters/parameter.js";
import { HairPlugin } from "../../hair/index.js";
import { createMaterial, growFromOptions, ownMaterial, type GroomOptions, type Grown } from "../builder.js";
import { seededRandom, type Random } from "../curves/random.js";
import { follow } from "../curves/skinning.js";
import { HairVolume } from "../curves/volume.js";
import { layers, paintAtlas, tileCount, tilesPerLayer } from "./atlas.js";
import { fitCard, type Row } from "./card.js";
import { cluster } from "./clusters.js";

export const cardOptions = {
  /** The most cards, in all layers together. When null, short hair gets more than long hair. */
  cardCount: /* @__PURE__ */ optional(/* @__PURE__ */ integer(600, [1, 20000])),
  /** Along each card, at most as many as the strands have. */
  segments: /* @__PURE__ */ integer(14, [1, 255]),
  /** The side of the atlas, in texels. */
  atlasSize: /* @__PURE__ */ integer(512, [64, 4096]),
};

export interface HairCardsOptions extends GroomOptions, Options<typeof cardOptions> {}

interface Card {
  readonly rows: Row[];
  readonly layer: number;
  /** The strand that gives the card its bones and colours. */
  readonly strand: number;
  readonly hidden: number;
}

/** Inner cards are fewer, and so wider. */
const layerShares = [0.2, 0.35, 0.45];

/** In the order in which they blend: layer by layer, and in each the most hidden first. */
function fitCards({ groom, values }: Grown<typeof cardOptions>): Card[] {
  const volume = new HairVolume(groom);
  const shortness = volume.bounds.size.length() / volume.meanLength;
  const total = Math.min(
    values.cardCount ?? Math.round(Math.min(500 + 12 * shortness ** 2, 9000)),
    layers.length * groom.count,
  );
  const segments = Math.min(values.segments, groom.pointCount - 1);
  let first = 0;
  return layerShares.flatMap((share, layer) => {
    const count = Math.min(layer < 2 ? Math.ceil(total * share) : total, total - first, groom.count);
    if (!count) return [];
    const groups = cluster(groom, count, first);
    first += count;
    const leastWidth = Math.max(0.03 * volume.meanLength, 4 * volume.width);
    return groups
      .map((group) => {
        const rows = fitCard(groom, group, volume, segments, 0.8 * (layer - 0.5), leastWidth);
        return { rows, layer, strand: group[0], hidden: rows.reduce((sum, row) => sum + row.hidden, 0) };
      })
      .sort((a, b) => b.hidden - a.hidden);
  });
}

function buildCards(cards: Card[], { groom, binding }: Grown<typeof cardOptions>, random: Random): VertexData {
  const [positions, normals, tangents, uvs, colors, indices, matricesIndices, matricesWeights] = Array.from(
    { length: 8 },
    (): number[] => [],
  );
  for (const { rows, layer, strand } of cards) {
    const tile = layer * tilesPerLayer + Math.floor(random() * tilesPerLayer);
    const tone = 1 - 0.15 * random();
    rows.forEach(({ centre, normal, side, halfWidth, point, hidden }, row) => {
      const start = positions.length / 3;
      // An arch keeps some width when the card is seen edge-on.
      for (const x of [-1, 0, 1]) {
        positions.push(
          ...centre
            .add(side.scale(x * halfWidth))
            .addInPlace(normal.scale(halfWidth * (0.12 - 0.3 * x * x)))
            .asArray(),
        );
        const bent = normal.add(side.scale(0.3 * x)).normalize();
        normals.push(...bent.asArray());
        tangents.push(
          ...side
            .subtract(normal.scale(0.3 * x))
            .normalize()
            .asArray(),
          1,
        );
        uvs.push((tile + 0.5 + 0.5 * x) / tileCount, row / (rows.length - 1));
        const shade = tone * Math.min(1.3 - 1.1 * hidden, 1);
        const at = 3 * (strand * groom.pointCount + point);
        colors.push(...[0, 1, 2].map((channel) => shade * (groom.colors?.[at + channel] ?? 1)), 1);
        for (let rank = 4 * strand; binding && rank < 4 * strand + 4; rank++) {
          matricesIndices.push(binding.bones[rank]);
          matricesWeights.push(binding.weights[rank] / 255);
        }
      }
      for (let a = start; row && a < start + 2; a++) indices.push(a - 3, a, a - 2, a - 2, a, a + 1);
    });
  }
  const data = Object.assign(new VertexData(), { positions, normals, tangents, uvs, colors, indices });
  return binding ? Object.assign(data, { matricesIndices, matricesWeights }) : data;
}

/** Grows hair from guide curves and gathers it into layers of textured cards: an ordinary mesh with a HairPlugin. */
export function CreateHairCards(name: string, options: HairCardsOptions, scene?: Scene | null): Mesh {
  const grown = growFromOptions("CreateHairCards", cardOptions, options, scene);
  const random = seededRandom(options.seed ?? 0);
  const data = buildCards(fitCards(grown), grown, random);
  const size = grown.values.atlasSize;
  const textures = Object.entries(paintAtlas(size, random)).map(([part, bytes]) => {
    const texture = RawTexture.CreateRGBATexture(bytes, size, size, grown.scene, true, false);
    // Babylon saves the pixels of a material's raw texture only when told to.
    return Object.assign(texture, { name: `${name} ${part}`, gammaSpace: part === "albedo", _forceSerialize: true });
  });
  const [albedo, shiftTexture, occlusionTexture, rootToTipTexture] = textures;

  const material = createMaterial(name, grown);
  material.albedoTexture = Object.assign(albedo, { hasAlpha: true });
  material.albedoColor.scaleInPlace(grown.groom.colors ? 1 : 1.5);
  material.useAlphaFromAlbedoTexture = true;
  material.transparencyMode = Material.MATERIAL_ALPHABLEND;
  const hair = new HairPlugin(material, {
    shiftTexture,
    occlusionTexture,
    rootToTipTexture,
    strandDirection: new Vector2(0, 1),
  });
  hair.parameters.assign(options.hair);

  const mesh = new Mesh(name, grown.scene);
  data.applyToMesh(mesh);
  // The triangles wind as in a left-handed scene.
  mesh.sideOrientation = grown.scene.useRightHandedSystem
    ? Material.ClockWiseSideOrientation
    : Material.CounterClockWiseSideOrientation;
  mesh.receiveShadows = true;
  follow(mesh, grown.skin, grown.binding);
  ownMaterial(mesh, material, textures);
  return mesh;
}

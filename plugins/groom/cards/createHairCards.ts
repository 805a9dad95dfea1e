import { Material } from "@babylonjs/core/Materials/material.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ownMaterial } from "../../../src/mesh/ownMaterial.js";
import { integer, optional, type Options } from "../../../src/parameters/parameter.js";
import { seededRandom } from "../../../src/random.js";
import { keepPixels } from "../../../src/babylon/rawTextures.js";
import { HairPlugin } from "../../hair/index.js";
import { createMaterial, growFromOptions, type GroomOptions, type Grown } from "../builder.js";
import { follow } from "../curves/skinning.js";
import { HairVolume } from "../curves/volume.js";
import { saveAsBitmap } from "../../../src/textures/bitmap.js";
import { layers, paintAtlas } from "./atlas.js";
import { fitCard } from "./card.js";
import { buildCards, type Card } from "./cardMesh.js";
import { cluster } from "./clusters.js";
import { HairCardsPlugin } from "./hairCardsPlugin.js";
import { cardsParameters } from "./parameters.js";

export const cardOptions = {
  /** The most cards, in all layers together. When null, short hair gets more than long hair. */
  cardCount: /* @__PURE__ */ optional(/* @__PURE__ */ integer(600, [1, 20000])),
  /** Segments along each card, at most as many as the strands have. */
  segmentCount: /* @__PURE__ */ integer(16, [1, 255]),
  /** The side of the atlas, in texels. */
  atlasSize: /* @__PURE__ */ integer(512, [64, 4096]),
};

export interface HairCardsOptions extends GroomOptions, Options<typeof cardOptions & typeof cardsParameters> {}

/** Inner cards are fewer, and so wider. */
const layerShares = [0.2, 0.35, 0.45];

/** In the order in which they blend: layer by layer, and in each the most hidden first. */
function fitCards({ groom, values }: Grown<typeof cardOptions>, volume: HairVolume): Card[] {
  const shortness = volume.bounds.size.length() / volume.meanLength;
  const total = Math.min(
    values.cardCount ?? Math.round(Math.min(500 + 12 * shortness ** 2, 9000)),
    layers.length * groom.count,
  );
  const segments = Math.min(values.segmentCount, groom.pointCount - 1);
  let first = 0;
  return layerShares.flatMap((share, layer) => {
    const count = Math.min(layer < 2 ? Math.ceil(total * share) : total, total - first, groom.count);
    if (!count) return [];
    const groups = cluster(groom, count, first);
    first += count;
    const leastWidth = Math.max(0.03 * volume.meanLength, 4 * volume.width);
    return groups
      .map((group) => {
        const rows = fitCard(groom, group, volume, segments, 0.9 * (layer - 0.4), leastWidth);
        return { rows, layer, strand: group[0], hidden: rows.reduce((sum, row) => sum + row.hidden, 0) };
      })
      .sort((a, b) => b.hidden - a.hidden);
  });
}

/** Grows hair from guide curves and gathers it into layers of textured cards: an ordinary mesh with a HairPlugin. */
export function CreateHairCards(name: string, options: HairCardsOptions, scene?: Scene | null): Mesh {
  const grown = growFromOptions("CreateHairCards", { ...cardOptions, ...cardsParameters }, options, scene);
  const random = seededRandom(options.seed ?? 0);
  const volume = new HairVolume(grown.groom);
  const data = buildCards(fitCards(grown, volume), grown, volume, random);
  const size = grown.values.atlasSize;
  const atlas = paintAtlas(size, random);
  const textures = Object.entries(atlas).map(([part, bytes]) => {
    const texture = RawTexture.CreateRGBATexture(bytes, size, size, grown.scene, true, false);
    return Object.assign(keepPixels(texture, bytes), { name: `${name} ${part}`, gammaSpace: part === "albedo" });
  });
  const [albedo, shiftTexture, occlusionTexture, rootToTipTexture] = textures;

  const material = createMaterial(name, grown);
  material.albedoTexture = Object.assign(saveAsBitmap(albedo, atlas.albedo), { hasAlpha: true });
  // Makes up for the shade in the atlas, so that cards have the colour of strands.
  material.albedoColor.scaleInPlace(grown.groom.colors ? 1 : 1.4);
  material.useAlphaFromAlbedoTexture = material.twoSidedLighting = true;
  material.transparencyMode = Material.MATERIAL_ALPHABLEND;
  const hair = new HairPlugin(material, {
    shiftTexture,
    occlusionTexture,
    rootToTipTexture,
    strandDirection: new Vector2(0, 1),
  });
  hair.parameters.assign(options.hair);
  new HairCardsPlugin(material, { selfShadow: options.selfShadow, dualScattering: options.dualScattering });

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

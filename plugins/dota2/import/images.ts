// Reads a recipe's files and arranges them as the shader wants them. Nothing here touches the scene.
import type { Pixels } from "../../../src/textures/readTexture.js";
import { stockFresnelPixels } from "../stockFresnel.js";
import { channelsOf, packedSlotOf, slots, type Dota2Slot, type PackedSlot } from "../textureNames.js";
import { decodeImage } from "./decode.js";
import { titleOf } from "./match.js";
import { stockMasks } from "./materialKeys.js";
import { estimateGreen, invertGreen } from "./normalMap.js";
import { constantPixels, countAlpha, packChannels, unfoldCross, unfoldStrip, type Channel } from "./pack.js";
import type { Dota2MaterialReport, Recipe } from "./recipe.js";
import type { Source } from "./source.js";

type Images = Partial<Record<Dota2Slot, Pixels>>;

/** A recipe with its images read. */
export interface Prepared {
  recipe: Recipe;
  /** Channels are packed, and translucency is the colour's alpha. */
  images: Images;
  transparency: Recipe["transparency"];
  report: Omit<Dota2MaterialReport, "material" | "plugin">;
}

async function decodeAll({ inputs }: Recipe): Promise<Images> {
  const decoded = new Map<Source, Promise<Pixels>>();
  const decode = (source: Source) => decoded.get(source) ?? decoded.set(source, decodeImage(source)).get(source)!;
  const entries = slots.map(async (slot) => {
    const input = inputs[slot];
    return input ? [[slot, input.source ? await decode(input.source) : constantPixels(input.value)]] : [];
  });
  return Object.fromEntries((await Promise.all(entries)).flat()) as Images;
}

/** A split channel wins over the packed image. Without either, a mask is 0 and a Fresnel curve is the stock one. */
function packSlot(packed: PackedSlot, images: Images, { inputs }: Recipe): Pixels | undefined {
  const parts: Dota2Slot[] = channelsOf[packed];
  if (!parts.some((slot) => images[slot])) return images[packed];
  const isFresnel = packed === "fresnelWarp";
  const rest =
    images[packed] ??
    (isFresnel
      ? stockFresnelPixels(Math.max(17, ...parts.map((slot) => images[slot]?.width ?? 0)))
      : // An exponent of 0 would spread the highlight over the whole lit side.
        constantPixels([0, 0, 0, packed === "masks2" ? stockMasks.specularExponent![0] : 0]));
  const channels = [0, 1, 2, 3].map((index): Channel => {
    const [pixels, input] = [images[parts[index]], inputs[parts[index]]];
    // A curve's file is grey, or else the packed image again.
    return pixels ? [pixels, (input?.source && input.channel) ?? (isFresnel ? index : 0)] : [rest, index];
  });
  return packChannels(channels);
}

/** Joins the colour and the translucency, and decides how to draw them if no material file has. */
function packColor({ images, recipe, report }: Prepared): Recipe["transparency"] {
  const { translucency, color } = images;
  delete images.translucency;
  if (!translucency || recipe.transparency === "opaque") return recipe.transparency;
  const alpha: Channel = [translucency, 0];
  const white = constantPixels([1]);
  const rgb = color ?? white;
  const packed = packChannels([[rgb, 0], [rgb, 1], [rgb, 2], alpha]);
  const { clear, partial, solid } = countAlpha(packed);
  if (!recipe.transparency && (solid === 1 || clear === 1)) {
    if (clear) report.notes.push(`"${report.used.translucency}" is all black, so it is ignored.`);
    return "opaque";
  }
  // Without a colour of its own it becomes an opacity map, beside the material's present colour.
  images[color ? "color" : "translucency"] = packed;
  // Most are cut-outs, whose soft edges are few. Blending gives up depth, so it takes a quarter of the image.
  return recipe.transparency ?? (partial > Math.max(clear, 0.25) ? "blend" : "test");
}

function unfold({ images, report }: Prepared, slot: Dota2Slot, cut: typeof unfoldCross, shape: string): void {
  const pixels = images[slot];
  if (!pixels) return;
  images[slot] = cut(pixels) ?? undefined;
  if (images[slot]) return;
  report.notes.push(`"${report.used[slot]}" is ${pixels.width} × ${pixels.height}, not ${shape}, so it is ignored.`);
  delete report.used[slot];
}

/** A mask that was saved without alpha reads as white, which is full self-illumination. */
function checkGlow({ images, recipe, report: { used, notes } }: Prepared): void {
  const { masks1 } = images;
  if (!masks1 || !used.masks1 || used.selfIllumMask || countAlpha(masks1).solid < 1) return;
  const outcome = recipe.file ? "the whole material glows, as it would in the game" : "it is not taken as a glow";
  notes.push(`"${used.masks1}" has white or no alpha, so ${outcome}.`);
  if (!recipe.file) images.masks1 = packChannels([[masks1, 0], [masks1, 1], [masks1, 2], [constantPixels([0]), 0]]); // prettier-ignore
}

async function prepareOne(recipe: Recipe): Promise<Prepared> {
  const images = await decodeAll(recipe);
  const used: Dota2MaterialReport["used"] = {};
  for (const slot of slots) {
    const input = recipe.inputs[slot];
    if (input) used[slot] = input.source?.name ?? `[${input.value!.join(" ")}]`;
  }
  const report: Prepared["report"] = { set: titleOf(recipe), used, defaulted: [], notes: [...recipe.notes] };
  const prepared: Prepared = { recipe, images, transparency: undefined, report };

  for (const packed of Object.keys(channelsOf) as PackedSlot[]) {
    images[packed] = packSlot(packed, images, recipe);
    for (const slot of channelsOf[packed]) delete images[slot];
  }
  checkGlow(prepared);
  prepared.transparency = packColor(prepared);
  unfold(prepared, "cubeMap", unfoldCross, "a cross of 4 × 3 or 3 × 4 squares");
  unfold(prepared, "colorWarp", unfoldStrip, "a strip of n squares of side n");
  report.defaulted = slots.filter(
    (slot) => !(slot in channelsOf) && slot !== "detail2" && !used[slot] && !used[packedSlotOf(slot)],
  );
  return prepared;
}

/** Turns every normal map's green up. One that gives no sign follows most of the others, and up if they tie. */
function orientNormals(all: readonly Prepared[]): void {
  const maps = all.flatMap(({ images, recipe, report }) => {
    if (!images.normal) return [];
    const estimated = estimateGreen(images.normal);
    return { images, report, estimated, known: recipe.inputs.normal?.source?.green ?? estimated };
  });
  const count = (green: string) => maps.filter(({ known }) => known === green).length;
  const usual = count("down") > count("up") ? "down" : "up";
  for (const { images, report, estimated, known } of maps) {
    report.normalGreen = { estimated, used: known ?? usual };
    if (report.normalGreen.used === "down") images.normal = invertGreen(images.normal!);
  }
}

/** @param recipes of one hero */
export async function prepareImages(recipes: readonly Recipe[]): Promise<Prepared[]> {
  const all: Prepared[] = [];
  // One at a time, since a set's split masks take several times the memory of the packed ones.
  for (const recipe of recipes) all.push(await prepareOne(recipe));
  orientNormals(all);
  return all;
}

// Reads a recipe's files and arranges them as the shader wants them. Nothing here touches the scene.
import type { Pixels } from "../../../src/textures/readTexture.js";
import { stockFresnelPixels } from "../stockFresnel.js";
import { channelsOf, packedSlotOf, slots, type Dota2Slot, type PackedSlot } from "../textureNames.js";
import { decodeImage } from "./decode.js";
import { stockMasks } from "./materialKeys.js";
import { estimateGreen, invertGreen } from "./normalMap.js";
import { constantPixels, countAlpha, packChannels, unfoldCross, unfoldStrip, type Channel } from "./pack.js";
import type { Dota2MaterialReport, Recipe } from "./recipe.js";
import { fail, type Source } from "./source.js";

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
  // Most are cut-outs, whose soft edges are few beside their holes.
  return recipe.transparency ?? (partial > clear ? "blend" : "test");
}

function unfold({ images, report }: Prepared, slot: Dota2Slot, cut: typeof unfoldCross, shape: string): void {
  const pixels = images[slot];
  if (!pixels) return;
  images[slot] = cut(pixels) ?? undefined;
  if (images[slot]) return;
  report.notes.push(`"${report.used[slot]}" is ${pixels.width} × ${pixels.height}, not ${shape}, so it is ignored.`);
  delete report.used[slot];
}

export async function prepareImages(recipe: Recipe): Promise<Prepared> {
  if (recipe.conflict) fail(recipe.conflict);
  const images = await decodeAll(recipe);
  const used: Dota2MaterialReport["used"] = {};
  for (const slot of slots) {
    const input = recipe.inputs[slot];
    if (input) used[slot] = input.source?.name ?? `[${input.value!.join(" ")}]`;
  }
  const report: Prepared["report"] = { set: recipe.file ?? recipe.name, used, defaulted: [], notes: [...recipe.notes] };
  const prepared: Prepared = { recipe, images, transparency: undefined, report };

  for (const packed of Object.keys(channelsOf) as PackedSlot[]) {
    images[packed] = packSlot(packed, images, recipe);
    for (const slot of channelsOf[packed]) delete images[slot];
  }
  if (used.masks1 && !used.selfIllumMask && countAlpha(images.masks1!).solid === 1) {
    report.notes.push(`"${used.masks1}" has white or no alpha, so the whole material glows, as it would in the game.`);
  }
  prepared.transparency = packColor(prepared);
  unfold(prepared, "cubeMap", unfoldCross, "a cross of 4 × 3 or 3 × 4 squares");
  unfold(prepared, "colorWarp", unfoldStrip, "a strip of n squares of side n");
  if (images.normal) {
    const estimated = estimateGreen(images.normal);
    report.normalGreen = { estimated, used: recipe.inputs.normal?.source?.green ?? estimated ?? "up" };
    if (report.normalGreen.used === "down") images.normal = invertGreen(images.normal);
  }
  report.defaulted = slots.filter(
    (slot) => !(slot in channelsOf) && slot !== "detail2" && !used[slot] && !used[packedSlotOf(slot)],
  );
  return prepared;
}

import { CharacterMaterialError, describeValue } from "../../src/errors.js";

/** Each slot under its workshop name, with its other spellings. Where a set has several, the earliest is used. */
const spellings = {
  color: "diffuse color2 colors",
  normal: "normals",
  translucency: "trans",
  masks1: "mask1",
  detailMask: "",
  diffuseWarpMask: "diffusemask",
  metalnessMask: "",
  selfIllumMask: "",
  masks2: "mask2",
  specularMask: "specmask",
  rimMask: "",
  tintByBaseMask: "basetintmask",
  specularExponent: "specexp",
  fresnelWarp: "fresnelranges fresnel fresnelrwarp",
  fresnelWarpRim: "",
  fresnelWarpColor: "",
  fresnelWarpSpec: "",
  diffuseWarp: "lightwarp dwarp dwarp2",
  specularWarp: "specwarp",
  colorWarp: "",
  detail: "",
  detail2: "",
  cubeMap: "cube",
  cubeMapSeparateMask: "",
};

/** What a texture file holds. */
export type Dota2Slot = keyof typeof spellings;

export const slots = /* @__PURE__ */ Object.keys(spellings) as Dota2Slot[];

/** The packed textures, and the slots of their red, green, blue and alpha. */
export const channelsOf = {
  masks1: ["detailMask", "diffuseWarpMask", "metalnessMask", "selfIllumMask"],
  masks2: ["specularMask", "rimMask", "tintByBaseMask", "specularExponent"],
  fresnelWarp: ["fresnelWarpRim", "fresnelWarpColor", "fresnelWarpSpec"],
} satisfies Record<string, Dota2Slot[]>;

export type PackedSlot = keyof typeof channelsOf;

/** The packed texture that holds a slot, or the slot itself. */
export const packedSlotOf = (slot: Dota2Slot): Dota2Slot =>
  (Object.keys(channelsOf) as PackedSlot[]).find((packed) => (channelsOf[packed] as string[]).includes(slot)) ?? slot;

export interface Dota2TextureName {
  /** What the files of one material have in common, in lower case. Empty for a name that is only a suffix. */
  set: string;
  slot: Dota2Slot;
}

/** A path's last part in lower case. */
export const baseName = (path: string): string => path.normalize().toLowerCase().split(/[\\/]/).pop()!;

/** The same without the extension of an image or a material, or a URL's query. */
export const stemOf = (path: string): string =>
  baseName(path.split("?")[0]).replace(/\.(tga|png|jpe?g|webp|psd|tiff?|dds|vtf|vmt|(vtex|vmat)(_c)?)$/, "");

export const isMaterialPath = (path: string): boolean => /\.(vmat|vmt)$/i.test(path);

/** Like `ParseDota2TextureName`. `rank` is 0 for the preferred spelling. */
export function parseRanked(path: string): (Dota2TextureName & { rank: number }) | null {
  // The compiler appends the source's type and a hash. A decompiler may append a hash and a channel instead.
  const [, name, compiled, channel] =
    /^(.*?)(?:(_(?:psd|tga|png)_[\da-f]{4,8})?(?:_[\da-f]{6,8})?(?:-([rgba]))?)$/s.exec(stemOf(path))!;
  const words = name.split("_");
  const suffix = words.pop()!;
  for (let slot of slots) {
    const rank = `${slot.toLowerCase()} ${spellings[slot]}`.trim().split(" ").indexOf(suffix);
    if (rank < 0) continue;
    // A compiled texture is named after one of its channels.
    if (compiled || channel) slot = packedSlotOf(slot);
    if (channel) slot = channelsOf[slot as PackedSlot]?.["rgba".indexOf(channel)] ?? slot;
    if (channel === "a" && slot === "color") slot = "translucency";
    return { set: words.join("_").replace(/^_+|_(?=.{0,7}\d)[\da-f]{6,8}$|_normals$/g, ""), slot, rank };
  }
  return null;
}

/**
 * Says which set and slot a texture's file name stands for, in any letter case: `materials/doom_sword_rimMask.tga`
 * gives `{ set: "doom_sword", slot: "rimMask" }`. Knows the workshop's names and those of both game engines.
 * @returns null if the name does not end in a known suffix
 */
export function ParseDota2TextureName(path: string): Dota2TextureName | null {
  if (typeof path !== "string") {
    throw new CharacterMaterialError("ParseDota2TextureName", `needs a file name, not ${describeValue(path)}.`);
  }
  const parsed = isMaterialPath(path) ? null : parseRanked(path);
  return parsed && { set: parsed.set, slot: parsed.slot };
}

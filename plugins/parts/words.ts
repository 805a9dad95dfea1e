// What names say. Only whole words count, so a Chair is no hair and a WaterSurface no face.
import { roleNames, type Role } from "./types.js";

/** English words may take a plural. Chinese and Japanese have no spaces, so theirs are found anywhere in a name. */
const vocabulary: Record<Role | "worn" | "thing", string> = {
  mouth: "mouth teeth tooth tongue gum fang tusk 口 歯 齿 舌 牙",
  brows: "brow eyebrow lash eyelash eyeline eyeliner faceline 眉 睫 まつげ まゆ",
  eyes: "eye eyeball eyewhite iris pupil cornea sclera gland tearline 目 瞳 眼",
  nose: "nose 鼻",
  claws: "claw nail talon horn antler hoof hooves beak 爪",
  hair: "hair hairback hairstyle haircut ponytail pigtail braid bangs fringe 髪 髮 头发",
  face: "face head 顔 脸 臉",
  body: "body 体",
  skin: "skin 肌 皮肤",
  metal: "metal gold steel iron silver chrome brass bronze copper armor armour 金属",
  worn:
    "hat cap helmet helm hood crown mask visor glasses eyeglasses goggle patch band pin clip ribbon ring earring " +
    "accessory ornament phone gear wear outfit cloth 眼鏡 眼镜 帽 飾 袖口",
  thing:
    "lamp lantern torch clock watch dial coin card drum shower dryer brush comb bed board stone axe hammer mace " +
    "arrow spear sword dagger staff wand shield weapon gun prop wall floor rock cliff",
};

const lists = /* @__PURE__ */ new Map<string, { forms: Map<string, string>; unspaced: string[] }>();

/** A list of words, with each plural leading to its word. */
function listOf(text: string) {
  if (!lists.has(text)) {
    const words = text.split(" ");
    const forms = words.flatMap((word) => ["", "s", "es"].map((ending) => [word + ending, word] as const));
    lists.set(text, { forms: new Map(forms), unspaced: words.filter((word) => word > "~") });
  }
  return lists.get(text)!;
}

/** "N00_EyeIris (Instance)" gives n, eye, iris and instance. */
export const wordsOf = (name: string): string[] =>
  name
    .normalize("NFKC")
    .match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{Lm}]+/gu)
    ?.map((word) => word.toLowerCase()) ?? [];

/** The first of `words` that is in a list. */
function findWord(words: readonly string[], list: string): string | undefined {
  const { forms, unspaced } = listOf(list);
  for (const word of words) {
    const found = forms.get(word) ?? (word > "~" ? unspaced.find((known) => word.includes(known)) : undefined);
    if (found) return found;
  }
  return undefined;
}

export const hasWord = (name: string, list: string): boolean => !!findWord(wordsOf(name), list);

export interface NameReading {
  readonly role: Role | null;
  readonly word: string;
}

/**
 * The role that a name gives, which is null if it names a prop. A prop can still be metal.
 * @param isRigged the name is of something with bones, where "Axe" is more likely a hero than a tool
 */
export function readName(name: string, isRigged: boolean): NameReading | undefined {
  const words = wordsOf(name);
  // "Head_Light" is a lamp, but "Hair_Light" is a pale lock.
  const lamp = words.includes("head") ? findWord(words, "light set") : undefined;
  const prop = findWord(words, vocabulary.worn) ?? lamp ?? (isRigged ? undefined : findWord(words, vocabulary.thing));
  for (const role of prop ? (["metal"] as const) : roleNames) {
    const word = findWord(words, vocabulary[role]);
    // "Body_SKIN" says more by its second word.
    if (word && !(role === "body" && findWord(words, `${vocabulary.skin} ${vocabulary.metal}`))) return { role, word };
  }
  return prop ? { role: null, word: prop } : undefined;
}

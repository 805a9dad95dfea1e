// Turns the keys of a hero material, from a .vmat, a .vmt or a glTF file's extras, into a recipe.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import type { Dota2Options } from "../dota2Plugin.js";
import { dota2Parameters } from "../parameters.js";
import { packedSlotOf, parseRanked, slots, stemOf, type Dota2Slot } from "../textureNames.js";
import { isKeyValues3, parseKeyValues, type KeyValues } from "./keyValues.js";
import { optionKeys, stockMasks, switchKeys, textureKeys } from "./materialKeys.js";
import type { Inputs, Recipe } from "./recipe.js";
import { readScroll } from "./scrolling.js";
import { fail, type Source } from "./source.js";

const maxMaterialBytes = 1 << 20;

/** Finds what supplies a slot, given the path that a material names for it. */
export type Resolver = (path: string, slot: Dota2Slot) => Inputs | undefined;

/** Typed access to a block, by any of several keys joined with spaces. */
class Fields {
  constructor(
    readonly file: string,
    readonly values: KeyValues,
  ) {}

  block(key: string): Fields {
    const value = this.values.get(key);
    return new Fields(this.file, value instanceof Map ? value : (new Map() as KeyValues));
  }

  key(keys: string): string | undefined {
    return keys.split(" ").find((key) => typeof this.values.get(key) === "string");
  }

  text(keys: string): string | undefined {
    return (this.values.get(this.key(keys)!) as string | undefined)?.trim();
  }

  fail(keys: string, expected: string): never {
    return fail(`"${this.file}": ${this.key(keys)} must be ${expected}, not "${this.text(keys)!.slice(0, 80)}".`);
  }

  /** `1.5`, `[0 0.5 1]`, or bytes in braces. */
  numbers(keys: string): number[] | undefined {
    const text = this.text(keys);
    const words = text
      ?.replace(/^[[{]|[\]}]$/g, "")
      .trim()
      .split(/\s+/);
    const numbers = words?.map((word) => Number(word || NaN) / (text![0] === "{" ? 255 : 1));
    return !numbers || numbers.every(Number.isFinite) ? numbers : this.fail(keys, "like 1.5 or [0 0.5 1]");
  }

  number(keys: string): number | undefined {
    const numbers = this.numbers(keys);
    return numbers && numbers.length > 1 ? this.fail(keys, "one number") : numbers?.[0];
  }
}

function readOptions(fields: Fields, isVmt: boolean): Dota2Options {
  const options: Record<string, unknown> = {};
  for (const [name, keys] of Object.entries(optionKeys)) {
    if (!fields.key(keys)) continue;
    const parameter = dota2Parameters[name as keyof typeof dota2Parameters];
    if (parameter.kind === "color") {
      const numbers = fields.numbers(keys)!;
      const [r, g = r, b = numbers.length === 1 ? r : NaN] = numbers;
      options[name] = isVmt ? new Color3(r, g, b) : new Color3(r, g, b).toLinearSpace(true);
    } else options[name] = parameter.kind === "flag" ? !!fields.number(keys) : fields.number(keys);
    if (!parameter.accepts(options[name])) {
      fields.fail(keys, parameter.kind === "color" ? "a colour like [1 0.5 0]" : parameter.expects);
    }
  }
  const picksRow = fields.number("g_bdiffusewarpmaskselectswarptoporbottom") ?? !isVmt;
  const worldKey = "g_flworldilluminationscale";
  const illuminationScale = ((options.illuminationScale as number) ?? 1) * (fields.number(worldKey) ?? 1);
  if (!dota2Parameters.illuminationScale.accepts(illuminationScale)) {
    fields.fail(worldKey, `${dota2Parameters.illuminationScale.expects} once multiplied by g_flilluminationscale`);
  }
  return { ...options, diffuseWarpMode: picksRow ? "row" : "blend", illuminationScale };
}

function readDetail(fields: Fields, recipe: Recipe): void {
  const { options, notes } = recipe;
  const mode = fields.number("f_detail $detail1blendmode") || 1;
  options.detailMode = (["add", "addSelfIllum", "multiply"] as const)[mode - 1];
  if (!options.detailMode) notes.push(`Detail mode ${mode} is unknown, so the detail is added.`);
  recipe.detailTransform = {
    scale: fields.numbers("g_vdetailtexcoordscale $detail1scale") ?? [1],
    offset: fields.numbers("g_vdetailtexcoordoffset") ?? [0],
  };

  const dynamic = fields.block("dynamicparams");
  for (const key of dynamic.values.keys()) {
    const scroll = key === "g_vdetailtexcoordoffset" && readScroll(dynamic.text(key) ?? "");
    if (scroll) options.detailScroll = scroll;
    else notes.push(`The dynamic expression of ${key} is ignored.`);
  }
  const proxies = fields.block("proxies");
  for (const key of proxies.values.keys()) {
    const proxy = proxies.block(key);
    if (/^\$detail1?texturetransform$/i.test(proxy.text("texturescrollvar") ?? "")) {
      const angle = ((proxy.number("texturescrollangle") ?? 0) * Math.PI) / 180;
      options.detailScroll = new Vector2(Math.cos(angle), Math.sin(angle)).scale(
        proxy.number("texturescrollrate") ?? 1,
      );
    } else notes.push(`The proxy ${key} is ignored.`);
  }
}

function readTextures(fields: Fields, recipe: Recipe, resolve: Resolver, isVmt: boolean): void {
  const { inputs, notes } = recipe;
  const compiled = fields.block("compiled textures");
  for (const slot of slots) {
    const switchKey = switchKeys[packedSlotOf(slot)];
    if (slot === "detail2" || (!isVmt && switchKey && !fields.number(switchKey))) {
      delete inputs[slot];
      continue;
    }
    const name = slot.toLowerCase();
    const keys = `texture${name} g_t${name} ${textureKeys[slot] ?? ""}`;
    const path = fields.text(keys);
    const compiledPath = compiled.text(keys);
    const found = (path && resolve(path, slot)) || (compiledPath && resolve(compiledPath, slot));
    if (path?.[0] === "[") inputs[slot] = { value: fields.numbers(keys)! };
    else if (found) Object.assign(inputs, found);
    else if (path && stemOf(path).startsWith("default_"))
      inputs[slot] = stockMasks[slot] && { value: stockMasks[slot] };
    else if (path && !inputs[slot] && !inputs[packedSlotOf(slot)]) notes.push(`"${path}" was not among the files.`);
    if (slot === "color" && path) recipe.alias = parseRanked(path)?.set;
  }
}

/**
 * @param values the keys of one material
 * @param inputs what its set supplies by file name alone
 */
export function readMaterial(
  file: string,
  values: KeyValues,
  resolve: Resolver,
  inputs: Inputs,
  isVmt = false,
): Recipe {
  const fields = new Fields(file, values);
  const isBlended = fields.number("f_translucent $translucent");
  const recipe: Recipe = {
    name: stemOf(file),
    file,
    inputs: { ...inputs },
    options: readOptions(fields, isVmt),
    transparency: isBlended ? "blend" : fields.number("f_alpha_test $alphatest") ? "test" : "opaque",
    alphaCutOff: fields.number("g_flalphatestreference $alphatestreference"),
    isTwoSided: !!fields.number("f_render_backfaces $nocull"),
    notes: [],
  };
  readTextures(fields, recipe, resolve, isVmt);
  readDetail(fields, recipe);
  if (fields.number("g_fldetail2blendfactor $detail2blendfactor")) recipe.notes.push("The second detail is ignored.");
  return recipe;
}

/** Whether a material's shader is the hero's, in either engine. */
export const isHeroShader = (shader: unknown): boolean => /^(hero(\.vfx)?|customhero)$/.test(stemOf(String(shader)));

/** @returns null for a material of another shader */
export async function readMaterialFile(source: Source, resolve: Resolver, inputs: Inputs): Promise<Recipe | null> {
  const { name } = source;
  const text = new TextDecoder().decode(await source.read(maxMaterialBytes));
  if (isKeyValues3(text) && !/\bhero\.vfx/i.test(text)) return null;
  const root = parseKeyValues(name, text);
  const [title, values] =
    [...root].find((entry): entry is [string, KeyValues] => entry[1] instanceof Map) ??
    fail(`"${name}" holds no material. It must have a block such as Layer0 { … }.`);
  // A vmt's block is named after its shader.
  const isVmt = title !== "layer0" && !values.has("shader");
  const shader = isVmt ? title : (values.get("shader") ?? fail(`"${name}" names no shader. Add: shader "hero.vfx".`));
  return isHeroShader(shader) ? readMaterial(name, values, resolve, inputs, isVmt) : null;
}

// The ways in which real heroes' folders are named and littered, each on an invented hero.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { describe, expect, test } from "@jest/globals";
import { parseKeyValues } from "../../plugins/dota2/import/keyValues.js";
import { ImportDota2TexturesAsync } from "../../plugins/dota2/index.js";
import { domeRows, tga } from "../support/dota2Files.js";
import { bytesOf, dots, modelOf, text } from "../support/dota2Model.js";

const words = (list) => list.split(" ");
const vmat = (name, lines) => text(name, `Layer0\n{\nshader "hero.vfx"\n${lines}\n}`);

/** For materials that have these colour maps, the file that each gets in a slot, or "-". */
async function given(slot, colors, others) {
  const model = modelOf(...words(colors).map((color, index) => [`Material #${index}`, `${color}.png`]));
  const { materials } = await ImportDota2TexturesAsync(dots(...words(`${colors} ${others}`)), model);
  return materials.map(({ used }) => used[slot]?.replace(".tga", "") ?? "-").join(" ");
}

describe("the colour map that a material has", () => {
  test.each([
    ["its own name", "elf_color"],
    ["the name that the glTF loader gives the texture", "elf_base_color"],
  ])("outranks %s", async (_, stale) => {
    const files = dots(stale, "elf_body_color", "elf_body_masks2");
    const { materials } = await ImportDota2TexturesAsync(files, modelOf(["elf", "elf_body_color.png"]));
    expect(materials[0].used).toEqual({ color: "elf_body_color.tga", masks2: "elf_body_masks2.tga" });
  });

  test("outranks the preferred spelling, and needs no suffix or set", async () => {
    const colors = "elf_bow_diffuse elf_colors elf_ghost";
    expect(await given("color", colors, "elf_bow_color elf_color elf_normal")).toBe(colors);
  });

  test("picks the material file, and the images in its own folder", async () => {
    const files = [
      vmat("elf.vmat", 'TextureColor "old_color.psd"'),
      vmat("new.vmat", 'TextureColor "elf_body_color.psd"'),
      ...dots("old_color", "elf_body_color", "a/belt_color", "a/belt_normal", "b/belt_color", "b/belt_normal"),
    ];
    const model = modelOf(["elf", "elf_body_color.png"], ["belt", "b/belt_color.png"]);
    const [body, belt] = (await ImportDota2TexturesAsync(files, model)).materials;
    expect([body.set, belt.used.color, belt.used.normal]).toEqual([
      "new.vmat",
      "b/belt_color.tga",
      "b/belt_normal.tga",
    ]);
  });

  test("stays if the files lack it, until the user chooses the set", async () => {
    const model = modelOf(["elf", "atlas.png"]);
    const own = model.meshes[0].material.albedoTexture;
    const files = dots("elf_color", "elf_masks2");
    const [{ material, used, notes }] = (await ImportDota2TexturesAsync(files, model)).materials;
    expect([material.albedoTexture === own, used]).toEqual([true, { masks2: "elf_masks2.tga" }]);
    expect(notes).toEqual([expect.stringContaining('keeps its own colour map, which is not "elf_color.tga"')]);
    await ImportDota2TexturesAsync(files, model, { sets: { elf: "elf" } });
    expect(material.albedoTexture.name).toBe("elf_color");
  });

  test("lends its transform to the new maps, as quantised UVs need", async () => {
    const model = modelOf(["elf", "elf_color.png"]);
    Object.assign(model.meshes[0].material.albedoTexture, { uScale: 16, vOffset: 0.25 });
    const [{ material, plugin }] = (await ImportDota2TexturesAsync(dots("elf_color", "elf_masks2"), model)).materials;
    expect([material.albedoTexture.uScale, plugin.masks2Texture.vOffset]).toEqual([16, 0.25]);
  });
});

test.each([
  ["a shorter stem", "elf_color elf_bow_color", "bow_masks2", "- bow_masks2"],
  ["a longer stem", "elf_color bow_color", "elf_bow_masks2", "- elf_bow_masks2"],
  ["a word left out", "dark_elf_bow_color", "dark_bow_masks2", "dark_bow_masks2"],
  ["a plural", "elf_color elf_wing_color", "elf_wings_masks2", "- elf_wings_masks2"],
  ["another word", "elf_base_color elf_cloak", "elf_body_masks2 elf_cape_masks2", "elf_body_masks2 elf_cape_masks2"],
  ["the colour's whole name", "elf_body_color elf_color", "elf_body_color_mask2", "elf_body_color_mask2 -"],
  ["the suffix before the part", "elf_color elf_bow", "elf_masks2_bow", "- elf_masks2_bow"],
  ["the original of a recolouring", "elf_bow_color_1", "elf_bow_color elf_bow_masks2", "elf_bow_masks2"],
  ["no stem, for the main set", "elf_hat_color elf_color", "masks2", "- masks2"],
  ["no stem, for the one set without masks", "elf_color hat_color", "masks2 hat_masks2", "masks2 hat_masks2"],
  ["no stem, but never for a part", "elf_color elf_hat_color", "elf_masks2 masks2", "elf_masks2 -"],
  ["no stem, but not on a guess", "belt_color hat_color", "masks2", "- -"],
  ["no stem that has another colour map", "elf_bow_color", "bow_color bow_masks2", "-"],
  ["no other part's stem", "elf_color elf_bow_color", "elf_hat_masks2", "- -"],
])("masks are found under %s", async (_, colors, others, expected) => {
  expect(await given("masks2", colors, others)).toBe(expected);
});

test.each([
  ["parts without the hero's name", "elf_color belt_color", "elf_lightwarp", "elf_lightwarp elf_lightwarp"],
  ["a name spelt as one word", "dark_elf_bow_color", "darkelf_lightwarp", "darkelf_lightwarp"],
  ["no other part's", "elf_bow_color elf_hat_color", "elf_bow_lightwarp", "elf_bow_lightwarp -"],
  ["no other model's", "elf_color", "ship_color ship_lightwarp", "-"],
])("warps are shared: %s", async (_, colors, others, expected) => {
  expect(await given("diffuseWarp", colors, others)).toBe(expected);
});

test("a material that fits two sets is reported, and the others are shaded", async () => {
  const files = dots("a_bow_color", "b_bow_color", "hat_color");
  const { materials, unmatched, problems, sets } = await ImportDota2TexturesAsync(files, modelOf("bow", "hat"));
  expect([materials.map(({ set }) => set), unmatched.map(({ name }) => name)]).toEqual([["hat"], ["bow"]]);
  expect(problems).toEqual(['Material "bow" fits each of "a_bow", "b_bow", so it was left alone.']);
  expect(sets).toEqual(["a_bow", "b_bow", "hat"]);
});

test("without a material file, the highlight is a typical hero's and a mask without alpha does not glow", async () => {
  const files = [...dots("a_masks1", "b_masks1"), vmat("b.vmat", "F_MASKS_1 1")];
  const { materials } = await ImportDota2TexturesAsync(files, modelOf("a", "b"));
  expect(
    materials.map(({ plugin }) => [plugin.specularScale, plugin.specularExponent, bytesOf(plugin.masks1Texture)]),
  ).toEqual([
    [5, 20, [9, 9, 9, 0]],
    [1, 32, [9, 9, 9, 255]],
  ]);
});

test("a specular warp is not scaled up", async () => {
  const { materials } = await ImportDota2TexturesAsync(dots("elf_masks2", "elf_specwarp"), modelOf("elf"));
  expect(materials[0].plugin.specularScale).toBe(1);
});

test.each([
  [-1, "down", 155],
  [1, "up", 100],
])("a normal map that gives no sign follows the hero's others (%i)", async (green, used, byte) => {
  const files = [tga("a_normal.tga", [[[128, 100, 255]]]), tga("b_normal.tga", domeRows(green))];
  const [{ normalGreen, material }] = (await ImportDota2TexturesAsync(files, modelOf("a", "b"))).materials;
  expect([normalGreen, bytesOf(material.bumpTexture)[1]]).toEqual([{ estimated: null, used }, byte]);
});

test("files that nothing needs do not stop the import", async () => {
  const strays = words("._elf_color.tga __MACOSX/elf/._elf.vmat ._elf_masks2.tga .DS_Store");
  const files = [
    ...strays.map((name) => text(name, "\0\x05\x16\x07")),
    text("smoke.vmt", '"UnlitGeneric" {'),
    text("elf.vmat", '<!-- kv3 encoding:text -->\n{ shader = "global_lit_simple.vfx" }'),
    ...dots("elf_color"),
  ];
  const report = await ImportDota2TexturesAsync(files, modelOf("any"));
  expect([report.materials[0].used, report.unrecognized]).toEqual([{ color: "elf_color.tga" }, strays]);
  expect(report.problems).toEqual([expect.stringMatching(/^"smoke.vmt", line 1: the file ends inside a block/)]);
});

test.each([
  ["", false],
  ["F_MASK_CUBE_MAP_BY_SEPARATE_MASK 1", true],
])("the cube map's separate mask is read by its own switch: %j", async (line, isRead) => {
  const file = vmat("elf.vmat", `F_SPECULAR_CUBE_MAP 1\nTextureCubeMapSeparateMask "shine.tga"\n${line}`);
  const { materials } = await ImportDota2TexturesAsync([file, ...dots("shine")], modelOf("elf"));
  expect(!!materials[0].plugin.cubeMapMaskTexture).toBe(isRead);
});

test.each([
  ["a 1\na 2 [$X360]", "1"],
  ["a 2 [$X360]\na 1 [$WIN32]", "1"],
  ["a 1 [!$X360]\na 2 [!$WIN32]", "1"],
  ["a 2\na 1 [$X360 || $WINDOWS]\na 3 [$WIN32 && $OSX]", "1"],
  ["a 1\na [$X360] { b 2 }", "1"],
  ["a 2 [$PS3]", undefined],
])("only the PC's value counts in %j", (lines, value) => {
  expect(parseKeyValues("a.vmt", lines).get("a")).toBe(value);
});

// Quadratic parsing would take minutes here, and so run out of time.
test.each([
  ["brackets", "[ ".repeat(5e5)],
  ["conditions", "[$ ".repeat(3e5 + 2)],
  ["spaces in a value", `g_flSpecularScale "[${" ".repeat(1e6)}1]" a "[1${" ".repeat(1e4)}1]"`],
  ["spaces in a vector", `g_vRimLightColor "[1${" ".repeat(1e6)}1 1]"`],
  ["suffixes", `TextureColor "${"_mat".repeat(2e5)}x"`],
])("a megabyte of %s is read", async (_, line) => {
  const { materials } = await ImportDota2TexturesAsync([vmat("elf.vmat", line)], modelOf("elf"));
  expect(materials[0].set).toBe("elf.vmat");
});

describe("importing again", () => {
  test("with keepEdits takes repainted files and new values, but keeps what was edited", async () => {
    const model = modelOf(["Material #1", "elf_color.png"], "other");
    const files = (rim, scale) => [
      vmat("elf.vmat", `F_MASKS_2 1\ng_flRimLightScale ${scale}\ng_flSpecularScale ${scale}`),
      tga("elf_rimMask.tga", [[rim]]),
      ...dots("elf_color"),
    ];
    const [{ plugin, material }] = (await ImportDota2TexturesAsync(files(10, 2), model)).materials;
    plugin.specularScale = 7;
    plugin.rimColor.g = 0.5;
    material.albedoColor = Color3.Red();
    const state = () => [bytesOf(plugin.masks2Texture)[1], plugin.rimScale, plugin.specularScale, plugin.rimColor.g];
    for (const value of [3, 4]) {
      await ImportDota2TexturesAsync(files(10 * value, value), model, { keepEdits: true });
      expect([...state(), material.albedoColor.g]).toEqual([10 * value, value, 7, 0.5, 0]);
    }
    await ImportDota2TexturesAsync(files(10, 2), model);
    expect(state()).toEqual([10, 2, 2, 1]);
  });

  test("with another set leaves nothing of the last, and without one returns to the material's own", async () => {
    const model = modelOf(["Material #1", "elf_color.png"]);
    const files = dots("elf_color", "elf_normal", "orc_color");
    const seen = [];
    for (const sets of [{}, { "Material #1": "orc" }, {}]) {
      const [{ material }] = (await ImportDota2TexturesAsync(files, model, { sets })).materials;
      seen.push(`${material.albedoTexture.name} ${material.bumpTexture?.name}`);
    }
    expect(seen).toEqual(["elf_color elf_normal", "orc_color undefined", "elf_color elf_normal"]);
  });
});

import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { describe, expect, test } from "@jest/globals";
import { estimateGreen } from "../../plugins/dota2/import/normalMap.js";
import { unfoldCross } from "../../plugins/dota2/import/pack.js";
import { readScroll } from "../../plugins/dota2/import/scrolling.js";
import { ImportDota2TexturesAsync } from "../../plugins/dota2/index.js";
import { ToonPlugin } from "../../plugins/toon/index.js";
import { domeRows, rowsOf, tga, tgaBytes } from "../support/dota2Files.js";
import { bytesOf, dots, modelOf, text } from "../support/dota2Model.js";

const importOne = async (files, options?) =>
  (await ImportDota2TexturesAsync(files, modelOf("warden"), options)).materials[0];
const toPixels = (rows) => ({
  width: rows[0].length,
  height: rows.length,
  data: Uint8Array.from(rows.flat().flatMap((texel) => [...texel, 255])),
});

describe("packing", () => {
  test("joins masks of mixed sizes and encodings, and reports the rest", async () => {
    const { plugin, used, defaulted } = await importOne([
      tga("warden_specularMask.tga", [[0, 10, 20, 30], [40, 50, 60, 70]], { isRunLength: true }), // prettier-ignore
      tga("warden_rimMask.tga", [[[0, 0, 0], [200, 200, 200]]], { isTopFirst: true }), // prettier-ignore
      tga("warden_tintByBaseMask.tga", [[[77, 77, 77]]], { isRunLength: true }),
      tga("warden_specularExponent.tga", [[0, 0, 0, 0], [5, 5, 5, 9]], { isRunLength: true, isTopFirst: true }), // prettier-ignore
      tga("warden_metalnessMask.tga", [[255]]),
    ]);
    const channel = (index) => bytesOf(plugin.masks2Texture).filter((_, at) => at % 4 === index);
    expect([0, 1, 2, 3].map(channel)).toEqual([
      [0, 10, 20, 30, 40, 50, 60, 70],
      [0, 50, 150, 200, 0, 50, 150, 200],
      Array(8).fill(77),
      [0, 0, 0, 0, 5, 5, 5, 9],
    ]);
    expect(bytesOf(plugin.masks1Texture)).toEqual([0, 0, 255, 0]);
    expect([plugin.masks1Texture.gammaSpace, plugin.masks1Texture.wrapU]).toEqual([false, 1]);
    expect(used.rimMask).toBe("warden_rimMask.tga");
    expect(defaulted).toEqual(expect.arrayContaining(["color", "selfIllumMask", "fresnelWarpRim"]));
    expect(defaulted).not.toContain("rimMask");
  });

  test("fills missing Fresnel curves with the stock ones", async () => {
    const { plugin } = await importOne([tga("warden_fresnelWarpRim.tga", [[50]])]);
    const bytes = bytesOf(plugin.fresnelWarpTexture);
    expect([...bytes.slice(0, 3), ...bytes.slice(-4, -1)]).toEqual([50, 207, 255, 50, 0, 12]);
  });

  test.each([
    [[255], 0],
    [[0], 0],
    [[0, 0, 128, 255], 1],
    [[200, 255, 255, 255, 255], 1],
    [[100, 128, 150, 255], 2],
  ])("draws the translucency %j in mode %i", async (row, mode) => {
    const { material } = await importOne([...dots("warden_color"), tga("warden_translucency.tga", [row])]);
    expect([material.transparencyMode, material.albedoTexture.hasAlpha]).toEqual([mode, mode > 0]);
  });

  test("turns the back face of an upright cross", () => {
    const { data } = unfoldCross(toPixels(rowsOf(6, 8, (x, y) => [x, y, 0])));
    expect([...data.slice(80, 82), ...data.slice(92, 94)]).toEqual([3, 7, 2, 6]);
  });

  test("notes what it ignores or doubts", async () => {
    const { notes, used } = await importOne([tga("warden_cubeMap.tga", [[1, 2]]), ...dots("warden_masks1")]);
    expect(notes).toEqual([
      expect.stringContaining("not taken as a glow"),
      expect.stringContaining("is 2 × 1, not a cross"),
    ]);
    expect(used.cubeMap).toBeUndefined();
  });

  test("estimates green, unless the map is flat or noise, and obeys the user", async () => {
    let seed = 1;
    const noise = () => 120 + ((seed = (seed * 16807) % 2147483647) % 16);
    const maps = [
      domeRows(1),
      domeRows(-1),
      rowsOf(8, 8, () => [128, 128, 255]),
      rowsOf(64, 64, () => [noise(), noise(), 255]),
    ];
    expect(maps.map((rows) => estimateGreen(toPixels(rows)))).toEqual(["up", "down", null, null]);
    const { normalGreen } = await importOne([tga("warden_normal.tga", maps[0])], {
      textures: { "Warden_normal.tga": { green: "down" } },
    });
    expect(normalGreen).toEqual({ estimated: "up", used: "down" });
  });
});

describe("matching", () => {
  test("pairs sets with materials as exporters name them", async () => {
    const model = modelOf(
      "materials/models/AXE_armor_color.vmat",
      "belt.001",
      "M_Axe_Hair_Mat",
      "axe_base",
      "axe_boots",
    );
    const files = [
      ...dots(
        "axe_armor_color",
        "axe_armor_diffuse",
        "axe_belt_color",
        "axe_hair",
        "axe_hair_normal",
        "__axe_base_color",
      ),
      ...dots("axe_color", "axe_lightwarp", "axe_glow"),
      text("axe.fbx", ""),
    ];
    const { materials, unmatched, unused, unrecognized } = await ImportDota2TexturesAsync(files, model);
    expect(materials.map(({ used }) => used.color)).toEqual([
      "axe_armor_color.tga",
      "axe_belt_color.tga",
      "axe_hair.tga",
      "__axe_base_color.tga",
    ]);
    expect(materials[1].used.diffuseWarp).toBe("axe_lightwarp.tga");
    expect(unmatched.map(({ name }) => name)).toEqual(["axe_boots"]);
    expect(unused).toEqual(["axe_armor_diffuse.tga", "axe_color.tga"]);
    expect(unrecognized).toEqual(["axe_glow.tga", "axe.fbx"]);
  });

  test("takes the user's pairs, replaces sub-materials, and frees what a second import replaces", async () => {
    const model = modelOf("__proto__", "b");
    const multi = (model.meshes[0].material = new MultiMaterial("multi", model.scene));
    multi.subMaterials = [new StandardMaterial("__proto__", model.scene)];
    const run = () =>
      ImportDota2TexturesAsync(dots("x_color", "b_color"), model, { sets: { ["__proto__"]: "X", b: null } });
    const { materials } = await run();
    expect(materials.map(({ set, material }) => [set, material === multi.subMaterials[0]])).toEqual([["x", true]]);
    const count = model.scene.textures.length;
    expect((await run()).materials[0].plugin === materials[0].plugin).toBe(true);
    expect(model.scene.textures).toHaveLength(count);
  });
});

const editorVmat = `// THIS FILE IS AUTO-GENERATED
Layer0
{
	shader "hero.vfx"
	// masks
	F_MASKS_2 1
	F_DETAIL 3
	F_ALPHA_TEST 1
	g_flAlphaTestReference "0.250"
	g_flRimLightScale "3.500"
	g_flEnvMapBlendToFull "0.200"
	g_vRimLightColor "[0.500000 1.000000 0.000000 0.000000]"
	g_vDetailTexCoordScale "[2.000 3.000]"
	TextureColor "materials/models/heroes/warden/paint_color.psd"
	TextureDetail "materials/models/heroes/warden/fire.psd"
	TextureRimMask "[0.750000 0.750000 0.750000 0.000000]"
	TextureSpecularMask "materials/default/default_specmask.tga"
	TextureTintByBaseMask "materials/paint_1a2b3c4d_basetintmask.png"
	TextureNormal "materials/lost_normal.psd"
	TextureSelfIllumMask "materials/default/default_selfillummask.tga"
	DynamicParams
	{
		g_vDetailTexCoordOffset "return frac(float2(.2,-.1)*time());"
		g_flRimLightScale "x = 1;
			return globalThis.ran = x;"
	}
}
`;

describe("material files", () => {
  test.each([
    ["the editor's", editorVmat],
    [
      "a decompiler's",
      editorVmat.replace(/^(\s*)(Layer0|Dyn\w+|\w+(?= ["\d]))/gm, '$1"$2"').replace(/ (\d)$/gm, '\t"$1"'),
    ],
    ["Notepad's", `\uFEFF${editorVmat.replaceAll("\n", "\r\n").toUpperCase()}`],
  ])("reads a vmat in %s syntax", async (_, vmat) => {
    const files = [text("warden.vmat", vmat), ...dots("paint_color", "fire", "paint_tintByBaseMask")];
    const { plugin, material, used, notes } = await importOne(files);
    expect([plugin.rimScale, plugin.rimBlendToFull, plugin.detailMode]).toEqual([3.5, 0.2, "multiply"]);
    expect(plugin.rimColor.asArray()).toEqual([expect.closeTo(0.214, 3), expect.closeTo(1, 6), 0]);
    expect(bytesOf(plugin.masks2Texture)).toEqual([26, 191, 9, 128]);
    // Its switch is off.
    expect(plugin.masks1Texture).toBeNull();
    // A box's v runs up the image, and the game's down.
    expect(plugin.detailScroll.asArray()).toEqual([0.2, 0.1]);
    expect([plugin.detailTexture.uScale, plugin.detailTexture.vScale]).toEqual([2, 3]);
    expect([material.transparencyMode, material.alphaCutOff]).toEqual([1, 0.25]);
    expect(used.color).toBe("paint_color.tga");
    expect(notes).toEqual([
      expect.stringMatching(/lost_normal.psd" was not/i),
      expect.stringContaining("g_flrimlightscale is ignored"),
    ]);
    expect(globalThis.ran).toBeUndefined();
  });

  test("reads a vmt", async () => {
    const vmt = `"CustomHero" { $BaseTexture models/heroes/skin
      "$maskmap1" "models\\heroes\\new_masks1" // packed
      $specularexponent 20 [$WIN32]
      $color "[1 1 1]"
      $specularcolor "[2 1.5 1]" $rimlightcolor "{255 51 0}" $nocull 1 $translucent 1
      Proxies { TextureScroll { texturescrollvar $detail1texturetransform texturescrollrate .5 } } }`;
    const { plugin, material, used } = await importOne([text("warden.vmt", vmt), ...dots("skin", "new_masks1")]);
    expect(used).toEqual({ color: "skin.tga", masks1: "new_masks1.tga" });
    expect([plugin.specularExponent, plugin.diffuseWarpMode, plugin.detailScroll.x]).toEqual([20, "blend", 0.5]);
    expect([...plugin.specularColor.asArray(), ...plugin.rimColor.asArray()]).toEqual([2, 1.5, 1, 1, 0.2, 0]);
    expect([material.backFaceCulling, material.transparencyMode]).toEqual([false, 2]);
  });

  test.each([
    ["return time() * float2(0, 2);", [0, 2]],
    ["return float2(frac(time()*.5), -time() * 2);", [0.5, -2]],
    ["float2(0.25, frac(.1*time()))", [0, 0.1]],
    ["return float2(sin(time()), 0);", null],
    ["return float2(time()*time(), 0);", null],
    ["return float2(1, 1) * time() + 2;", null],
    ["return float2(1, 1) * $speed;", null],
  ])("finds the scrolling in %s", (expression, rate) => {
    expect(readScroll(expression)?.asArray() ?? null).toEqual(rate);
  });
});

describe("a failed import names the cause and changes nothing", () => {
  const stripes = rowsOf(8, 8, (x, y) => [x >> 1, y, 0]);
  const cut = (options, length) => [new File([tgaBytes(stripes, options).slice(0, length)], "b_armor_rimMask.tga")];
  const vmat = (content) => [text("b_armor.vmat", content)];
  const hero = (line) => vmat(`Layer0\n{\nshader "hero.vfx"\n${line}\n}`);
  const huge = Uint8Array.from(tgaBytes([[0]])).fill(255, 12, 16);

  test.each(
    [
      [/"b_armor_rimMask.tga" is truncated/, cut({}, -1)],
      [/"b_armor_rimMask.tga" is truncated/, cut({ isRunLength: true }, -1)],
      [/"b_armor_rimMask.tga" is truncated/, cut({}, 0)],
      [
        /"b_armor_color.tga" is not an image/,
        [text("b_armor_color.tga", "version https://git-lfs.github.com/spec/v1")],
      ],
      [/"b_armor_color.tga" is 65535 × 65535 pixels, and the limit is 4096/, [new File([huge], "b_armor_color.tga")]],
      [/"b_armor.vmat" is over the limit of 1 MB/, vmat(" ".repeat(2 ** 20 + 1))],
      [/the limit is 2000/, Array.from({ length: 2000 }, (_, index) => `${index}.png`)],
      [/"b_armor.vmat", line 3: the file ends inside a block/, vmat("Layer0\n{\n")],
      [/"b_armor.vmat", line 4: a quote is not closed/, hero('a "1\nb "2"')],
      [/"b_armor.vmat", line 4: "f_masks_1" has no value/, hero('F_MASKS_1\nb "2"')],
      [/"b_armor.vmat", line 5: this } closes nothing/, hero("}")],
      [/"b_armor.vmat", line 1: .*UTF-16/, vmat(Buffer.from(editorVmat, "utf16le"))],
      [/"b_armor.vmat" holds no material/, vmat("")],
      [/"b_armor.vmat": g_flspecularscale must be like 1.5 .*, not "1,5"/, hero('g_flSpecularScale "1,5"')],
      [/"b_armor.vmat": g_flspecularscale must be a number from 0/, hero("g_flSpecularScale -1")],
      [/"b_armor.vmat": g_vspecularcolor must be a colour/, hero('g_vSpecularColor "[1 1]"')],
      [/"b_armor.vmat", line 1: this is KeyValues 3/, vmat('<!-- kv3 -->\n{ shader = "hero.vfx" }')],
      [/each file must be a File/, [7]],
      [/unknown option "flip"/, [], { flip: true }],
      [/"a_color.tga": green must be one of/, [], { textures: { "a_color.tga": { green: "left" } } }],
      [/names "b.tga", which is not among the files/, [], { textures: { "b.tga": { flipY: true } } }],
      [/no set is named "z"/, [], { sets: { armor: "z" } }],
      [/no material is named "z"/, [], { sets: { z: "a" } }],
      [/no set fits a material/, [], { sets: { a: null } }],
      [/material "toon" already has the lighting model ToonPlugin/, dots("toon_color", "standard_color")],
    ].map(([message, files, options]) => ({ message, files, options })),
  )("$message", async ({ message, files, options }) => {
    const { scene, meshes } = modelOf("a", "armor", "", "toon");
    meshes[2].material = new StandardMaterial("standard", scene);
    new ToonPlugin(meshes[3].material);
    const state = () => [
      scene.textures.length,
      scene.materials.length,
      meshes.map(({ material }) => JSON.stringify(material.serialize())),
    ];
    const before = state();
    await expect(ImportDota2TexturesAsync([...dots("a_color"), ...files], { meshes }, options)).rejects.toThrow(
      message,
    );
    expect(state()).toEqual(before);
  });
});

test("a world illumination scale out of range is refused before the model changes", async () => {
  const model = modelOf("warden");
  const file = text("warden.vmat", 'Layer0 { shader "hero.vfx" g_flWorldIlluminationScale "-1" }');
  await expect(ImportDota2TexturesAsync([file], model)).rejects.toThrow("g_flworldilluminationscale must be");
  expect(!!model.meshes[0].material.pluginManager.getPlugin("Dota2Plugin")).toBe(false);
});

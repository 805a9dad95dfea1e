import { expect, test } from "@jest/globals";
import { ParseDota2TextureName } from "../../plugins/dota2/textureNames.js";

const workshop = `color normal translucency detailMask diffuseWarpMask metalnessMask selfIllumMask specularMask rimMask
  tintByBaseMask specularExponent fresnelWarpRim fresnelWarpColor fresnelWarpSpec diffuseWarp specularWarp detail detail2
  cubeMap`.split(/\s+/);

test.each([
  ...workshop.map((slot) => [`materials/doom_sword_${slot}.tga`, "doom_sword", slot]),
  ["doom_bringer\\materials\\base\\__doom_base_color.tga", "doom_base", "color"],
  ["https://example.com/axe_color.png?v=a/b", "axe", "color"],
  ["lion_arm_mask1.tga", "lion_arm", "masks1"],
  ["lion_body_masks2.tga", "lion_body", "masks2"],
  ["lion_body_normals.tga", "lion_body", "normal"],
  ["lion_weapon_diffuse.tga", "lion_weapon", "color"],
  ["juggernaut_mask_masks1.png", "juggernaut_mask", "masks1"],
  ["axe_fresnelranges.png", "axe", "fresnelWarp"],
  ["drow_fresnelwarp.png", "drow", "fresnelWarp"],
  ["axe_colorwarp.png", "axe", "colorWarp"],
  ["bane_lightwarp.png", "bane", "diffuseWarp"],
  ["juggernaut_dwarp.png", "juggernaut", "diffuseWarp"],
  ["specwarp.png", "", "specularWarp"],
  ["weapon_specmask_tga_7e4b86.vtex_c", "weapon", "masks2"],
  ["centaur_diffusemask_tga_8a3ac1fe.vtex_c", "centaur", "masks1"],
  ["bane_fresnelwarprim_tga_326afd35.vtex_c", "bane", "fresnelWarp"],
  ["drow_base_normals_normal_psd_c25e9f65.vtex_c", "drow_base", "normal"],
  ["techies_metal_cube_tga_ca5b4207.vtex_c", "techies_metal", "cubeMap"],
  ["visage_familiar_specmask.png", "visage_familiar", "specularMask"],
  ["visage_familiar_447979a4_trans.png", "visage_familiar", "translucency"],
  ["visage_familiar_65b6e49c_diffusemask.png", "visage_familiar", "diffuseWarpMask"],
  ["visage_familiar_fc0253d8_basetintmask.png", "visage_familiar", "tintByBaseMask"],
  ["visage_familiar_fc0253d8_specexp.png", "visage_familiar", "specularExponent"],
  ["default_fresnelwarprim_d9279d65-G.png", "default", "fresnelWarpColor"],
  ["default_fresnelwarprim_d9279d65-B.png", "default", "fresnelWarpSpec"],
  ["tower_facade_color.tga", "tower_facade", "color"],
])("%s is %s's %s, in any case", (path, set, slot) => {
  for (const spelling of [path, path.toLowerCase(), path.toUpperCase()]) {
    expect(ParseDota2TextureName(spelling)).toEqual({ set, slot });
  }
});

test.each([
  "",
  "doom.fbx",
  "doom_color.vmat",
  "juggernaut_mask.png",
  "pudge_mask12.png",
  "abnormal.png",
  "a_constructor.png",
  "a_.png",
])("%j is no texture", (path) => expect(ParseDota2TextureName(path)).toBeNull());

test("refuses what is not a name", () => {
  expect(() => ParseDota2TextureName(undefined)).toThrow("ParseDota2TextureName: needs a file name");
});

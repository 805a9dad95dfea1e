// The file names of Valve's heroes, with the textures that a working viewer uses for each material.
import { beforeAll, expect, test } from "@jest/globals";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ImportDota2TexturesAsync } from "../../plugins/dota2/index.js";
import { dots, modelOf } from "../support/dota2Model.js";

const heroes = JSON.parse(readFileSync(join(process.env.REAL_ASSETS, "../specs/dota2-heroes.json"), "utf8"));
const results = [];

beforeAll(async () => {
  for (const [hero, { files, materials }] of Object.entries<{ files; materials }>(heroes)) {
    const { scene, meshes } = modelOf(...materials.map(({ name, colorInModel }) => [name, colorInModel]));
    for (const mesh of meshes) mesh.name = hero;
    const report = await ImportDota2TexturesAsync(dots(...files), { meshes });
    for (const [index, entry] of materials.entries()) {
      const used = report.materials.find(({ material }) => material === meshes[index].material)?.used ?? {};
      results.push({ ...entry, hero, used });
    }
    scene.dispose();
  }
});

test("every material keeps its colour map", () => {
  expect(results.length).toBeGreaterThan(250);
  expect(results.filter(({ used, colorInModel }) => colorInModel && used.color !== colorInModel)).toEqual([]);
});

test("every material gets the viewer's normal map and masks", () => {
  const isRight = ({ used, expected }) => Object.keys(expected).every((slot) => used[slot] === expected[slot]);
  expect(results.filter((result) => !isRight(result))).toEqual([]);
});

test("no material gets a map that is named for another part", () => {
  const stemOf = (name) => name.replace(/(_(color|normals?|masks?[12]))?\.png$/, "");
  const extras = results.flatMap(({ used, expected, colorInModel }) =>
    ["normal", "masks1", "masks2"].flatMap((slot) =>
      used[slot] && !expected[slot] && stemOf(used[slot]) !== stemOf(colorInModel ?? "") ? used[slot] : [],
    ),
  );
  expect(extras).toEqual([]);
});

test("all of Earthshaker's parts take his warp, and Kunkka does not take his ship's", () => {
  const warpsOf = (name) => new Set(results.filter(({ hero }) => hero === name).map(({ used }) => used.diffuseWarp));
  expect([...warpsOf("earthshaker"), ...warpsOf("kunkka")]).toEqual(["earthshaker_lightwarp.png", undefined]);
});

import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { ApplyLook, BakeScalpTexture, CreateHairStrands, SkinPlugin, ToonPlugin } from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";

test("clones share the tables, which go with the last plugin, and another lighting model is refused", () => {
  const { mesh, material, defines } = nullScene();
  const skin = new SkinPlugin(material, { poreStrength: 1 });
  expect(defines()).toMatchObject({ SKIN: true, SKIN_SHAPES: true, SKIN_DIFFUSION: true, CM_STOCK_SPECULAR: true });
  expect(() => new ToonPlugin(material)).toThrow(/lighting model SkinPlugin/);
  const { shapes } = skin.internals.values;
  const copy = (mesh.material = material.clone("copy")).pluginManager.getPlugin("SkinPlugin");
  copy.prepare({ mesh });
  expect([copy.poreStrength, copy.internals.values.shapes === shapes]).toEqual([1, true]);
  skin.dispose();
  expect(shapes.getInternalTexture()).not.toBeNull();
  mesh.material.dispose(false, false);
  expect([shapes, copy.internals.values.diffusion].map((each) => each.getInternalTexture())).toEqual([null, null]);
});

test("the realistic look dresses skin and hair, leaves clothes as PBR, and is undone", () => {
  const { scene, mesh, material } = nullScene();
  const root = new TransformNode("root", scene);
  const parts = ["Face", "Hair", "Shirt"].map((name) =>
    Object.assign(mesh.clone(name, root), { material: material.clone(name) }),
  );
  const found = () =>
    parts.map((part) => ["SkinPlugin", "HairPlugin"].filter((name) => part.material.pluginManager?.getPlugin(name)));
  const applied = ApplyLook(root, "realistic");
  expect(found()).toEqual([["SkinPlugin"], ["HairPlugin"], []]);
  applied.dispose();
  expect(found()).toEqual([[], [], []]);
});

/** A square of skin, 2 wide, with roots from −0.5 to 0.5 and a parting 0.1 wide along x = 0. */
function scalpRow(across, hair) {
  const { scene } = nullScene();
  scene.getEngine().createRawTexture3D = () => scene.getEngine().createRawTexture(new Uint8Array(4), 1, 1);
  const skin = CreateGround("skin", { width: 2, height: 2, subdivisions: 2 }, scene);
  const place = (index) => (index % across) / (across - 1) - 0.5;
  const strands = Array.from({ length: across ** 2 }, (_, at) => [place(at), place(Math.floor(at / across))])
    .filter(([x]) => Math.abs(x) >= 0.05)
    .map(([x, z]) => [x, 0, z, x, 0.3, z]);
  const mesh = CreateHairStrands("hair", { strands, count: strands.length, hair }, scene);
  const texels = BakeScalpTexture("scalp", skin, mesh).getInternalTexture()._bufferView;
  return (x) => [0, 1, 2].map((channel) => texels[4 * (128 * 256 + Math.floor(128 + 128 * x)) + channel]);
}

test.each([16, 60])("the scalp among %i² roots takes their colour, in a parting too, and bare skin stays", (across) => {
  const colorAt = scalpRow(across, { eumelanin: 1.3 });
  const brown = [0.419, 0.697, 1.37].map((absorption) => Math.round(255 * (0.03 + 0.25 * Math.exp(-1.3 * absorption))));
  expect([colorAt(0), colorAt(0.25), colorAt(0.7)]).toEqual([brown, brown, [255, 255, 255]]);
});

test("the scalp's bake names what it needs", () => {
  const { mesh } = nullScene();
  expect(() => BakeScalpTexture("scalp", mesh, mesh)).toThrow(/BakeScalpTexture: needs hair from CreateHairStrands/);
  mesh.removeVerticesData("uv");
  expect(() => BakeScalpTexture("scalp", mesh, [])).toThrow(/needs a mesh with UVs/);
});

import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { DefinePlugin, float } from "../../plugins/authoring/index.js";
import {
  ApplyLook,
  CreateFur,
  Fur,
  Looks,
  MToonPlugin,
  OnCharacterMaterialErrorObservable,
  RimPlugin,
  ToonOutlineRenderer,
} from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";

/** A model with one ball for each material name. */
function model(...names) {
  const { scene, mesh, material } = nullScene();
  const root = new TransformNode("root", scene);
  const meshes = names.map((name) => Object.assign(mesh.clone(name, root), { material: material.clone(name) }));
  const lineOf = (target) => ToonOutlineRenderer.Get(scene).getOutline(target);
  return { scene, root, meshes, lineOf };
}
const plugin = ({ material }, name) => material.pluginManager.getPlugin(`${name}Plugin`);
const worn = (mesh) => ["Toon", "Dota2", "MToon", "Rim", "Face", "Strokes"].filter((name) => plugin(mesh, name));

test("parts match names in any case, add to earlier layers, swap the lighting model and remove by null", () => {
  const { root, meshes, lineOf } = model("Cloth", "Left_EYE.001", "sword (steel)");
  ApplyLook(root, {
    toon: { bands: 3 },
    rim: { color: [1, 0, 0] },
    outline: { width: 5 },
    parts: [
      { materials: "*eye*", toon: { softness: 0.5 }, rim: null, outline: null },
      { materials: ["none", "sword (steel)"], dota2: { rimScale: 3 } },
    ],
  });
  expect(meshes.map(worn)).toEqual([["Toon", "Rim"], ["Toon"], ["Dota2", "Rim"]]);
  expect(plugin(meshes[1], "Toon")).toMatchObject({ bands: 3, softness: 0.5 });
  expect(plugin(meshes[0], "Rim").color.asArray()).toEqual([1, 0, 0]);
  expect(meshes.map((mesh) => lineOf(mesh)?.width)).toEqual([5, undefined, 5]);
});

test("a look holds fur, MToon and a user's plugin, and undoing gives back the fur that was there", () => {
  const { root, meshes } = model("coat", "nose");
  const define = (initial) =>
    DefinePlugin({
      name: "SnowPlugin",
      prefix: "snow",
      parameters: { coverage: float(0.3, [0, 1]), depth: float(initial, [0, 9]) },
      fragment: "void snow_surface() { cmSurface.albedo += snowCoverage; }",
    });
  define(1);
  define(2);
  CreateFur("own", { source: meshes[0], density: 3 });
  const applied = ApplyLook(root, {
    mtoon: { shadeColorFactor: [0, 1, 0] },
    snow: { coverage: 0.5 },
    fur: { density: 2 },
    parts: [{ materials: "nose", fur: null, toon: {} }],
  });
  expect(meshes.map(worn)).toEqual([["MToon"], ["Toon"]]);
  expect(plugin(meshes[0], "Snow")).toMatchObject({ coverage: 0.5, depth: 2 });
  const fur = Fur.Get(meshes[0]);
  applied.update({ fur: { clumping: 0.1 } });
  expect([fur.density, fur.clumping, Fur.Get(meshes[1])]).toEqual([2, 0.1, null]);
  applied.dispose();
  expect([Fur.Get(meshes[0]).density, plugin(meshes[0], "Snow")]).toEqual([3, null]);
});

test("an update leaves values that were set on a plugin or an outline, unless it names them", () => {
  const { root, meshes, lineOf } = model("cloth");
  const applied = ApplyLook(root, "anime", { toon: { bands: 2 } });
  const toon = plugin(meshes[0], "Toon");
  toon.bands = 5;
  toon.shadeColor.r = lineOf(meshes[0]).width = 0.25;
  applied.update({ toon: { softness: 0.5 } });
  expect([toon.bands, toon.shadeColor.r, lineOf(meshes[0]).width]).toEqual([5, 0.25, 0.25]);
  applied.update({ toon: { bands: 2 } });
  expect(toon.bands).toBe(2);
});

test.each([
  ["a*b*c", "abc", true],
  ["ab*bc", "abc", false],
  ["*a*a", "xa", false],
  ["caf\u00e9*", "CAFE\u0301.001", true],
  ["ﾘﾎﾞﾝ", "リボン", true],
  [`${"*a".repeat(40)}b`, "a".repeat(1000), false],
])("pattern %# matches as a shell's would, in any Unicode form", (materials, name, isMatch) => {
  const { root, meshes } = model(name);
  ApplyLook(root, { parts: [{ materials, toon: {} }] });
  expect(!!meshes[0].material.pluginManager.getPlugin("ToonPlugin")).toBe(isMatch);
});

test("a look that is very deep, or holds itself, is refused by name", () => {
  const { root } = model("cloth");
  const deep = JSON.parse("[".repeat(1e5) + "]".repeat(1e5));
  const loop = {};
  loop.self = loop;
  for (const look of [{ toon: { bands: deep } }, { toon: loop }]) {
    expect(() => ApplyLook(root, look)).toThrow("nested more than 32 levels");
  }
  expect(() => ApplyLook(root, { toon: deep })).toThrow('needs options or null for "toon", not [[[[…]]]]');
});

test("an update keeps plugins, outlines and textures, and what is saved gives the same again", () => {
  const { root, meshes, lineOf } = model("cloth");
  const applied = ApplyLook(root, "painterly", { toon: { maxBrightness: 2 } });
  const state = () => [plugin(meshes[0], "Toon"), plugin(meshes[0], "Toon").rampTexture, lineOf(meshes[0])];
  const before = state();
  applied.update({ toon: { threshold: 0.4 }, outline: { width: 0.01 } });
  state().forEach((value, index) => expect(value).toBe(before[index]));
  const copy = model("cloth");
  ApplyLook(copy.root, JSON.parse(JSON.stringify(applied.look)));
  expect(plugin(copy.meshes[0], "Toon")).toMatchObject({ maxBrightness: 2, threshold: 0.4 });
  expect(copy.lineOf(copy.meshes[0]).width).toBe(0.01);
  expect(Looks.painterly.toon.threshold).toBeUndefined();
});

test("undoing restores the model's own plugins, outline and unlit flag, also after a second look", () => {
  const { scene, root, meshes, lineOf } = model("face");
  const [mesh] = meshes;
  mesh.material.unlit = true;
  new MToonPlugin(mesh.material);
  new RimPlugin(mesh.material, { power: 7 });
  ToonOutlineRenderer.Get(scene).addMesh(mesh, { width: 9 });
  const textures = scene.textures.length;
  const first = ApplyLook(root, "anime");
  expect([worn(mesh), mesh.material.unlit]).toEqual([["Toon", "Rim", "Face"], false]);
  const second = ApplyLook(root, "hero");
  expect(() => first.update({})).toThrow("undone or replaced");
  second.dispose();
  expect([worn(mesh), mesh.material.unlit]).toEqual([["MToon", "Rim"], true]);
  expect([plugin(mesh, "Rim").power, lineOf(mesh).width, scene.textures.length]).toEqual([7, 9, textures]);
});

test("looks that share materials or meshes can be undone in any order, and clones outlive their template", () => {
  const { root, meshes, lineOf } = model("cloth", "belt");
  const outer = ApplyLook(root, { toon: { bands: 3 }, outline: { width: 3 } });
  const inner = ApplyLook(meshes[1], { toon: { bands: 4 }, outline: { width: 4 } });
  const state = () => meshes.map((mesh) => [plugin(mesh, "Toon")?.bands, lineOf(mesh)?.width].join());
  expect(state()).toEqual(["3,3", "4,4"]);
  outer.dispose();
  expect(state()).toEqual([",", "4,4"]);
  inner.dispose();
  expect(state()).toEqual([",", ","]);

  ApplyLook(root, "comic");
  const clone = meshes[0].clone("clone", new TransformNode("other", root.getScene()));
  root.dispose();
  expect(worn(clone)).toContain("Toon");
});

test("a cloned material keeps the look's textures when the original is disposed", () => {
  const { root, meshes } = model("cloth");
  ApplyLook(root, "painterly");
  const material = meshes[0].material.clone("copy");
  root.dispose();
  expect(!!plugin({ material }, "Toon").rampTexture.getInternalTexture()).toBe(true);
});

test("lengths follow the model's size, and a body without a head gets no face", () => {
  const { root, meshes, lineOf } = model("body");
  root.scaling.setAll(200);
  ApplyLook(root, "anime");
  expect(lineOf(meshes[0]).maxDistance).toBeCloseTo(500, 0);
  expect(worn(meshes[0])).not.toContain("Face");
});

test("sub-materials are dressed, and other kinds of material are named", () => {
  const { scene, root, meshes } = model("a", "b");
  const inner = meshes[0].material;
  meshes[0].material = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [inner] });
  meshes[1].material = new StandardMaterial("old", scene);
  const reported = [];
  const observer = OnCharacterMaterialErrorObservable.add((error) => reported.push(error.message));
  ApplyLook(root, "comic");
  observer.remove();
  expect(worn({ material: inner })).toContain("Toon");
  expect(reported).toEqual([expect.stringContaining('mesh "b" has StandardMaterial "old"')]);
  expect(() => ApplyLook(meshes[1], "comic")).toThrow("Give it a PBRMaterial");
});

test.each([
  ["manga", 'unknown look "manga". Use one of "anime", "comic", "painterly", "hero"'],
  [undefined, "unknown look undefined"],
  [{ tone: {} }, 'unknown key "tone"'],
  [{ format: 2 }, "saved format 2"],
  [{ format: { toString: 1 } }, "saved format [object Object]"],
  [{ toon: { bands: { toString: 1 } } }, "bands must be a whole number"],
  [{ rim: { color: [{ toString: 1 }, 0, 0] } }, "color must be"],
  [{ toon: { rampTexture: { ramp: [[{ toString: 1 }, [1, 1, 1]]] } } }, "a ramp must be"],
  [{ toon: { rampTexture: { name: { toString: 1 } } } }, "rampTexture must be a URL"],
  [{ groom: {} }, 'unknown key "groom"'],
  [{ toon: true }, 'needs options or null for "toon"'],
  [{ toon: {}, dota2: {} }, "Keep one"],
  [{ toon: { bands: NaN } }, "bands is NaN"],
  [{ rim: { color: Color3.Red() } }, "a look is plain JSON"],
  [{ rim: { color: [1, 0, 0, 1] } }, "color must be"],
  [{ parts: [{ toon: {} }] }, 'parts[0] needs "materials"'],
  [{ parts: [{ materials: "absent", toon: { band: 2 } }] }, 'parts[0].toon: unknown option "band"'],
  [{ toon: { rampTexture: 3 } }, "rampTexture must be a URL"],
  [{ toon: { rampTexture: { ramp: [[0, [1, 1, 1]]] }, shiftTexture: { bake: true } } }, "cannot be baked"],
  [{ toon: {}, outline: { width: -1 } }, "outline: width must be"],
  [{ toon: {}, outline: { colorBoundaries: true } }, 'outline: mesh "cloth" has no vertex colours'],
])("%j is refused, and the earlier look stays", (look, message) => {
  const { scene, root, meshes } = model("cloth");
  ApplyLook(root, { dota2: {} });
  const textures = scene.textures.length;
  expect(() => ApplyLook(root, look)).toThrow(message);
  expect([worn(meshes[0]), scene.textures.length]).toEqual([["Dota2"], textures]);
});

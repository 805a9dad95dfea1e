import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { expect, test } from "@jest/globals";
import { DefinePlugin, float } from "../../plugins/authoring/index.js";
import {
  ApplyLook,
  CreateFur,
  Dota2Plugin,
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

function reportsOf(work) {
  const reported = [];
  const observer = OnCharacterMaterialErrorObservable.add((error) => reported.push(error.message));
  work();
  observer.remove();
  return reported;
}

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

test("a line's distance follows the model's scale, and not its rotation", () => {
  const { scene, root, meshes, lineOf } = model("cloth");
  root.scaling.setAll(0.01);
  root.rotation.set(0.7, 0.7, 0);
  const applied = ApplyLook(root, "anime");
  expect(lineOf(meshes[0]).maxDistance).toBeCloseTo(0.025, 3);
  for (const scale of [0, 2]) {
    root.scaling.setAll(scale);
    scene.incrementRenderId();
    scene.onBeforeRenderObservable.notifyObservers(scene);
  }
  expect(lineOf(meshes[0]).maxDistance).toBeCloseTo(5, 1);
  applied.update({ outline: { width: 0.01 } });
  expect(lineOf(meshes[0]).maxDistance).toBeCloseTo(5, 1);
});

test("sub-materials are shaded, a StandardMaterial is converted until undone, and other kinds are named", () => {
  const { scene, root, meshes } = model("a", "b", "c");
  const inner = meshes[0].material;
  meshes[0].material = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [inner] });
  const standard = (meshes[1].material = new StandardMaterial("old", scene));
  meshes[2].material = new Material("odd", scene);
  const count = scene.materials.length;
  expect(() => ApplyLook(meshes[2], "comic")).toThrow("Give it a PBRMaterial");
  expect(() => ApplyLook(meshes[1], { toon: { shiftTexture: { bake: true } } })).toThrow("cannot be baked");
  ApplyLook(meshes[1], { outline: {} }).dispose();
  expect(meshes[1].material).toBe(standard);
  let applied;
  expect(reportsOf(() => (applied = ApplyLook(root, "comic")))).toEqual([
    expect.stringContaining('mesh "c" has Material "odd"'),
  ]);
  expect([worn({ material: inner })[0], worn(meshes[1])[0]]).toEqual(["Toon", "Toon"]);
  applied.dispose();
  expect(meshes[1].material).toBe(standard);
  expect(scene.materials.length).toBe(count);
});

test("meshes of one atlas are shaded by their own roles, and get their material back", () => {
  const { scene, root, meshes } = model("Knight_Cape", "Knight_Hair", "Knight_Boots");
  const atlas = Object.assign(meshes[0].material, { name: "atlas" });
  atlas.albedoTexture = nullScene().texture();
  for (const mesh of meshes) mesh.material = atlas;
  const counts = () => [scene.materials.length, scene.textures.length];
  const before = counts();
  const applied = ApplyLook(root, { toon: {}, parts: [{ roles: "hair", toon: { bands: 3 } }] });
  expect(applied.roles.map(({ role }) => role)).toEqual([null, "hair", null]);
  expect(meshes.map((mesh) => plugin(mesh, "Toon").bands)).toEqual([2, 3, 2]);
  expect(meshes.map(({ material }) => material === atlas)).toEqual([true, false, true]);
  expect(meshes[1].material.albedoTexture).toBe(atlas.albedoTexture);
  applied.update({ parts: [{ meshes: "*boots", toon: null }], roles: { hair: "knight_cape", none: "*hair" } });
  expect(meshes.map((mesh) => plugin(mesh, "Toon")?.bands)).toEqual([3, 2, undefined]);
  expect(applied.roles[0]).toMatchObject({ role: "hair", reason: "the look sets it" });
  applied.dispose();
  expect(meshes.every(({ material }) => material === atlas)).toBe(true);
  expect([counts(), worn(meshes[0])]).toEqual([before, []]);
});

test("a name that matches nothing is reported, except in a saved look", () => {
  const { root } = model("Suit", "suit");
  const look = { roles: { face: "Fase" }, parts: [{ materials: ["suit", "*any*", "Hat"] }, { meshes: "*x*" }] };
  expect(reportsOf(() => ApplyLook(root, look)).map((message) => message.split(". ")[0])).toEqual([
    'ApplyLook: "Fase" matches no mesh or material',
    'ApplyLook: "Hat" matches no material',
    'ApplyLook: "*x*" matches no mesh',
  ]);
  expect(reportsOf(() => ApplyLook(model("a").root, { ...look, format: 1 }))).toEqual([]);
  ApplyLook(root, { parts: [{ materials: "Suit", exactNames: true, toon: {} }] });
  expect(root.getChildMeshes().map(worn)).toEqual([["Toon"], []]);
});

test.each([false, true])("updates reach copies, and one copy can differ (materials cloned: %s)", (isCloned) => {
  const { scene, root, meshes, lineOf } = model("cloth");
  meshes[0].material.environmentBRDFTexture = null;
  const container = new AssetContainer(scene);
  Object.assign(container, { meshes, transformNodes: [root], rootNodes: [root], materials: [meshes[0].material] });
  const applied = ApplyLook(root, "anime");
  container.removeAllFromScene();
  const roots = [0, 1].map(() => container.instantiateModelsToScene(undefined, isCloned).rootNodes[0]);
  const all = [meshes[0], ...roots.map((each) => each.getChildMeshes()[0])];
  const state = () =>
    all.map((mesh) => [plugin(mesh, "Toon")?.bands, !!plugin(mesh, "Rim"), lineOf(mesh)?.width].join());
  applied.update({ toon: { bands: 3 }, rim: null, outline: { width: 1 } });
  expect(state()).toEqual(["3,false,1", "3,false,1", "3,false,1"]);
  const own = ApplyLook(roots[1], applied.look, { toon: { bands: 5 }, outline: { width: 2 } });
  applied.update({ toon: { bands: 4 } });
  expect(state()).toEqual(["4,false,1", "4,false,1", "5,false,2"]);
  own.dispose();
  expect(state()).toEqual(["4,false,1", "4,false,1", "4,false,1"]);
  applied.dispose();
  expect(state()).toEqual([",false,", ",false,", ",false,"]);
});

test("the hero look keeps an imported hero's masks, and MToon's options adjust an avatar's own", () => {
  const { root, meshes } = model("hair", "dress");
  const masks = nullScene().texture();
  new Dota2Plugin(meshes[0].material, { masks2Texture: masks, specularScale: 7, detailBlendFactor: 2 });
  new MToonPlugin(meshes[1].material, { shadeMultiplyTexture: masks });
  const applied = ApplyLook(root, "hero");
  const kept = { specularBlendToFull: 0, rimBlendToFull: 0, specularScale: 7, detailBlendFactor: 2 };
  expect(plugin(meshes[0], "Dota2")).toMatchObject({ ...kept, ambientScale: Looks.hero.dota2.ambientScale });
  expect(plugin(meshes[0], "Dota2").masks2Texture).toBe(masks);
  expect(plugin(meshes[1], "Dota2").rimBlendToFull).toBe(1);
  applied.update({ dota2: { specularScale: 2 } });
  expect(plugin(meshes[0], "Dota2").specularScale).toBe(2);
  ApplyLook(root, { parts: [{ onlyWith: "mtoon", materials: "*", mtoon: { shadingToonyFactor: 0.5 } }] });
  expect(plugin(meshes[0], "Dota2")).toMatchObject({ ...kept, ambientScale: 1 });
  expect(plugin(meshes[1], "MToon").shadingToonyFactor).toBe(0.5);
  expect(plugin(meshes[1], "MToon").shadeMultiplyTexture).toBe(masks);
});

test("a saved scene loads without the features that are absent, and names them", async () => {
  const { scene, material, mesh } = nullScene();
  material.environmentBRDFTexture = null;
  ApplyLook(mesh, { rim: { power: 7 }, outline: {} });
  const saved = SceneSerializer.Serialize(scene);
  const lost = { name: "LostPlugin", format: 1, parameters: {} };
  saved.materials[0].plugins.LostPlugin = lost;
  const reported = [];
  const observer = OnCharacterMaterialErrorObservable.add((error) => reported.push(error.message));
  const { meshes } = await LoadAssetContainerAsync(
    `data:${JSON.stringify({ ...saved, lostThings: [lost] })}`,
    nullScene().scene,
  );
  observer.remove();
  expect(reported).toEqual(
    ["LostPlugin", "lostThings"].map((name) => expect.stringMatching(`^${name}: .* Call RegisterCharacterMaterials`)),
  );
  expect(plugin(meshes[0], "Rim").power).toBe(7);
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
  [{ parts: [{ roles: "ear" }] }, 'parts[0] has the unknown role "ear"'],
  [{ roles: { face: 3 } }, "roles must give names"],
  [{ parts: [{ meshes: "*", onlyWith: "fur" }] }, 'the key of a plugin for "onlyWith"'],
  [{ dota2: { keep: ["rim"] } }, "keep must list"],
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

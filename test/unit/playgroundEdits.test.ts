import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { describe, expect, test } from "@jest/globals";
import { transformSync } from "esbuild";
import { shadingCode } from "../../playground/code/typeScript.js";
import { addFeature, chooseLook, removeFeature, setOptions } from "../../playground/document/edits.js";
import { fromHash } from "../../playground/document/setup.js";
import { allFeatures, featureOf, titleOf } from "../../playground/features.js";
import { groomChanges } from "../../playground/growing.js";
import {
  changesOf,
  measuresOf,
  obstacleTo,
  offeredFeatures,
  shownCards,
  valuesOf,
} from "../../playground/panelState.js";
import { fitTable } from "../../playground/tables.js";
import * as library from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";
import { buildModel, exhibitOf } from "../support/playgroundModel.js";

const { Looks, MToonPlugin, ToonOutlineRenderer } = library;

/** Does what the panel's controls do. */
async function open(names, start = {}, prepare) {
  const { exhibit, meshes } = await exhibitOf(names, prepare);
  const page = {
    exhibit,
    meshes,
    show(setup) {
      exhibit.apply(setup);
      page.setup = setup;
    },
    card: (part, key) => shownCards(exhibit, page.setup, part).find(({ feature }) => feature.key === key),
    titles: (part) => shownCards(exhibit, page.setup, part).map(({ feature }) => titleOf(feature)),
    shown: (part, key) => valuesOf(exhibit, part, page.card(part, key)),
    live: (index, key) => featureOf(key).find(meshes[index])?.parameters.values,
    set: (part, key, name, value) =>
      page.show(
        setOptions(page.setup, part, featureOf(key), changesOf(exhibit, part, page.card(part, key), name, value)),
      ),
    add: (part, key) => page.show(addFeature(page.setup, exhibit.parts, part, featureOf(key))),
    remove: (part, key) => page.show(removeFeature(page.setup, exhibit.parts, part, featureOf(key))),
    look: (preset) => page.show(chooseLook(page.setup, { preset, look: {} })),
  };
  page.show({ ...exhibit.firstSetup, ...start });
  return page;
}

const withMToon = ({ meshes, texture }) => {
  new MToonPlugin(meshes[0].material, { shadingShiftFactor: 0.3, shadeMultiplyTexture: texture() });
  ToonOutlineRenderer.Get(meshes[0].getScene()).addMesh(meshes[0], { width: 0.01, units: "world" });
};

describe("no edit is lost", () => {
  test("to another look", async () => {
    const page = await open(["coat", "boot"], { preset: "anime" });
    page.set("coat", "toon", "threshold", 0.7);
    for (const preset of ["anime", "hero", null, "comic"]) page.look(preset);
    expect([0, 1].map((index) => page.live(index, "toon").threshold)).toEqual([0.7, Looks.comic.toon.threshold]);
  });

  test.each([null, "coat"])("to another lighting model on %s", async (part) => {
    const page = await open(["coat", "hair"], { preset: "anime" });
    page.set(part, "toon", "threshold", 0.7);
    page.add(part, "dota2");
    page.set(part, "dota2", "rimScale", 3);
    expect([page.live(0, "toon"), page.live(0, "dota2").rimScale]).toEqual([undefined, 3]);
    expect(!!page.live(1, "dota2")).toBe(part === null);
    page.add(part, "toon");
    expect(page.live(0, "toon")).toMatchObject({ threshold: 0.7, shadeSaturation: Looks.anime.toon.shadeSaturation });
    page.add(part, "dota2");
    expect(page.live(0, "dota2").rimScale).toBe(3);
    page.remove(part, "dota2");
    expect(page.live(0, "toon").threshold).toBe(0.7);
  });

  test("to Remove, which on the whole model reaches every part", async () => {
    const page = await open(["coat"], {
      look: { rim: { power: 2 }, parts: [{ materials: "coat", rim: { power: 3 } }] },
    });
    page.set(null, "rim", "intensity", 2);
    page.remove(null, "rim");
    expect(page.live(0, "rim")).toBeUndefined();
    page.add(null, "rim");
    expect(page.live(0, "rim")).toMatchObject({ power: 3, intensity: 2 });
  });

  test("and a look from a file is kept while a built-in one is shown", async () => {
    const look = { toon: { bands: 5 } };
    const page = await open(["coat"], { look });
    page.look("anime");
    page.look("comic");
    page.show(chooseLook(page.setup, page.setup.customLook));
    expect(page.live(0, "toon").bands).toBe(5);
  });
});

describe("what came with the model", () => {
  test("is edited, and gets the file's values and textures back on a reset", async () => {
    const page = await open(["body"], {}, withMToon);
    const { shadeMultiplyTexture } = page.live(0, "mtoon");
    page.set("body", "mtoon", "shadingShiftFactor", -0.5);
    page.set("body", "mtoon", "shadeMultiplyTexture", null);
    expect(page.live(0, "mtoon")).toMatchObject({ shadingShiftFactor: -0.5, shadeMultiplyTexture: null });
    for (const name of ["shadingShiftFactor", "shadeMultiplyTexture"]) page.set("body", "mtoon", name, undefined);
    expect(page.live(0, "mtoon").shadingShiftFactor).toBe(0.3);
    expect(page.live(0, "mtoon").shadeMultiplyTexture).toBe(shadeMultiplyTexture);
    expect(page.setup.edits).toEqual([]);
  });

  test("comes back from under a look, with its edits", async () => {
    const page = await open(["body"], {}, withMToon);
    page.set("body", "mtoon", "shadingToonyFactor", 0.2);
    page.set("body", "outline", "color", [1, 0, 0]);
    page.look("anime");
    expect(page.titles("body")).toEqual(["Toon", "Rim", "Outline"]);
    page.add("body", "mtoon");
    expect(page.live(0, "mtoon")).toMatchObject({ shadingShiftFactor: 0.3, shadingToonyFactor: 0.2 });
    page.look(null);
    expect(page.live(0, "outline")).toMatchObject({ width: 0.01, units: "world", color: Color3.Red() });
  });
});

test("a reset gives the look's value, and on a part lets the whole model's through again", async () => {
  const page = await open(["coat", "boot"], { preset: "comic" });
  page.set(null, "outline", "width", 0.01);
  page.set(null, "outline", "width", undefined);
  expect(page.live(0, "outline")).toMatchObject({ width: Looks.comic.outline.width, units: "viewport" });
  page.set("coat", "toon", "threshold", 0.7);
  page.set("coat", "toon", "threshold", undefined);
  page.set(null, "toon", "threshold", -0.2);
  expect(page.live(0, "toon").threshold).toBe(-0.2);
});

test("a drag keeps the plugin, and so its shader", async () => {
  const page = await open(["coat"], { preset: "anime" });
  page.set("coat", "toon", "threshold", 0.1);
  const plugin = featureOf("toon").find(page.meshes[0]);
  page.set("coat", "toon", "threshold", 0.2);
  page.set(null, "rim", "power", 2);
  expect(featureOf("toon").find(page.meshes[0])).toBe(plugin);
});

test("changing the units keeps the line's width on screen, and the slider's range follows only the units", async () => {
  const page = await open(["coat"], { look: { outline: { width: 0.01, units: "viewport" } } });
  const { camera } = page.exhibit.stage;
  const rangeNow = () =>
    fitTable("outline", featureOf("outline").parameters, page.shown(null, "outline"), measuresOf(page.exhibit, null))
      .width.range;
  const range = rangeNow();
  page.set(null, "outline", "units", "pixels");
  expect(page.live(0, "outline").width).toBeCloseTo(0.01 * camera.getEngine().getRenderHeight(), 2);
  page.set(null, "outline", "units", "world");
  expect(page.live(0, "outline").width).toBeCloseTo(0.01 * 2 * camera.radius * Math.tan(camera.fov / 2), 3);
  page.set(null, "outline", "units", "viewport");
  expect(page.live(0, "outline").width).toBeCloseTo(0.01, 4);
  page.set(null, "outline", "width", 0.00001);
  expect(rangeNow()).toEqual(range);
});

test("fur on a part has its own length, and the whole model shows its own", async () => {
  const page = await open(["coat", "boot"]);
  page.add(null, "fur");
  page.set(null, "fur", "length", 0.1);
  page.set("coat", "fur", "length", 0.3);
  expect([0, 1].map((index) => page.live(index, "fur").length)).toEqual([0.3, 0.1]);
  expect([null, "coat", "boot"].map((part) => page.shown(part, "fur").length)).toEqual([0.1, 0.3, 0.1]);
});

test("parts whose names differ only in case, or hold a star, are edited apart", async () => {
  const page = await open(["Suit", "suit", "S*"], { preset: "anime" });
  page.set("Suit", "toon", "bands", 3);
  page.set("S*", "toon", "bands", 4);
  expect([0, 1, 2].map((index) => page.live(index, "toon").bands)).toEqual([3, 2, 4]);
});

test("a material that serves several roles is a part for each, and a part can be given another role", async () => {
  const page = await open(["atlas", "atlas", "cape"], { preset: "anime" }, ({ meshes }) => {
    meshes[1].material = meshes[0].material;
    meshes[1].name = "Hair";
  });
  expect(page.exhibit.parts.names).toEqual(["atlas · other", "atlas · hair", "cape"]);
  page.set("atlas · other", "toon", "bands", 3);
  expect([page.live(0, "toon").bands, page.live(1, "toon"), page.live(1, "hair").model]).toEqual([
    3,
    undefined,
    "toon",
  ]);
  page.show({ ...page.setup, roles: { cape: "hair", "atlas · hair": "none" } });
  expect([page.live(1, "toon").bands, page.live(2, "hair").model, page.titles("cape")[0]]).toEqual([2, "toon", "Hair"]);
});

test("under the hero look, a hero's own values are shown and can be edited", async () => {
  const page = await open(["cape"], { preset: "hero" }, ({ meshes, texture }) => {
    new library.Dota2Plugin(meshes[0].material, { masks2Texture: texture(), specularScale: 7 });
  });
  expect(page.shown("cape", "dota2").specularScale).toBe(7);
  page.set("cape", "dota2", "specularScale", 2);
  expect([page.live(0, "dota2").specularScale, page.shown("cape", "dota2").specularScale]).toEqual([2, 2]);
});

test("what a part cannot take is not offered", async () => {
  const page = await open(["cape"], { preset: "anime" }, ({ meshes }) => meshes[0].removeVerticesData("normal"));
  const obstacle = (name, value) => obstacleTo(page.exhibit, null, page.card(null, "outline"), name, value);
  expect([obstacle("method", "edges"), obstacle("method", "facing")]).toEqual([
    undefined,
    expect.stringContaining("normals"),
  ]);
  expect(obstacle("colorBoundaries", true)).toContain("vertex colours");
  expect(offeredFeatures(page.exhibit, page.setup, null).map(({ key }) => key)).not.toContain("face");
});

test("density and count switch each other off", () => {
  expect(groomChanges("density", 5)).toStrictEqual({ count: undefined, density: 5 });
  expect(groomChanges("count", 5)).toStrictEqual({ density: undefined, count: 5 });
  expect(groomChanges("count", null)).toStrictEqual({ count: null });
});

test("a link of the first release opens whole", async () => {
  const released = {
    model: "balls.glb",
    preset: "comic",
    look: { toon: { bands: 3 }, parts: [{ materials: "body", toon: null, outline: null }] },
    edits: [
      { part: null, feature: "fur", options: { length: 0.2 } },
      { part: "body", feature: "mtoon", options: { shadingToonyFactor: 0.2 } },
      // There was one coat, so this reached all of it.
      { part: "coat", feature: "fur", options: { clumping: 0.9 } },
      { part: "body", feature: "mtoon", options: { shadingShiftFactor: 0.1 } },
    ],
    groom: null,
    lighting: { lightIntensity: 1 },
    view: [1, 1.2, 3, 0, 0.1, 0],
    animation: 0,
    frame: null,
  };
  const page = await open(
    ["body", "coat"],
    fromHash(`#setup=${encodeURIComponent(btoa(JSON.stringify(released)))}`),
    withMToon,
  );
  expect(page.live(0, "mtoon")).toMatchObject({ shadingToonyFactor: 0.2, shadingShiftFactor: 0.1 });
  expect(page.live(0, "outline")).toBeUndefined();
  expect(page.live(1, "toon")).toMatchObject({ bands: 3, threshold: Looks.comic.toon.threshold });
  for (const index of [0, 1]) expect(page.live(index, "fur")).toMatchObject({ length: 0.2, clumping: 0.9 });
  expect(page.exhibit.view).toEqual(released.view);
  expect(page.exhibit.scene.getLightByName("sun").intensity).toBe(1);
});

describe("the code does what the page did", () => {
  async function run(code, root) {
    const modules = { "babylon-character-materials": library };
    for (const [, path] of code.matchAll(/"(@babylonjs\/.*)"/g)) modules[path] = await import(path);
    const module = { exports: {} };
    new Function("module", "require", transformSync(code, { loader: "ts", format: "cjs" }).code)(
      module,
      (path) => modules[path],
    );
    module.exports.dress(root);
  }

  /** Every value of every feature on each mesh. Textures count by being there. */
  const stateOf = (meshes) =>
    meshes.map((mesh) =>
      allFeatures().map((feature) =>
        Object.entries(feature.find(mesh)?.parameters.values ?? {}).map(([name, value]) => [
          `${feature.key}.${name}`,
          value?.getInternalTexture ? "texture" : value,
        ]),
      ),
    );

  const names = ["cape", "coat"];
  const starts = [
    ["a bare model", {}, undefined],
    ["a model with MToon", {}, withMToon],
    ["a look", { preset: "comic" }, withMToon],
  ];
  test.each(starts.flatMap((start) => [null, "cape"].map((part) => [part ?? "the whole", ...start, part])))(
    "for every feature on %s of %s",
    async (_part, _title, start, prepare, part) => {
      const first = await open(names, start, prepare);
      const features = [
        ...offeredFeatures(first.exhibit, first.setup, part),
        ...shownCards(first.exhibit, first.setup, part).map(({ feature }) => feature),
      ];
      expect(features.map(({ key }) => key)).toEqual(
        expect.arrayContaining(["toon", "mtoon", "rim", "fur", "outline"]),
      );
      for (const { key, parameters } of features) {
        const page = await open(names, start, prepare);
        if (!page.card(part, key)) page.add(part, key);
        const [name, { range }] = Object.entries(parameters).find(([, { kind }]) => kind === "float");
        page.set(part, key, name, 0.7 * range[1]);
        expect(page.live(0, key)[name]).toBe(0.7 * range[1]);
        const { root, meshes } = buildModel(nullScene().scene, names, prepare);
        await run(shadingCode(page.exhibit, page.setup), root);
        expect(stateOf(meshes)).toEqual(stateOf(page.meshes));
      }
    },
  );

  test("and imports the depth renderer for a rim of constant width", async () => {
    const page = await open(names, { preset: "anime" });
    expect(shadingCode(page.exhibit, page.setup)).not.toContain("depthRenderer");
    page.set("coat", "rim", "width", 4);
    expect(shadingCode(page.exhibit, page.setup)).toContain(
      'import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";',
    );
  });
});

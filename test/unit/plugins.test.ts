import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Shaders/pbr.fragment.js";
import "@babylonjs/core/Shaders/pbr.vertex.js";
import { CellMaterial } from "@babylonjs/materials/cell/cellMaterial.js";
import { describe, expect, test } from "@jest/globals";
import { CreateRampTexture, RimPlugin, ToonOutlineRenderer, ToonPlugin } from "../../plugins/index.js";
import { CharacterPlugin } from "../../src/plugin/characterPlugin.js";
import { nullScene } from "../support/nullScene.js";

const names = (material) => material.pluginManager._plugins.map((plugin) => plugin.name);

describe("defines", () => {
  test("flat cel compiles out PBR's specular, and disabling it brings that back", () => {
    const { scene, material, defines } = nullScene();
    new DirectionalLight("sun", Vector3.Down(), scene);
    const toon = new ToonPlugin(material);
    expect(defines()).toMatchObject({ TOON: true, CM_MODEL: true, SPECULARTERM: false, ENVIRONMENTBRDF: false });
    toon.pbrBlend = 0.5;
    expect(defines()).toMatchObject({ TOON_PBR_BLEND: true, SPECULARTERM: true, ENVIRONMENTBRDF: true });
    toon.pbrBlend = null;
    toon.isEnabled = false;
    expect(defines()).toMatchObject({ TOON: false, CM_ACTIVE: false, SPECULARTERM: true, ENVIRONMENTBRDF: true });
  });

  test("each optional part of ToonPlugin has its define", () => {
    const { material, defines, texture } = nullScene();
    const toon = new ToonPlugin(material);
    const parts = {
      TOON_RAMP_TEXTURE: { rampTexture: texture() },
      TOON_SHADE_TEXTURE: { shadeTexture: texture() },
      TOON_SHIFT_TEXTURE: { shiftTexture: texture() },
      TOON_BRUSH_TEXTURE: { brushTexture: texture() },
      TOON_SECOND_SHADE_COLOR: { secondShadeColor: Color3.Red() },
      TOON_HIGHLIGHT_COLOR: { highlightColor: Color3.Red() },
      TOON_MAX_BRIGHTNESS: { maxBrightness: 0 },
    };
    for (const [define, options] of Object.entries(parts)) {
      expect(defines()[define]).toBe(false);
      Object.assign(toon, options);
      expect(defines()[define]).toBe(true);
    }
    expect(defines()).toMatchObject({
      UV1: true,
      MAINUV1: true,
      TOON_SHADE_TEXTURE_GAMMA: true,
      TOON_SHIFT_TEXTURE_GAMMA: false,
    });
  });

  test("RimPlugin keeps PBR's lighting and names its choices", () => {
    const { material, defines } = nullScene();
    const rim = new RimPlugin(material, { side: "backlight" });
    expect(defines()).toMatchObject({
      RIM: true,
      CM_MODEL: false,
      RIM_SIDE_BACKLIGHT: true,
      RIM_BLEND_MODE_ADD: true,
    });
    rim.blendMode = "mix";
    expect(defines()).toMatchObject({ RIM_BLEND_MODE_ADD: false, RIM_BLEND_MODE_MIX: true, RIM_SIDE_ALL: false });
  });

  test("a lighting model lights an unlit material", () => {
    const { material, defines } = nullScene();
    material.unlit = true;
    const toon = new ToonPlugin(material);
    expect(defines().UNLIT).toBe(false);
    toon.dispose();
    expect(defines().UNLIT).toBe(true);
  });

  test("changing a number or a colour never asks for another shader", () => {
    const { material, defines } = nullScene();
    const toon = new ToonPlugin(material, { pbrBlend: 1 });
    const before = defines();
    Object.assign(toon, { bands: 5, softness: 1, threshold: 0, pbrBlend: 0, shadeColor: Color3.Red() });
    expect(before.isDirty).toBe(false);
  });
});

describe("bad input", () => {
  test.each([StandardMaterial, OpenPBRMaterial, NodeMaterial, MultiMaterial, CellMaterial])(
    "%p is refused by name",
    (Type) => {
      const material = new Type("other", nullScene().scene);
      expect(() => new ToonPlugin(material)).toThrow(
        `ToonPlugin: needs a PBRMaterial, not ${material.getClassName()} "other"`,
      );
    },
  );

  test.each([
    [{ bands: NaN }, "bands must be a whole number from 2 to 16, not NaN"],
    [{ bands: 2.5 }, "bands must be a whole number"],
    [{ softness: "0.5" }, 'softness must be a number from 0 to 1, not "0.5"'],
    [{ threshold: Infinity }, "threshold must be"],
    [{ shadeColor: new Color3(0, NaN, 0) }, "shadeColor must be a Color3"],
    [{ shadeColor: new Color4(0, 0, 0, 1) }, "not Color4(0, 0, 0, 1)"],
    [{ shadeColor: null }, "not null"],
    [{ rampTexture: "ramp.png" }, "rampTexture must be a 2d texture"],
    [{ band: 3 }, 'unknown option "band". Use one of: isEnabled, bands,'],
    [{ constructor: 3 }, 'unknown option "constructor"'],
    [3, "options must be a plain object"],
  ])("%p is refused and the material is left as it was", (options, message) => {
    const { material } = nullScene();
    const before = names(material);
    expect(() => new ToonPlugin(material, options)).toThrow(message);
    expect(names(material)).toEqual(before);
  });

  test("a bad assignment keeps the old values", () => {
    const rim = new RimPlugin(nullScene().material, { power: 2 });
    expect(() => (rim.power = NaN)).toThrow("RimPlugin: power");
    expect(() => rim.parameters.assign({ power: 5, side: "left" })).toThrow('side must be one of "all", "lit"');
    expect(rim.power).toBe(2);
  });

  test("a duplicate or a second lighting model is refused until the first is disposed", () => {
    class OtherModel extends CharacterPlugin {
      constructor(material) {
        super(material, { name: "OtherModel", prefix: "other", parameters: {}, isLightingModel: true, order: 0 });
      }
    }
    const { material } = nullScene();
    const toon = new ToonPlugin(material);
    expect(() => new ToonPlugin(material)).toThrow('ToonPlugin: material "skin" already has this plugin');
    expect(() => new OtherModel(material)).toThrow("already has the lighting model ToonPlugin");
    expect(material.pluginManager.getPlugin("ToonPlugin")).toBe(toon);
    toon.dispose();
    expect(new OtherModel(material).material).toBe(material);
  });

  test("a missing anchor names the Babylon version", () => {
    const { scene, material, mesh } = nullScene();
    const store = ShaderStore.IncludesShadersStore;
    const original = store.lightFragment;
    store.lightFragment = original.replace("aggShadow+=shadow;", "");
    try {
      const message = `"lightFragment" of Babylon.js ${AbstractEngine.Version} lacks the anchor "aggShadow+=shadow;"`;
      expect(() => new ToonPlugin(material)).toThrow(message);
      expect(() => new ToonOutlineRenderer(scene).addMesh(mesh)).toThrow(message);
    } finally {
      store.lightFragment = original;
    }
  });

  test("a ramp needs valid stops", () => {
    const { scene } = nullScene();
    expect(() => CreateRampTexture("ramp", [], scene)).toThrow("at least one");
    expect(() => CreateRampTexture("ramp", [{ position: 2, color: Color3.Red() }], scene)).toThrow("position must be");
    expect(() => CreateRampTexture("ramp", [{ position: 0 }], scene)).toThrow("color must be");
  });

  test("the outline renderer refuses bad nodes and options, and keeps the earlier outline", () => {
    const { scene, mesh } = nullScene();
    const renderer = new ToonOutlineRenderer(scene);
    const outline = renderer.addMesh(mesh);
    expect(() => renderer.addMesh(mesh, { width: -1 })).toThrow("ToonOutlineRenderer: width must be");
    expect(() => renderer.addMesh(undefined)).toThrow("needs a mesh or another node");
    expect(() => renderer.addMesh(new DirectionalLight("sun", Vector3.Down(), scene))).toThrow(
      '"sun" holds no geometry',
    );
    expect(() => renderer.addMesh(nullScene().mesh)).toThrow("belongs to another scene");
    expect(renderer.getOutline(mesh)).toBe(outline);
    renderer.dispose();
    expect(() => renderer.addMesh(mesh)).toThrow("it was disposed");
  });

  test("a scene saved in a later format is refused", () => {
    const { scene, material } = nullScene();
    const toon = new ToonPlugin(material);
    expect(() => toon.parse({ ...toon.serialize(), format: 99 }, scene, "")).toThrow("saved format 99");
  });
});

test("disposing a clone with its textures spares those that the original uses", () => {
  const { material, texture } = nullScene();
  const [shared, own] = [texture(), texture()];
  new ToonPlugin(material, { rampTexture: shared });
  const clone = material.clone("copy");
  clone.pluginManager.getPlugin("ToonPlugin").shadeTexture = own;
  clone.dispose(false, true);
  expect([shared, own].map((each) => !!each.getInternalTexture())).toEqual([true, false]);
});

test("disposing an outlined mesh still tells the observers that came after the outline", () => {
  const { scene, mesh } = nullScene();
  const renderer = new ToonOutlineRenderer(scene);
  renderer.addMesh(mesh);
  let calls = 0;
  mesh.onDisposeObservable.add(() => calls++);
  mesh.dispose();
  expect([calls, renderer.getOutline(mesh)]).toEqual([1, null]);
});

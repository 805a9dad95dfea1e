import "@babylonjs/core/Meshes/instancedMesh.js";
import { describe, expect, test } from "@jest/globals";
import { MToonPlugin } from "../../plugins/mtoon/index.js";
import { describeMaterials } from "../../plugins/mtoon/loader/describeMaterials.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { gltf, mtoon, quad, vrm0 } from "../support/mtoonFiles.js";
import { nullScene } from "../support/nullScene.js";

function read(...materials) {
  const file = JSON.parse(
    JSON.stringify(
      gltf(
        materials.map((material) => [quad(), material]),
        ["a", "b", "c"],
      ),
    ),
  );
  const descriptions = describeMaterials(file);
  return file.materials.map((core) => ({ core, ...descriptions.get(core) }));
}

const near = (value) => expect.closeTo(value, 3);

describe("MToon 1.0 properties", () => {
  test.each([
    ["specVersion", undefined],
    ["specVersion", "2.0"],
    ["transparentWithZWrite", 1],
    ["renderQueueOffsetNumber", 10],
    ["renderQueueOffsetNumber", 0.5],
    ["shadeColorFactor", [1, 1]],
    ["shadeColorFactor", [1, -1, 1]],
    ["shadeColorFactor", "#fff"],
    ["shadingShiftFactor", "0"],
    ["shadingToonyFactor", 1.5],
    ["parametricRimFresnelPowerFactor", -1],
    ["uvAnimationRotationSpeedFactor", null],
    ["outlineWidthMode", "pixels"],
    ["outlineWidthFactor", -1],
    ["matcapTexture", 0],
    ["matcapTexture", {}],
    ["shadeMultiplyTexture", { index: 3 }],
    ["shadeMultiplyTexture", { index: 0, texCoord: -1 }],
    ["shadingShiftTexture", { index: 0, scale: "1" }],
    ["outlineWidthMultiplyTexture", { index: "0" }],
  ])("%s: %j is refused by name", (name, value) => {
    const attempt = () => read(mtoon({ [name]: value }, { name: "Hair" }));
    expect(attempt).toThrow(CharacterMaterialError);
    expect(attempt).toThrow(new RegExp(`VRMC_materials_mtoon\\.${name}\\S* of material "Hair" must be`));
  });

  test("unknown ones are ignored", () => {
    const unknown = { giIntensityFactor: "?", v0CompatShade: "?", isEnabled: false, extras: {} };
    expect(read(mtoon(unknown))[0].shading).toEqual(read(mtoon())[0].shading);
  });

  test("the fallback for other viewers is dropped, and the strength of emission kept", () => {
    const material = mtoon({}, { occlusionTexture: { index: 0 } });
    Object.assign(material.extensions, {
      KHR_materials_clearcoat: {},
      KHR_materials_emissive_strength: {},
      VRMC_materials_hdr_emissiveMultiplier: { emissiveMultiplier: 3 },
    });
    const [{ core, emissiveIntensity }] = read(material);
    const khronos = Object.keys(core.extensions).filter((name) => name.startsWith("KHR"));
    expect(khronos).toEqual(["KHR_materials_emissive_strength"]);
    expect([core.occlusionTexture, emissiveIntensity]).toEqual([undefined, 3]);
  });
});

describe("VRM 0.x properties", () => {
  test("take the old shader's defaults", () => {
    const [{ core, shading, textures, outline }] = read(vrm0({ textures: { _MainTex: 1 } }));
    expect(shading).toMatchObject({
      shadingToonyFactor: near(0.95),
      shadingShiftFactor: near(-0.05),
      giEqualizationFactor: near(0.9),
      shadeColorFactor: { r: near(0.933), g: near(0.621), b: near(0.711) },
    });
    expect(textures.shadeMultiplyTexture.index).toBe(1);
    expect(core).toMatchObject({ alphaMode: "OPAQUE", doubleSided: false });
    expect(outline).toBeUndefined();
  });

  test("follow UniVRM where three-vrm does not", () => {
    const floats = {
      _UvAnimRotation: 0.25,
      _UvAnimScrollY: 2,
      _RimLightingMix: 0,
      _IndirectLightIntensity: 0,
      _CullMode: 1,
      _BlendMode: 1,
      _Cutoff: 0.3,
    };
    const vectors = { _Color: [0.5, 0.5, 0.5, 0.5], _EmissionColor: [0.5, 2, 0, 1], _MainTex: [0.1, 0.2, 3, 4] };
    const [{ core, shading, transform }] = read(vrm0({ floats, vectors }));
    expect(shading).toMatchObject({
      uvAnimationRotationSpeedFactor: Math.PI / 2,
      uvAnimationScrollYSpeedFactor: -2,
      rimLightingMixFactor: undefined,
      giEqualizationFactor: 1,
    });
    expect(core).toMatchObject({ doubleSided: true, alphaMode: "MASK", alphaCutoff: 0.3, emissiveFactor: [0.5, 2, 0] });
    expect(core.pbrMetallicRoughness.baseColorFactor).toEqual([near(0.214), near(0.214), near(0.214), 0.5]);
    expect(transform).toEqual({ uScale: 3, vScale: 4, uOffset: 0.1, vOffset: -3.2 });
  });

  test("give outlines in metres or in heights of the viewport", () => {
    const outlined = (mode) =>
      vrm0({
        floats: { _OutlineWidthMode: mode, _OutlineWidth: 1, _OutlineColorMode: mode - 1, _OutlineLightingMix: 0.5 },
        vectors: { _OutlineColor: [1, 0, 0, 1] },
      });
    expect(read(outlined(1), outlined(2)).map(({ outline }) => outline)).toMatchObject([
      { units: "world", width: 0.01, lightingMix: null },
      { units: "viewport", width: 0.005, lightingMix: 0.5 },
    ]);
  });

  test("rank queues as numbers within each blend mode", () => {
    const queues = [[2, 900], [2, 4000], [2, -1], [2, 4000], [3, 2600], [3, 2501]]; // prettier-ignore
    const materials = queues.map(([_BlendMode, renderQueue]) => vrm0({ floats: { _BlendMode }, renderQueue }));
    expect(read(...materials).map(({ queueOffset }) => queueOffset + 0)).toEqual([-2, 0, -1, 0, 1, 0]);
  });

  test.each([
    ["floatProperties._ShadeToony", { floats: { _ShadeToony: "0.9" } }],
    ["floatProperties._BlendMode", { floats: { _BlendMode: 7 } }],
    ["vectorProperties._Color", { vectors: { _Color: 1 } }],
    ["textureProperties._MainTex", { textures: { _MainTex: 3 } }],
    ["floatProperties", { floats: [] }],
  ])("a malformed %s is refused by name", (path, properties) => {
    expect(() => read(vrm0({ name: "Hair", ...properties }))).toThrow(`${path} of material "Hair" must be`);
  });
});

test("a blended instance is sorted like its source, unless it has an index of its own", () => {
  const { scene, material, mesh } = nullScene();
  new MToonPlugin(Object.assign(material, { alpha: 0.5 }));
  mesh.alphaIndex = 2501;
  const instances = [mesh.createInstance("plain"), Object.assign(mesh.createInstance("own"), { alphaIndex: 7 })];
  const { renderingManager } = scene;
  for (const instance of instances) renderingManager.dispatch(instance.subMeshes[0]);
  scene.onBeforeRenderingGroupObservable.notifyObservers({ renderingManager, renderingGroupId: 0 });
  expect(instances.map(({ alphaIndex }) => alphaIndex)).toEqual([2501, 7]);
});

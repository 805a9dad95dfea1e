import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { expect, test } from "@jest/globals";
import { convertMaterials } from "../../src/materials/convertMaterials.js";
import { lostInConversion, toPbr } from "../../src/materials/toPbr.js";

const engine = new NullEngine();
// OpenPBRMaterial logs an error under any lower version.
engine._webGLVersion = 2;
const scene = new Scene(engine);
const map = () => new Texture(null, scene);
const standard = (values = {}) => Object.assign(new StandardMaterial("coat", scene), values);
const box = (material) => Object.assign(CreateBox("box", {}, scene), { material });

test("a StandardMaterial keeps its maps and state, with linear colours and a lobe as wide", () => {
  const [diffuseTexture, opacityTexture] = [map(), map()];
  const diffuseColor = new Color3(0.5, 1, 0);
  const pbr = toPbr("Test", standard({ diffuseTexture, opacityTexture, diffuseColor, specularPower: 30, zOffset: 2 }));
  expect([pbr.name, pbr.zOffset, pbr.metallic, pbr.needAlphaBlending()]).toEqual(["coat", 2, 0, true]);
  expect(pbr.albedoTexture).toBe(diffuseTexture);
  expect(pbr.opacityTexture).toBe(opacityTexture);
  expect(pbr.albedoColor.r).toBeCloseTo(0.5 ** 2.2);
  expect(pbr.roughness).toBeCloseTo(0.5);
  expect(toPbr("Test", standard({ specularColor: Color3.Black() })).metallicF0Factor).toBe(0);
});

test("emission is tinted by the diffuse map, and is all that an unlit material shows", () => {
  const values = { diffuseTexture: map(), emissiveColor: Color3.Red() };
  expect(toPbr("Test", standard(values)).emissiveTexture).toBe(values.diffuseTexture);
  expect(toPbr("Test", standard({ ...values, useEmissiveAsIllumination: true })).emissiveTexture).toBeNull();
  const unlit = toPbr("Test", standard({ ...values, disableLighting: true }));
  expect([unlit.unlit, ...unlit.albedoColor.asArray(), unlit.emissiveColor.r]).toEqual([true, 1, 0, 0, 0]);
});

test("an OpenPBRMaterial keeps its base, its layers and its opacity", () => {
  const values = { baseColor: new Color3(1, 0.5, 0), baseWeight: 0.5, baseMetalness: 0.25, specularRoughness: 0.7 };
  const open = Object.assign(new OpenPBRMaterial("open", scene), values, { coatWeight: 0.4, geometryOpacity: 0.5 });
  open.specularRoughnessTexture = map();
  const pbr = toPbr("Test", open);
  expect([...pbr.albedoColor.asArray(), pbr.metallic, pbr.roughness]).toEqual([0.5, 0.25, 0, 0.25, 0.7]);
  expect([pbr.clearCoat.isEnabled, pbr.clearCoat.intensity, pbr.sheen.isEnabled]).toEqual([true, 0.4, false]);
  expect([pbr.alpha, pbr.needAlphaBlending()]).toEqual([0.5, true]);
  expect(pbr.microSurfaceTexture).toBe(open.specularRoughnessTexture);
});

test("what cannot be converted is named", () => {
  expect(lostInConversion(standard())).toEqual([]);
  expect(lostInConversion(standard({ reflectionTexture: map() }))).toEqual(["reflectionTexture"]);
  expect(() => toPbr("Test", new ShaderMaterial("mine", scene, "mine"))).toThrow(/Test: material "mine" is a Shader/);
});

test("undoing restores the originals in MultiMaterials, through instances and on copies", () => {
  const [original, kept] = [standard({ diffuseTexture: map() }), new PBRMaterial("kept", scene)];
  const multi = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [kept, original, null] });
  const [plain, mixed, outsider] = [box(original), box(multi), box(original)];
  const conversion = convertMaterials("Test", [plain.createInstance("instance"), mixed]);
  const pbr = conversion.converted.get(original);
  const indices = (materials) => materials.map((each) => [original, pbr, kept, null].indexOf(each));
  expect(indices([plain.material, outsider.material, ...multi.subMaterials])).toEqual([1, 0, 2, 1, 3]);
  const copy = plain.clone();
  conversion.undo();
  expect(indices([plain.material, copy.material, ...multi.subMaterials])).toEqual([0, 0, 2, 0, 3]);
  expect([scene.materials.includes(pbr), scene.textures.includes(original.diffuseTexture)]).toEqual([false, true]);
});

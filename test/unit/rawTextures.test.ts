import { InternalTexture, InternalTextureSource } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { RawCubeTexture } from "@babylonjs/core/Materials/Textures/rawCubeTexture.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { expect, test } from "@jest/globals";
import { BakeFaceShadowTexture, CreateRampTexture, Dota2Plugin } from "../../plugins/index.js";
import { parseTexture, serializeTexture } from "../../src/parameters/textureSerialization.js";
import { nullScene } from "../support/nullScene.js";

test("generated textures are saved with their pixels by an engine that does not handle a lost context", () => {
  const { scene, mesh } = nullScene();
  scene.getEngine().doNotHandleContextLost = true;
  const ramp = CreateRampTexture("ramp", [{ position: 0, color: Color3.Red() }], scene);
  for (const texture of [ramp, BakeFaceShadowTexture("face", mesh)]) {
    const saved = serializeTexture(texture);
    expect(saved.pixels).toEqual(expect.any(String));
    expect(serializeTexture(parseTexture(saved, scene, "")).pixels).toBe(saved.pixels);
  }
});

test("raw cubes and volumes are saved with their pixels, unless they came from a file", () => {
  const { scene, material } = nullScene();
  // NullEngine makes neither kind.
  const engine = scene.getEngine();
  const create = (source, fields) => Object.assign(new InternalTexture(engine, source), fields);
  engine.createRawTexture3D = (_bufferView, width, height, depth, format) =>
    create(InternalTextureSource.Raw3D, { _bufferView, width, height, depth, format, type: 0, is3D: true });
  engine.createRawCubeTexture = (_bufferViewArray, width, format, type) =>
    create(InternalTextureSource.CubeRaw, { _bufferViewArray, width, height: width, format, type, isCube: true });

  const texels = Uint8Array.from({ length: 24 }, (_, at) => at);
  const faces = [0, 1, 2, 3, 4, 5].map((face) => Float32Array.of(face, 0.5, 2, 1));
  const saved = new Dota2Plugin(material, {
    colorWarpTexture: new RawTexture3D(texels, 1, 2, 3, 5, scene),
    cubeMapTexture: new RawCubeTexture(scene, faces, 1, 5, 1),
  }).serialize();
  const copy = new Dota2Plugin(new material.constructor("copy", scene));
  copy.parse(JSON.parse(JSON.stringify(saved)), scene, "");
  const { _bufferView, width, height, depth } = copy.colorWarpTexture.getInternalTexture();
  expect([[..._bufferView], width, height, depth]).toEqual([[...texels], 1, 2, 3]);
  expect(copy.cubeMapTexture.getInternalTexture()._bufferViewArray).toEqual(faces);

  const fromFile = Object.assign(new RawCubeTexture(scene, faces, 1, 5, 1), { url: "sky.hdr" });
  expect(serializeTexture(fromFile)).not.toHaveProperty("pixels");
});

import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { FromHalfFloat } from "@babylonjs/core/Misc/textureTools.js";
import { expect, test } from "@jest/globals";
import { irisesIn } from "../../plugins/eye/findIrises.js";
import { distanceTo } from "../../plugins/face/distanceField.js";
import { findHead } from "../../plugins/face/head.js";
import {
  BakeFaceShadowTexture,
  EyePlugin,
  FacePlugin,
  MergeFaceShadowMasksAsync,
  OnCharacterMaterialErrorObservable,
} from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";

/** A head of radius 1 at y = 5 with its nose toward +z, on a neck and shoulders. */
function bust(scene) {
  const at = (mesh, y, z = 0) => Object.assign(mesh, { position: new Vector3(0, y, z) });
  return Mesh.MergeMeshes([
    at(CreateSphere("skull", { diameter: 2, segments: 12 }, scene), 5),
    at(CreateSphere("nose", { diameter: 0.3, segments: 8 }, scene), 4.7, 1),
    at(CreateCylinder("neck", { diameter: 0.8, height: 2 }, scene), 3.5),
    at(CreateCylinder("chest", { diameter: 4, height: 3 }, scene), 1.5),
  ]);
}

test.each([
  ["as it is", Matrix.Identity()],
  ["facing −z, in centimetres", Matrix.RotationY(Math.PI).multiply(Matrix.Scaling(100, 100, 100))],
  ["facing x, tiny", Matrix.RotationY(Math.PI / 2).multiply(Matrix.Scaling(0.001, 0.001, 0.001))],
])("a head is found on a bust %s", (_, transform) => {
  const mesh = bust(nullScene().scene).bakeTransformIntoVertices(transform);
  const toHead = transform.multiply(findHead("test", mesh, {}).toHead);
  const place = (...point) => Vector3.TransformCoordinates(new Vector3(...point), toHead);
  expect(place(0, 5, 0).length()).toBeLessThan(0.15);
  expect(Vector3.Distance(place(0, 5, 1), new Vector3(0, 0, 1))).toBeLessThan(0.15);
});

test("a mesh that an exporter left on its back is stood up by its node", () => {
  const { scene } = nullScene();
  const mesh = bust(scene).bakeTransformIntoVertices(Matrix.RotationX(Math.PI / 2));
  mesh.rotation.x = -Math.PI / 2;
  mesh.parent = new TransformNode("__root__", scene);
  const { toHead, nose } = findHead("test", mesh, {});
  expect(Vector3.TransformCoordinates(new Vector3(0, 0, 6), toHead).y).toBeCloseTo(1, 0.5);
  expect(nose).toBeCloseTo(-0.3, 0.8);
});

test("the baked nose shades the far cheek before the head's own terminator gets there", () => {
  const texture = BakeFaceShadowTexture("map", bust(nullScene().scene)).getInternalTexture();
  const { width, height, _bufferView: texels } = texture;
  const threshold = (azimuth, y) =>
    Math.PI *
    FromHalfFloat(
      texels[Math.floor((y / 3.2 + 0.5) * height) * width + Math.floor((azimuth / (2 * Math.PI) + 0.5) * width)],
    );
  expect(threshold(-0.15, 0.7)).toBeCloseTo(Math.PI / 2 - 0.15, 1);
  expect(threshold(-0.15, -0.27)).toBeLessThan(Math.PI / 2 - 0.5);
  expect(threshold(0.15, -0.27)).toBeGreaterThan(Math.PI / 2);
});

test("the distance transform equals a search of all pairs", () => {
  const mask = Uint8Array.from({ length: 13 * 7 }, (_, texel) => +((texel * texel) % 29 === 7));
  const apart = (a, b) => Math.hypot((a % 13) - (b % 13), Math.floor(a / 13) - Math.floor(b / 13));
  const nearest = (texel) => Math.min(...[...mask].map((value, other) => (value ? apart(texel, other) : Infinity)));
  expect([...distanceTo(mask, 1, 13)]).toEqual([...mask].map((_, texel) => expect.closeTo(nearest(texel) - 0.5)));
});

test("irises are found as a pair with their highlights, and a dark square is not one", () => {
  const picture = (isDark) => {
    const data = new Uint8Array(4 * 128 * 128).map((_, at) =>
      at % 4 < 3 && isDark((at >> 2) % 128, at >> 9) ? 30 : 255,
    );
    return { width: 128, height: 128, data };
  };
  const inEye = (x, y) => Math.hypot((x - 31.5) / 16, (y - 63.5) / 24) < 1 && Math.hypot(x - 28, y - 70) > 4;
  const shape = { v: 0.5, halfWidth: 0.125, halfHeight: 0.1875, hasHighlight: true };
  expect(irisesIn(picture((x, y) => inEye(x % 64, y)))).toEqual([0.25, 0.75].map((u) => ({ u, ...shape })));
  expect(irisesIn(picture((x, y) => x > 40 && x < 90 && y > 40 && y < 90))).toEqual([]);

  // As VRoid paints them: pale toward the bottom, with a pupil, on a transparent black ground.
  const cutOut = (paint) => ({
    ...picture(() => false),
    data: new Uint8Array(4 * 128 * 128).map((_, at) => {
      const radius = Math.hypot((((at >> 2) % 64) - 31.5) / 16, ((at >> 9) - 63.5) / 24);
      return radius >= 1 ? 0 : at % 4 === 3 ? 255 : paint(radius, at >> 9);
    }),
  });
  const irises = irisesIn(cutOut((radius, y) => (radius < 0.4 ? 5 : y + 20)));
  expect(irises).toEqual([0.25, 0.75].map((u) => ({ u, ...shape })));
  expect(irisesIn(cutOut(() => 255))).toEqual([]);
});

test("bad input is named", async () => {
  const { mesh, material, texture, defines } = nullScene();
  expect(() => BakeFaceShadowTexture("map", material)).toThrow("mesh must be a Mesh with vertices");
  expect(() => BakeFaceShadowTexture("map", mesh, { forward: Vector3.Up() })).toThrow("two different directions");
  await expect(MergeFaceShadowMasksAsync("map", [])).rejects.toThrow("1 to 32 textures");
  await expect(MergeFaceShadowMasksAsync("map", ["a.png"])).rejects.toThrow("needs a 2d texture");
  await expect(MergeFaceShadowMasksAsync("map", [texture(), texture()], [30, 60])).rejects.toThrow("radians");
  const reported = [];
  const observer = OnCharacterMaterialErrorObservable.add((error) => reported.push(error.message));
  new FacePlugin(material, { shadowTexture: texture() });
  new EyePlugin(material);
  defines();
  observer.remove();
  expect(reported).toEqual([
    expect.stringContaining("need a lighting model"),
    expect.stringContaining("no albedoTexture"),
  ]);
});

test("a face follows a skeleton that its mesh is given later", () => {
  const { scene, material, mesh } = nullScene();
  const face = new FacePlugin(material);
  face.beforeBind(mesh.subMeshes[0]);
  const skeleton = (mesh.skeleton = new Skeleton("rig", "rig", scene));
  new Bone("Head", skeleton, null, Matrix.Identity()).position = new Vector3(0, 2, 0);
  skeleton.prepare(true);
  face.beforeBind(mesh.subMeshes[0]);
  expect(face.internals.values.boneWorld.getTranslation().y).toBeCloseTo(2);
});

import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { findHead } from "../../plugins/face/head.js";
import { ApplyLook, BakeFringeTextureAsync } from "../../plugins/index.js";
import { findRoles } from "../../plugins/parts/index.js";
import { nullScene } from "../support/nullScene.js";

const joints = { Hips: [0, 1, 0], Hand: [0.6, 1.3, 0], Head: [0, 1.56, 0], LeftEye: [0.04, 1.62, 0.08] };
/** For each part: its bone, its middle and its diameters. The head is a ball of radius 0.1 at y = 1.6, facing +z. */
const parts = {
  torso: ["Hips", [0, 1.1, 0], [0.4, 0.8, 0.3]],
  face: ["Head", [0, 1.6, 0], [0.2, 0.2, 0.2]],
  eyes: ["LeftEye", [0.04, 1.62, 0.08], [0.02, 0.02, 0.02]],
  mouth: ["Head", [0, 1.55, 0.06], [0.04, 0.02, 0.03]],
  hair: ["Head", [0, 1.64, -0.05], [0.24, 0.24, 0.26]],
  blade: ["Hand", [0.7, 1.3, 0], [0.2, 0.2, 0.02]],
};

/** @param isPacked gives each mesh a space and a skeleton of its own, as quantising does */
function figure(nameOf, isPacked = false) {
  const { scene } = nullScene();
  const root = new Mesh("__root__", scene);
  const parents = { Hand: "Hips", Head: "Hips", LeftEye: "Head" };
  const offsetOf = (name) =>
    Vector3.FromArray(joints[name]).subtract(Vector3.FromArray(joints[parents[name]] ?? [0, 0, 0]));
  const nodes = {};
  for (const name in joints) {
    nodes[name] = Object.assign(new TransformNode(name, scene), {
      parent: nodes[parents[name]] ?? root,
      position: offsetOf(name),
    });
  }
  const meshes = Object.entries(parts).map(([part, [joint, middle, [diameterX, diameterY, diameterZ]]], index) => {
    const packing = isPacked
      ? Matrix.Scaling(2 + index, 2 + index, 2 + index).setTranslationFromFloats(0, -index, 1)
      : Matrix.Identity();
    const mesh = CreateSphere(nameOf(part, index), { diameterX, diameterY, diameterZ, segments: 8 }, scene);
    mesh.bakeTransformIntoVertices(Matrix.Translation(...middle).multiply(packing));
    const skeleton = new Skeleton("rig", "rig", scene);
    const bones = {};
    for (const name in joints) {
      const local = Matrix.Translation(...offsetOf(name).asArray());
      const bind = parents[name] ? local : local.multiply(packing);
      bones[name] = new Bone(name, skeleton, bones[parents[name]], local.clone(), local, bind);
      bones[name].linkTransformNode(nodes[name]);
    }
    const each = (value) => new Float32Array(4 * mesh.getTotalVertices()).map((_, at) => (at % 4 ? 0 : value));
    mesh.setVerticesData("matricesIndices", each(bones[joint].getIndex()));
    mesh.setVerticesData("matricesWeights", each(1));
    return Object.assign(mesh, { skeleton, parent: root, material: new PBRMaterial(mesh.name, scene), packing });
  });
  return { scene, root, nodes, meshes };
}

const rolesOf = (meshes) => findRoles(meshes).map(({ role }) => role);
const found = [null, "face", "eyes", "mouth", "hair", null];

test.each([
  ["Chair", null],
  ["WaterSurface", null],
  ["Splash", null],
  ["Brown", null],
  ["Clock_Face", null],
  ["HeadLight", null],
  ["HairBand", null],
  ["眼鏡", null],
  ["N00_000_00_FaceEyeline_00_FACE (Instance)", "brows"],
  ["N00_000_00_Body_00_SKIN", "skin"],
  ["EyeLashes.001", "brows"],
  ["wolf3d_TEETH", "mouth"],
  ["Hair_Light", "hair"],
  ["前髪", "hair"],
  ["Ｆａｃｅ", "face"],
  ["Claws", "claws"],
  ["GoldCrown", "metal"],
])("the name %s gives the role %s", (name, role) => {
  const { mesh, material } = nullScene();
  material.name = name;
  expect(rolesOf([mesh])).toEqual([role]);
});

test("metalness marks metal, but glTF's defaults do not", () => {
  const { mesh, material } = nullScene();
  Object.assign(material, { name: "a", metallic: 1, roughness: 1 });
  expect(rolesOf([mesh])).toEqual([null]);
  material.roughness = 0.3;
  expect(findRoles([mesh])[0]).toMatchObject({ role: "metal", reason: "its material is metallic" });
  material.albedoColor.set(0.04, 0.04, 0.04);
  expect(rolesOf([mesh])).toEqual([null]);
});

test.each([false, true])("a rigged figure's parts are found without names, in any pose (packed: %s)", (isPacked) => {
  const { root, nodes, meshes } = figure((_, index) => `Object.${index}`, isPacked);
  nodes.Head.rotation.y = 2;
  root.rotation.x = 1;
  expect(rolesOf(meshes)).toEqual(found);
});

test("on four legs, what is small on the head is the nose or the eyes", () => {
  const { root, meshes } = figure((_, index) => `Object.${index}`);
  // The hips go far behind the head, and the small parts stay where they are.
  for (const { skeleton } of meshes) {
    const [hips, , head, eye] = skeleton.bones;
    hips.setRestMatrix(Matrix.Translation(0, 1.5, -2));
    head.setRestMatrix(Matrix.Translation(0, 0.06, 2));
    eye.name = "Ear";
  }
  meshes[3].bakeTransformIntoVertices(Matrix.Translation(0, 0, 0.06));
  expect(rolesOf(root.getChildMeshes())).toEqual([null, null, "eyes", "nose", null, null]);
});

test("what is named like a face but held in the hand is none", () => {
  const { meshes } = figure((part) => (part === "blade" ? "Axe_Head" : part));
  expect(rolesOf(meshes)).toEqual(found);
});

test("the head and the fringe are the same after packing, and in any pose", async () => {
  const measure = async (isPacked) => {
    const { nodes, meshes } = figure((part) => part, isPacked);
    if (isPacked) nodes.Head.rotation.x = 1;
    const [, face, eyes, , hair] = meshes;
    const toHead = eyes.packing.multiply(findHead("test", eyes, {}).toHead);
    const fringe = (await BakeFringeTextureAsync("fringe", face, hair)).getInternalTexture()._bufferView;
    return { eye: Vector3.TransformCoordinates(Vector3.FromArray(joints.LeftEye), toHead), fringe };
  };
  const [plain, packed] = [await measure(false), await measure(true)];
  expect(Vector3.Distance(plain.eye, new Vector3(0.4, 0.2, 0.8))).toBeLessThan(0.2);
  expect(Vector3.Distance(plain.eye, packed.eye)).toBeLessThan(1e-3);
  const covered = plain.fringe.filter(Boolean).length;
  expect(covered).toBeGreaterThan(1000);
  expect(plain.fringe.filter((value, at) => !value !== !packed.fringe[at]).length).toBeLessThan(covered / 100);
});

test("a look inside an AssetContainer equals one in the scene, and a bake that arrives undoes no edit", async () => {
  const apply = async (isContained) => {
    const { scene, root, nodes, meshes } = figure((part) => part);
    const container = Object.assign(new AssetContainer(scene), {
      meshes: [root, ...meshes],
      transformNodes: Object.values(nodes),
    });
    if (isContained) container.removeAllFromScene();
    ApplyLook(root, "anime");
    const pluginOf = ({ material }, name) => material.pluginManager.getPlugin(name);
    pluginOf(meshes[0], "ToonPlugin").bands = 5;
    await new Promise((resolve) => setTimeout(resolve));
    expect(pluginOf(meshes[0], "ToonPlugin").bands).toBe(5);
    const faces = meshes.map((mesh) => pluginOf(mesh, "FacePlugin"));
    return faces.map((face) => !!face?.fringeTexture && face.shadowTexture === faces[1].shadowTexture);
  };
  const onFace = [false, true, true, true, false, false];
  expect([await apply(false), await apply(true)]).toEqual([onFace, onFace]);
});

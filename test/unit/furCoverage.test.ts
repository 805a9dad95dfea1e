import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { fitCoat } from "../../plugins/fur/coverage.js";
import { ApplyLook, CreateFur, Fur } from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";

function animal() {
  const { scene } = nullScene();
  const root = new TransformNode("animal", scene);
  const ball = (name, diameter, x = 0) => {
    const mesh = Object.assign(CreateSphere(name, { diameter, segments: 8 }, scene), { parent: root });
    mesh.position.x = x;
    return Object.assign(mesh, { material: new PBRMaterial(name, scene) });
  };
  const eyes = Mesh.MergeMeshes([ball("Eyes", 0.2, -0.4), ball("Eyes", 0.2, 0.4)]);
  eyes.parent = root;
  const meshes = [
    ball("Coat", 2, 1),
    ball("Tail", 1),
    eyes,
    ball("Teeth", 0.1),
    ball("Claws", 0.1),
    ball("SteelCollar", 1),
  ];
  return { scene, root, meshes, furry: () => meshes.filter((mesh) => Fur.Get(mesh)).map(({ name }) => name) };
}

test.each([
  [{}, ["Coat", "Tail"]],
  [{ exclude: "t*l" }, ["Coat"]],
  [{ include: ["metal", "Tail"] }, ["Tail", "SteelCollar"]],
  [{ include: "*", exclude: ["eyes", "mouth", "nose"] }, ["Coat", "Tail", "Claws", "SteelCollar"]],
])("%j puts fur on %j", (options, expected) => {
  const { root, furry } = animal();
  CreateFur("fur", { source: root, ...options });
  expect(furry()).toEqual(expected);
});

test("a look leaves the same parts bare, and a part that is asked for alone gets fur", () => {
  const { root, meshes, furry } = animal();
  ApplyLook(root, { fur: {} });
  CreateFur("fur", { source: meshes[5] });
  expect(furry()).toEqual(["Coat", "Tail", "SteelCollar"]);
});

test("a choice that matches nothing, or leaves nothing, is refused", () => {
  const { root, furry } = animal();
  expect(() => CreateFur("fur", { source: root, exclude: "Tale" })).toThrow(
    'exclude has "Tale", which matches nothing',
  );
  expect(() => CreateFur("fur", { source: root, include: 3 })).toThrow("include has 3");
  expect(() => CreateFur("fur", { source: root, exclude: "*" })).toThrow("is left to grow on");
  expect(furry()).toEqual([]);
});

test("each eye gets a clearing in the coat's own space, also as a part of one mesh", () => {
  const { scene, root, meshes } = animal();
  const balls = (x) => [x - 0.4, 0, 0, 0.1, x + 0.4, 0, 0, 0.1].map((value) => expect.closeTo(value, 2));
  expect(fitCoat(root, meshes).get(meshes[0]).clearings).toEqual(balls(-1));
  const whole = Mesh.MergeMeshes([meshes[1], meshes[2]], true, false, undefined, true);
  whole.subMeshes.forEach((subMesh, index) => (subMesh.materialIndex = index));
  whole.material = Object.assign(new MultiMaterial("both", scene), {
    subMaterials: ["Tail", "Eyes"].map((name) => new PBRMaterial(name, scene)),
  });
  expect(fitCoat(whole, [whole]).get(whole)).toMatchObject({ bare: [1], clearings: balls(0) });
});

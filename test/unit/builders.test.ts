import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import {
  CreateEdgeLines,
  CreateFurShellMesh,
  CreateHairCards,
  CreateHairStrands,
  CreateRampTexture,
  ToonOutlineRenderer,
} from "../../plugins/index.js";
import { Gusts } from "../../src/gusts.js";
import { nullScene } from "../support/nullScene.js";

const strands = [[0, 0.5, 0, 0, 1, 0.2]];
const builders = {
  CreateEdgeLines: (source, scene?) => CreateEdgeLines("made", { source, creaseAngle: 0.1 }, scene),
  CreateFurShellMesh: (source, scene?) => CreateFurShellMesh("made", { source, shellCount: 2 }, scene),
  CreateHairCards: (skin, scene?) => CreateHairCards("made", { strands, skin, atlasSize: 64 }, scene),
  CreateHairStrands: (skin, scene?) => CreateHairStrands("made", { strands, skin }, scene),
};

test.each(Object.entries(builders))("%s builds in its mesh's scene, and its material goes with it", (name, build) => {
  const { scene, mesh } = nullScene();
  // NullEngine has no 3D textures.
  scene.getEngine().createRawTexture3D = () => scene.getEngine().createRawTexture(null, 1, 1, 5, false, false, 2);
  const later = nullScene().scene;
  expect(() => build(mesh, later)).toThrow(`${name}: "ball" belongs to another scene`);
  expect(() => build(mesh, {})).toThrow(`${name}: needs a Scene`);

  const made = build(mesh);
  const { material } = made;
  expect(made.getScene()).toBe(scene);
  const copy = made.clone("copy");
  made.dispose();
  expect(scene.materials).toContain(material);
  copy.dispose();
  expect(scene.materials.map((each) => each.name)).toEqual(["skin"]);
  expect(scene.textures.filter((each) => each.name.startsWith("made"))).toEqual([]);
});

test("a ramp without a scene goes to the latest", () => {
  const { scene } = nullScene();
  expect(CreateRampTexture("ramp", [{ position: 0, color: Color3.White() }]).getScene()).toBe(scene);
});

test("the outline renderer names a node that should be a list, and a missing node", () => {
  const { scene, mesh } = nullScene();
  const outlines = new ToonOutlineRenderer(scene);
  expect(() => outlines.addMeshes(mesh as never)).toThrow('needs a list of meshes, not Mesh "ball"');
  expect(() => outlines.removeMeshes([null])).toThrow("needs a list of meshes");
  expect(() => outlines.removeMesh(null)).toThrow("needs a mesh or another node, not null");
});

test("gusts follow the scene's time, and a new frequency moves on from the phase that they had", () => {
  const { scene } = nullScene();
  scene.getAnimationRatio = () => 6;
  const gusts = new Gusts(scene);
  const turnsAfterFrame = (windFrequency, wind = Vector3.Right()) => {
    scene.onBeforeRenderObservable.notifyObservers(scene);
    return gusts.phaseOf({ wind, windFrequency }) / (2 * Math.PI);
  };
  expect(turnsAfterFrame(1)).toBeCloseTo(0.1);
  expect(turnsAfterFrame(3)).toBeCloseTo(0.4);
  expect(turnsAfterFrame(3, Vector3.Zero())).toBeCloseTo(0.4);
  scene.animationTimeScale = 0.5;
  expect(turnsAfterFrame(2)).toBeCloseTo(0.5);
  scene.animationsEnabled = false;
  expect(turnsAfterFrame(2)).toBeCloseTo(0.5);
});

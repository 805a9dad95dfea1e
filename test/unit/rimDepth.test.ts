import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import { expect, test } from "@jest/globals";
import { RimPlugin } from "../../plugins/index.js";
import { nullScene } from "../support/nullScene.js";

function rimScene() {
  const { scene, material, defines } = nullScene();
  scene.getEngine().getCaps().textureFloatRender = true;
  const rim = new RimPlugin(material, { width: 4 });
  const addCamera = () => (scene.activeCamera = new FreeCamera("camera", Vector3.Zero(), scene));
  /** The part of a frame that concerns the rim. Gives whether its shader reads a live depth map. */
  const frame = () => {
    scene.onBeforeCameraRenderObservable.notifyObservers(scene.activeCamera);
    return defines().RIM_DEPTH && !!rim.internals.values.depth.getInternalTexture();
  };
  const countRenderers = () => Object.keys(scene._depthRenderer).length;
  return { scene, material, defines, rim, addCamera, frame, countRenderers };
}

test("the depth map goes while the rim is off, and returns with it", () => {
  const { rim, addCamera, frame, countRenderers } = rimScene();
  addCamera();
  const states = [true, false, true].map((isEnabled) => {
    rim.isEnabled = isEnabled;
    return [frame(), countRenderers()];
  });
  expect(states).toEqual([[true, 1], [false, 0], [true, 1]]); // prettier-ignore
});

test("a rim keeps its depth map while its material waits outside the scene, and not once that is disposed", () => {
  const { scene, material, addCamera, frame, countRenderers } = rimScene();
  addCamera();
  frame();
  scene.removeMaterial(material);
  frame();
  scene.addMaterial(material);
  expect(frame()).toBe(true);
  material.dispose();
  scene.onBeforeCameraRenderObservable.notifyObservers(scene.activeCamera);
  expect(countRenderers()).toBe(0);
});

test("a rim whose shader was chosen before there was a camera gets its depth map", () => {
  const { defines, addCamera, frame } = rimScene();
  expect(defines().RIM_DEPTH).toBe(false);
  addCamera();
  expect(frame()).toBe(true);
});

test("a disposed camera's depth map is freed", () => {
  const { addCamera, frame, countRenderers } = rimScene();
  const first = addCamera();
  frame();
  addCamera();
  frame();
  expect(countRenderers()).toBe(2);
  first.dispose();
  expect(countRenderers()).toBe(1);
});

// An application as users write it: deep imports, and nothing of Babylon's that it does not name.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CreateRampTexture, RimPlugin, ToonOutlineRenderer, ToonPlugin } from "babylon-character-materials";

/** @returns the colours along the middle row of the picture */
async function draw(backend: string): Promise<string[]> {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const engine = backend === "webgpu" ? new WebGPUEngine(canvas, { antialias: false }) : new Engine(canvas, false);
  if (engine instanceof WebGPUEngine) await engine.initAsync();
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 1);
  new FreeCamera("camera", new Vector3(0, 0, -4), scene);
  new DirectionalLight("sun", new Vector3(-1, 0, 0), scene).intensity = Math.PI;

  const material = new PBRMaterial("skin", scene);
  const stops = [Color3.Blue(), Color3.Green()].map((color) => ({ position: 0.5, color }));
  new ToonPlugin(material, { rampTexture: CreateRampTexture("ramp", stops, scene) });
  new RimPlugin(material).intensity = 0;
  const mesh = CreateSphere("ball", { diameter: 2 }, scene);
  mesh.material = material.clone("copy");
  new ToonOutlineRenderer(scene).addMesh(mesh, { width: 3, color: Color3.Red() });

  await scene.whenReadyAsync();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  const context = new OffscreenCanvas(64, 64).getContext("2d")!;
  context.drawImage(canvas, 0, 0);
  const row = context.getImageData(0, 32, 64, 1).data;
  return Array.from({ length: 64 }, (_, x) => row.slice(4 * x, 4 * x + 3).join());
}

Object.assign(window, { draw });

import "@babylonjs/core/Animations/animatable.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { FilesInputStore } from "@babylonjs/core/Misc/filesInputStore.js";
import type { Node } from "@babylonjs/core/node.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { RimPlugin, ToonOutlineRenderer, ToonPlugin } from "../plugins/index.js";
import { CreateDemoCharacter } from "./models/character/index.js";

const status = document.querySelector("#status")!;
const engine = new Engine(document.querySelector("canvas"), true, { stencil: true }, true);
const scene = new Scene(engine);
scene.clearColor = new Color4(0.8, 0.85, 0.92, 1);
const camera = new ArcRotateCamera("camera", -1.4, 1.45, 3, Vector3.Zero(), scene);
camera.attachControl();
new DirectionalLight("sun", new Vector3(-0.7, -0.6, 0.6), scene).intensity = 2.4;
new HemisphericLight("sky", Vector3.Up(), scene).intensity = 0.45;
const outlines = new ToonOutlineRenderer(scene);

function dress(root: Node): void {
  for (const material of new Set(root.getChildMeshes().flatMap((mesh) => mesh.material ?? []))) {
    new ToonPlugin(material);
    new RimPlugin(material, { side: "lit" });
  }
  outlines.addMesh(root, { width: 0.003, units: "viewport", albedoMix: 1 });
  const { min, max } = root.getHierarchyBoundingVectors();
  const size = Vector3.Distance(min, max);
  camera.target = Vector3.Center(min, max);
  Object.assign(camera, { fov: 0.5, radius: 2 * size, minZ: size / 20, maxZ: size * 50, wheelDeltaPercentage: 0.01 });
}

const character = CreateDemoCharacter(scene);
character.animationGroups[0].play(true);
dress(character.root);
let removeModel = () => character.root.dispose(false, true);

async function open(files: File[]): Promise<void> {
  const model = files.find((file) => /\.(glb|gltf)$/i.test(file.name));
  if (!model) throw new Error("Drop a .glb file, or a .gltf file together with its buffers and textures.");
  for (const file of files) FilesInputStore.FilesToLoad[file.name.toLowerCase()] = file;
  const container = await LoadAssetContainerAsync(model, scene, { rootUrl: "file:" });
  dress(container.meshes[0]);
  removeModel();
  container.addAllToScene();
  removeModel = () => container.dispose();
  status.textContent = model.name;
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open([...event.dataTransfer!.files]).catch((error: Error) => (status.textContent = error.message));
});
addEventListener("resize", () => engine.resize());
scene.executeWhenReady(() => (status.textContent = "Drop a glTF file here."));
engine.runRenderLoop(() => scene.render());

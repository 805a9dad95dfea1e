// Fur in a breeze. It takes its colour from the mesh's own material; a loaded model's root works as a source too.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1, 4.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const collar = BABYLON.MeshBuilder.CreateTorus("collar", { diameter: 2, thickness: 0.7, tessellation: 48 });
  collar.material = new BABYLON.PBRMaterial("collar", scene);
  Object.assign(collar.material, { albedoColor: new BABYLON.Color3(0.8, 0.42, 0.18), metallic: 0, roughness: 0.5 });

  CharacterMaterials.CreateFur("coat", { source: collar, length: 0.25, wind: new BABYLON.Vector3(0.3, 0, 0) }, scene);
  return scene;
};

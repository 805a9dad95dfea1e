// Hand-drawn lines along creases and the silhouette.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.3, 4.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const gem = BABYLON.MeshBuilder.CreatePolyhedron("gem", { type: 2, size: 1.2 });
  gem.material = new BABYLON.PBRMaterial("gem", scene);
  Object.assign(gem.material, { albedoColor: new BABYLON.Color3(0.9, 0.75, 0.4), metallic: 0, roughness: 0.7 });

  scene.clearColor = new BABYLON.Color4(0.9, 0.88, 0.82, 1);
  const outlines = new CharacterMaterials.ToonOutlineRenderer(scene);
  outlines.addMesh(gem, { method: "edges", width: 3, creaseAngle: Math.PI / 4, wobble: 1, widthVariation: 0.5 });
  return scene;
};

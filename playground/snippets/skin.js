// Light that spreads under skin and comes through a thin part. A world unit is a centimetre here.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.3, 4.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.5, -0.2), scene).intensity = 3;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.2;

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 0.8, tube: 0.22, radialSegments: 160 });
  knot.material = new BABYLON.PBRMaterial("knot", scene);
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.6, 0.36, 0.27), metallic: 0, roughness: 0.5 });

  new CharacterMaterials.SkinPlugin(knot.material, { metersPerUnit: 0.01, poreStrength: 0.5 });
  return scene;
};

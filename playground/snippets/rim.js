// A back light's rim on plain PBR.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.3, 4.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 0.8, tube: 0.28, radialSegments: 160 });
  knot.material = new BABYLON.PBRMaterial("knot", scene);
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.1, 0.08, 0.25), metallic: 0, roughness: 0.7 });

  new CharacterMaterials.RimPlugin(knot.material, {
    color: new BABYLON.Color3(0.3, 0.8, 1),
    side: "backlight",
    power: 2,
    softness: 0.1,
  });
  return scene;
};

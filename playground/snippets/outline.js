// An outline that keeps its width in pixels and takes its colour from the surface.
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
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.3, 0.7, 0.5), metallic: 0, roughness: 0.7 });

  scene.clearColor = new BABYLON.Color4(0.9, 0.88, 0.82, 1);
  new CharacterMaterials.ToonOutlineRenderer(scene).addMesh(knot, { width: 3, albedoMix: 1 });
  return scene;
};

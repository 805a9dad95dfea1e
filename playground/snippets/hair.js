// Auburn hair, from its pigments. The strands run down the mesh.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.4, 3.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.4, -0.6, 0.8), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const bob = BABYLON.MeshBuilder.CreateSphere("bob", {
    diameter: 2,
    slice: 0.75,
    sideOrientation: BABYLON.Mesh.DOUBLESIDE,
  });
  bob.material = new BABYLON.PBRMaterial("bob", scene);
  Object.assign(bob.material, { albedoColor: new BABYLON.Color3(1, 1, 1), metallic: 0, roughness: 0.7 });

  new CharacterMaterials.HairPlugin(bob.material, { model: "dEon", eumelanin: 0.4, pheomelanin: 1.5 });
  return scene;
};

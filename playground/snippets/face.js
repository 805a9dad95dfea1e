// A face's shadow as it is drawn: one clean edge, however bumpy the mesh.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.57, 1.5, 4, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-1, -0.2, 0.3), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const head = BABYLON.MeshBuilder.CreateIcoSphere("head", { radius: 1, radiusY: 1.15, subdivisions: 4, flat: true });
  head.material = new BABYLON.PBRMaterial("head", scene);
  Object.assign(head.material, { albedoColor: new BABYLON.Color3(0.95, 0.68, 0.55), metallic: 0, roughness: 0.7 });

  new CharacterMaterials.ToonPlugin(head.material, { shadeColor: new BABYLON.Color3(0.8, 0.55, 0.6) });
  // On a real face, `forward` is found from the mesh. Set `roundness` to 0 to see the mesh's own shading.
  new CharacterMaterials.FacePlugin(head.material, { forward: new BABYLON.Vector3(0, 0, -1), roundness: 1 });
  return scene;
};

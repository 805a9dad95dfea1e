// An iris that lies below a cornea, with a catch-light. Orbit to see its depth.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.2, 1.4, 4, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.5, -0.5, 0.8), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const eye = BABYLON.MeshBuilder.CreateDisc("eye", { radius: 1.4 });
  eye.material = new BABYLON.PBRMaterial("eye", scene);
  Object.assign(eye.material, { albedoColor: new BABYLON.Color3(1, 1, 1), metallic: 0, roughness: 0.7 });

  const texture = new BABYLON.DynamicTexture("eye", 256, scene);
  const context = texture.getContext();
  for (const [radius, color] of [
    [200, "#fff"],
    [80, "#123a4a"],
    [72, "#2fa3b5"],
    [26, "#06141c"],
  ]) {
    context.fillStyle = color;
    context.beginPath();
    context.arc(128, 128, radius, 0, 2 * Math.PI);
    context.fill();
  }
  texture.update();
  eye.material.albedoTexture = texture;

  new CharacterMaterials.EyePlugin(eye.material, { irisDepth: 0.4, pupilScale: 1.2 });
  return scene;
};

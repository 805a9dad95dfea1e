// A polished metal from a picture of a ball.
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
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.5, 0.5, 0.5), metallic: 0, roughness: 0.7 });

  const texture = new BABYLON.DynamicTexture("matcap", 128, scene);
  const context = texture.getContext();
  const gradient = context.createRadialGradient(80, 40, 2, 64, 64, 64);
  ["#fff", "#f4b942", "#4a2408", "#ffd98a"].forEach((color, index) => gradient.addColorStop(index / 3, color));
  context.fillStyle = gradient;
  context.fillRect(0, 0, 128, 128);
  texture.update();

  new CharacterMaterials.MatcapPlugin(knot.material, { texture, blendMode: "mix" });
  return scene;
};

// Five instances of one knot: plain, selected, flashing, fading and dissolving.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.57, 1.3, 12, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 0.6, tube: 0.2, radialSegments: 120 });
  knot.material = new BABYLON.PBRMaterial("knot", scene);
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.1, 0.25, 0.6), metallic: 0, roughness: 0.6 });
  const [selected, hit, ghost, dying] = [-4.8, -2.4, 2.4, 4.8].map((x) => {
    const copy = knot.createInstance("copy");
    copy.position.x = x;
    return CharacterMaterials.CharacterEffects.Get(copy);
  });

  selected.selectionColor = BABYLON.Color3.Yellow();
  dying.dissolveDirection = BABYLON.Vector3.Down();
  scene.onBeforeRenderObservable.add(() => {
    const seconds = Date.now() / 1000;
    hit.flash = Math.max(1 - 4 * (seconds % 1), 0);
    ghost.fade = dying.dissolve = 0.5 - 0.5 * Math.cos(seconds);
  });
  return scene;
};

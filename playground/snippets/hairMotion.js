// Long hair on a head that turns and tilts in a breeze. On a loaded model, pass its mesh of hair cards to HairMotion.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.57, 1.4, 7, new BABYLON.Vector3(0, -1, 0), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.5, -0.6, 0.8), scene).intensity = 3;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;
  const head = BABYLON.MeshBuilder.CreateSphere("head", { diameter: 2 });

  // Each curve is combed over the head toward its back, and hangs from where the head is widest.
  const strands = Array.from({ length: 150 }, (_, curve) => {
    const turn = -0.7 + 4.54 * ((curve * 0.618) % 1);
    const start = 0.05 + curve / 130;
    return Array.from({ length: 16 }, (_, point) => {
      const along = start + 0.26 * point;
      const angle = Math.min(along, Math.PI / 2);
      const radius = 1 + 0.15 * Math.min(along - start, 1) * (1.4 - start);
      const out = radius * Math.sin(angle);
      return [out * Math.cos(turn), radius * Math.cos(angle) + angle - along, out * Math.sin(turn)];
    });
  });
  const options = { strands, skin: head, count: 5000, hair: { eumelanin: 0.5 } };
  const hair = CharacterMaterials.CreateHairStrands("hair", options, scene);
  new CharacterMaterials.HairMotion(hair, { wind: new BABYLON.Vector3(1, 0, 0.5) });

  let seconds = 0;
  scene.onBeforeRenderObservable.add(() => {
    seconds += (scene.deltaTime ?? 0) / 1000;
    head.rotation.set(0, 0.9 * Math.sin(2.5 * seconds) ** 3, 0.5 * Math.sin(0.9 * seconds) ** 3);
  });
  return scene;
};

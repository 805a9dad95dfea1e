// A tail of beads that swings behind a moving head. On a loaded model, list its bones or their nodes as the chains.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.57, 1.4, 4, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;
  const material = new BABYLON.PBRMaterial("clay", scene);
  Object.assign(material, { albedoColor: new BABYLON.Color3(0.95, 0.45, 0.25), metallic: 0, roughness: 0.7 });
  new CharacterMaterials.ToonPlugin(material);

  const head = Object.assign(BABYLON.MeshBuilder.CreateSphere("head", { diameter: 1.7 }), { material });
  head.position.y = 0.4;
  const beads = [];
  for (let index = 0; index < 7; index++) {
    const bead = BABYLON.MeshBuilder.CreateSphere("bead", { diameter: 0.36 - 0.03 * index });
    beads.push(Object.assign(bead, { material, parent: beads.at(-1) ?? head }));
    bead.position.set(index ? 0 : 1.05, index ? -0.28 : 0.1, 0);
  }
  new CharacterMaterials.SpringBones(head, {
    chains: [beads[0]],
    colliders: [{ node: head, radius: 0.85 }],
    hitRadius: 0.15,
  });

  const sway = new BABYLON.Animation("sway", "rotation.y", 60, BABYLON.Animation.ANIMATIONTYPE_FLOAT);
  sway.setKeys([0, 1.2, 1.2, 0, 0].map((value, index) => ({ frame: 30 * index, value })));
  scene.beginDirectAnimation(head, [sway], 0, 120, true);
  return scene;
};

// Five instances of one knot: plain, selected, flashing, fading and dissolving.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.57, 1.45, 8.5, BABYLON.Vector3.Zero(), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.8, -0.7, 0.5), scene).intensity = 2.6;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 0.6, tube: 0.2, radialSegments: 120 });
  knot.material = new BABYLON.PBRMaterial("knot", scene);
  Object.assign(knot.material, { albedoColor: new BABYLON.Color3(0.1, 0.25, 0.6), metallic: 0, roughness: 0.6 });
  const [selected, hit, ghost, dying] = [1, 3, 5, 7].map((eighth) => {
    const copy = knot.createInstance("copy");
    copy.position.set(2.6 * Math.cos((eighth * Math.PI) / 4), 2.6 * Math.sin((eighth * Math.PI) / 4), 0);
    return CharacterMaterials.CharacterEffects.Get(copy);
  });

  selected.selectionColor = BABYLON.Color3.Yellow();
  dying.dissolveDirection = BABYLON.Vector3.Down();
  const animate = (effects, name, frames, from, to) => {
    effects[name] = from;
    const loop = BABYLON.Animation.ANIMATIONLOOPMODE_YOYO;
    BABYLON.Animation.CreateAndStartAnimation(name, effects, name, 60, frames, from, to, loop, null, null, scene);
  };
  animate(hit, "flash", 20, 0.8, 0);
  animate(ghost, "fade", 120, 0.2, 1);
  animate(dying, "dissolve", 120, 0.2, 1);
  return scene;
};

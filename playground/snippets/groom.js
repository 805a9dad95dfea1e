// Thousands of strands from a few guide curves. Try CreateHairCards with the same options, or ParseHairFile for curves.
// Serve the package's dist/ folder at this address first: see docs/playground.md.
const scriptUrl = "http://127.0.0.1:8000/character-materials.js";

export const createScene = async function () {
  await BABYLON.Tools.LoadScriptAsync(scriptUrl);
  const scene = new BABYLON.Scene(engine);
  new BABYLON.ArcRotateCamera("camera", -1.4, 1.4, 5, new BABYLON.Vector3(0, -0.5, 0), scene).attachControl();
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-0.5, -0.6, 0.8), scene).intensity = 3;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up(), scene).intensity = 0.4;

  // Each guide starts near the crown, follows a ball of about radius 1, and falls from its equator.
  const strands = Array.from({ length: 120 }, (_, guide) => {
    const turn = guide * 2.4;
    const start = 0.05 + guide / 150;
    return Array.from({ length: 16 }, (_, point) => {
      const along = start + point * 0.17;
      const angle = Math.min(along, Math.PI / 2);
      const radius = 1 + 0.15 * (along - start) * (0.85 - start);
      const reach = radius * Math.sin(angle);
      return [reach * Math.cos(turn), radius * Math.cos(angle) - (along - angle), reach * Math.sin(turn)];
    });
  });

  const hair = { eumelanin: 0.3, pheomelanin: 1.5 };
  CharacterMaterials.CreateHairStrands("hair", { strands, count: 6000, curl: 3, curlRadius: 0.05, hair }, scene);
  return scene;
};

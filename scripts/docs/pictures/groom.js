const setup = `
  import { lightPortrait, loadGroom, standInHead } from "./test/support/page/groomAssets.js";
  import { CreateDemoHairstyle } from "./playground/models/hairstyle.ts";
  Object.assign(window, { lightPortrait, loadGroom, standInHead, CreateDemoHairstyle });`;

const scene = async (
  stage,
  { model, form = "Strands", view, species, hair: fibre = { eumelanin: 0.3 }, ...options },
) => {
  const groom = model ? { strands: await window.loadGroom(model) } : window.CreateDemoHairstyle(stage.scene).groom;
  if (model === "ponytail") window.standInHead(stage, groom.strands.slice(0, 3));
  const hair = { ...CM.HairSpecies[species], ...fibre };
  const mesh = CM[`CreateHair${form}`]("hair", { ...groom, hair, ...options }, stage.scene);
  window.lightPortrait(stage, mesh, { turn: 0.5, zoom: 1.02, ...view });
  // Each frame of strands is slow in software, so none is drawn before the shaders are ready.
  for (let frame = 0; frame < 2; frame++) {
    await stage.scene.whenReadyAsync();
    stage.render();
  }
  return stage.readCanvas();
};

const behind = { turn: 2.2 };
const auburn = { eumelanin: 0.6, pheomelanin: 1 };

export default [
  {
    name: "groom-forms",
    setup,
    scene,
    options: { width: 320, height: 360 },
    frames: [{}, { view: behind, hair: { eumelanin: 1.6 } }, { form: "Cards", view: behind, hair: auburn }],
  },
  {
    name: "groom-files",
    setup,
    scene,
    needsAssets: true,
    options: { size: 320 },
    frames: [
      { model: "ponytail", view: { turn: 1.3 } },
      { model: "mohawk", view: { turn: 1.6 }, hair: auburn },
      { model: "bear", view: { turn: 0.9, zoom: 1.15 }, species: "dog", hair: { eumelanin: 0.9 } },
    ],
  },
  {
    name: "groom-parameters",
    setup,
    scene,
    columns: 4,
    options: { size: 240 },
    frames: [
      { clumping: 0, noise: 0, lengthVariation: 0, view: behind },
      { clumping: 1, view: behind },
      { noise: 0.05, view: behind },
      { curl: 6, view: behind },
      { selfShadow: 0, view: { ...behind, light: 1.5 } },
      { dualScattering: 0, view: { ...behind, light: 1.5 } },
      { view: { ...behind, light: 1.5 } },
      { view: { ...behind, light: 2.7 } },
    ],
  },
];

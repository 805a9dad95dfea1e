import { ball, gltf, mtoon } from "../../../test/support/mtoonFiles.js";
import { headVrm1 } from "../../../test/support/mtoonHead.js";

async function portrait(stage, { source, isStock, turn = 0, view, toSun = [0.9, 0.35, 0.65] }) {
  const { scene } = stage;
  scene.clearColor = new B.Color4(0.36, 0.39, 0.46, 1);
  CM.RegisterMToonLoader();
  const { meshes } = await B.ImportMeshAsync(source.asset ? `data:${JSON.stringify(source)}` : source, scene, {
    pluginOptions: { gltf: { extensionOptions: { VRMC_materials_mtoon: { enabled: !isStock } } } },
  });
  meshes[0].rotate(B.Axis.Y, turn);
  stage.frame(meshes[0], view);
  stage.sun(toSun, 0.85 * Math.PI);
  new B.HemisphericLight("sky", B.Vector3.Up(), scene).intensity = 0.25;
  return stage.capture();
}

const godette = { source: "/assets/vrm0/Godette.vrm", turn: Math.PI - 0.3, view: { zoom: 1.08 } };

const sample = (properties) => ({
  view: { zoom: 0.95 },
  source: gltf([
    [ball(), mtoon({ shadeColorFactor: [0.3, 0.08, 0.2], ...properties }, { color: [0.9, 0.45, 0.3, 1] })],
  ]),
});

export default [
  {
    name: "mtoon",
    needsAssets: true,
    options: { size: 420, rightHanded: true },
    scene: portrait,
    frames: [{ ...godette, isStock: true }, godette, { source: headVrm1, turn: -0.2, view: { zoom: 0.9 } }],
  },
  {
    name: "mtoon-parameters",
    options: { size: 150, rightHanded: true },
    scene: portrait,
    frames: [
      { shadingToonyFactor: 0.2 },
      {},
      { shadingShiftFactor: -0.5 },
      { shadingShiftFactor: 0.4 },
      { parametricRimColorFactor: [0.3, 0.6, 1], parametricRimFresnelPowerFactor: 3 },
      { outlineWidthMode: "screenCoordinates", outlineWidthFactor: 0.02, outlineColorFactor: [0.1, 0.05, 0.1] },
    ].map(sample),
  },
];

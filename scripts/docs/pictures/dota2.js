const setup = `import { CreateDemoHero } from "./playground/models/hero/index.ts"; window.CreateDemoHero = CreateDemoHero;`;

const scene = async (stage, { turn = 0.3, zoom = 1.03, height = 0.5, isPlain, ...options }) => {
  stage.scene.clearColor = new B.Color4(0.11, 0.12, 0.16, 1);
  const { root, files } = window.CreateDemoHero(stage.scene);
  const { materials } = await CM.ImportDota2TexturesAsync(files, root);
  materials[0].plugin.parameters.assign({ ...options, isEnabled: !isPlain });
  stage.frame(root, { turn, tilt: 0.15, zoom, height });
  stage.shadows(stage.sun([0.6, 0.8, -0.7], 3.2), { normalBias: 0.006 });
  new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene).intensity = 0.3;
  return stage.capture();
};

const views =
  `detailMask diffuseWarpMask metalnessMask selfIllumMask specularMask rimMask tintByBaseMask specularExponent
  diffuse specular reflection rim`.split(/\s+/);

export default [
  {
    name: "dota2",
    setup,
    scene,
    options: { size: 400 },
    frames: [{ isPlain: true }, {}, { turn: -0.5, zoom: 1.7, height: 0.58 }],
  },
  {
    name: "dota2-views",
    setup,
    scene,
    options: { size: 180 },
    columns: 6,
    frames: views.map((debugView) => ({ debugView, zoom: 1.08 })),
  },
];

const setup = `import { withColors } from "./test/support/page/portrait.js"; window.withColors = withColors;
import { CreateDemoAnimal } from "./playground/models/animal/index.ts"; window.CreateDemoAnimal = CreateDemoAnimal;`;

const scene = async (stage, { model, albedo = [0.8, 0.42, 0.18], view, isToon, isBacklit, ...options }) => {
  const { scene } = stage;
  scene.clearColor = isBacklit ? new B.Color4(0.14, 0.16, 0.22, 1) : new B.Color4(0.8, 0.85, 0.92, 1);
  const material = stage.material(albedo, { roughness: 0.5 });
  const build = () => (model ? stage.load(model) : { root: stage.sphere({ material }) });
  const {
    root,
    coat = root,
    meshes,
    animationGroups,
  } = model === "panda" ? window.CreateDemoAnimal(scene) : await build();
  if (animationGroups?.length) stage.pose(animationGroups.at(-1), 0.3);
  else for (const mesh of meshes ?? []) mesh.material = material;
  stage.frame(root, { tilt: 0.2, zoom: 0.8, ...view });
  const angle = stage.camera.alpha + (isBacklit ? 2.5 : 0.8);
  stage.sun([Math.cos(angle), isBacklit ? 0.4 : 0.7, Math.sin(angle)], isBacklit ? 4 : 2.4);
  const sky = new B.HemisphericLight("sky", B.Vector3.Up(), scene);
  Object.assign(sky, { intensity: 0.45, groundColor: new B.Color3(0.4, 0.35, 0.3) });
  if (isToon) new CM.ToonPlugin(material);
  CM.CreateFur("coat", { source: coat, ...window.withColors(options) }, scene);
  return stage.capture();
};

export default [
  {
    name: "fur",
    setup,
    scene,
    needsAssets: true,
    options: { width: 420, height: 380 },
    frames: [
      { model: "panda", lengthFromVertexAlpha: true, view: { turn: -0.3, zoom: 0.9 } },
      { model: "fur/Fox.glb", view: { turn: 2.3, zoom: 1.1 } },
      { model: "fur/suzanne.glb", albedo: [0.5, 0.24, 0.09], view: { turn: 3.5, zoom: 1 } },
    ],
  },
  {
    name: "fur-parameters",
    setup,
    scene,
    columns: 4,
    options: { size: 220 },
    frames: [
      {},
      { length: 0.07, density: 2 },
      { length: 0.45, gravityStrength: 1.5, messiness: 0.15 },
      { length: 0.3, clumping: 1, density: 0.6 },
      { albedo: [0.85, 0.85, 0.85], rootColor: [0.05, 0.1, 0.7], tipColor: [1, 0.9, 1] },
      { albedo: [0.03, 0.025, 0.02], gravityStrength: 1.5 },
      { isBacklit: true },
      { isToon: true, softness: 0, density: 0.25, outlineWidth: 2 },
    ],
  },
];
